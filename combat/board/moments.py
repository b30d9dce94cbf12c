"""A fight's story: the results that a viewer gets, grouped into the moments worth telling."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, ClassVar

from combat.encounters.visibility import Result, VisibleFight
from combat.rules.steps import Roll, Who

FALLS = {"dying", "unconscious", "out"}
# The field shows these.
MOVES = {"walks", "runs", "walks.towards", "runs.towards"}
# What else a blow can do to its target.
AFTERMATH = FALLS | {
    *("drops_weapon", "loses_shield", "lamed", "is_grounded"),
    *("condition.put_on", "condition.for_turns", "condition.for_days"),
}


class Effect(IntEnum):
    """What a blow did, as far as the viewer knows, from the least to the most."""

    NO_BLOW = 0
    TIE = 1
    MISS = 2
    HARMLESS = 3
    LIGHT = 4
    HIT = 5
    WOUND = 6
    HEAVY = 7
    KNOCKOUT = 8
    FALL = 9


@dataclass(eq=False)
class Moment:
    """One fighter's blows against another, or anything else that happened and isn't routine."""

    # Its own words tell a moment that isn't a blow by someone whom the viewer sees.
    lead: Result
    round: int
    by: Who | None = None
    target: Who | None = None
    effect: Effect = Effect.NO_BLOW
    from_afar: bool = False
    dying: bool = False
    # These are in the reader's language: "an axe blow to the neck", and facts such as the weapon.
    strike: str = ""
    notes: list[str] = field(default_factory=list)
    # The attacker's and the target's.
    dice: tuple[Roll | None, Roll | None] = (None, None)
    scores: tuple[Any, Any] = (None, None)
    # Where the target was struck, as SVG.
    figure: str = ""
    # What else it did, such as a disarm.
    also: list[Result] = field(default_factory=list)
    # Everything behind it, with the arithmetic.
    results: list[Result] = field(default_factory=list)

    @property
    def hurts(self) -> bool:
        return self.effect >= Effect.LIGHT

    @property
    def fells(self) -> bool:
        return self.effect >= Effect.KNOCKOUT


class Teller:
    """Reads the results of a fight's entries in order. Each system's subclass knows its blows."""

    # An entry with one of these headlines can be told only after the earlier ones of its round.
    ends_of_a_round: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, visible: VisibleFight, round: int) -> None:
        self.visible, self.system, self.round = visible, visible.fight.system, round
        self.told: list[Moment] = []
        # The blow that the next result may be a consequence of.
        self.blow: Moment | None = None

    def read(self, results: Iterable[Result]) -> list[Moment]:
        """Return the moments that the next entry completes."""
        self.told, self.blow = [], None
        for result in results:
            key = result.headline.key
            if self.follows_the_blow(result) or self.takes(result):
                continue
            self.blow = None
            if key == "round":
                self.round = argument(result, "round")
            elif self.system.messages[key].tone not in ("quiet", "round") and key not in MOVES:
                self.tell(Moment(result, self.round, results=[result]))
        return self.told

    def takes(self, result: Result) -> bool:
        """Use a result that is part of a blow, and say whether it was."""
        raise NotImplementedError

    def tell(self, moment: Moment) -> Moment:
        self.told.append(moment)
        return moment

    def follows_the_blow(self, result: Result) -> bool:
        blow, key = self.blow, result.headline.key
        if not (blow and blow.target and key in AFTERMATH):
            return False
        if argument(result, "fighter").id != blow.target.id:
            return False
        blow.results.append(result)
        if key in FALLS:
            self.fell(blow, result)
        if not (blow.fells and blow.by):
            blow.also.append(result)
        return True

    def fell(self, blow: Moment, fall: Result) -> None:
        blow.effect = Effect.KNOCKOUT if fall.headline.key == "unconscious" else Effect.FALL
        blow.dying = fall.headline.key == "dying"
        # Beside a fall, a dropped weapon is no news.
        blow.also = []


def argument(result: Result, name: str) -> Any:
    return result.headline.args.get(name)


def step_argument(results: Sequence[Result], keys: Iterable[str], name: str) -> Any:
    """Return a value from the first step with one of these keys that the viewer gets, or None."""
    steps = (step for result in results for step in result.steps)
    return next((step.args[name] for step in steps if step.key in keys), None)
