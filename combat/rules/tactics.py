"""Tactics and breaking points: how a fighter chooses when nobody chooses for them.

Both are on the sheet. A fighter's own `tactic` or `breaking_point`, if set, overrules the sheet's.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import moving
from combat.rules.field import position
from combat.rules.seam import Outcome, Status, find, who, with_fighters
from combat.rules.steps import Origin, Term, Value, notice

Percent = Annotated[int, Meta(ge=1, le=100)]
Divisor = Annotated[int, Meta(ge=2, le=100)]
# How many are going for each fighter, by id.
Attackers = Counter[int | None]
T = TypeVar("T")


class Tactic(StrEnum):
    PLAIN = "plain"
    DEADLY = "deadly"
    SUBDUE = "subdue"
    SKIRMISH = "skirmish"

    @property
    def term(self) -> Term:
        return Term(f"tactic.{self}")


class BreakingPoint(StrEnum):
    NEVER = "never"
    BADLY_WOUNDED = "badly_wounded"
    HALF_DOWN = "half_down"

    @property
    def term(self) -> Term:
        return Term(f"breaks.{self}")


class Flee(Value, frozen=True, tag="flee"):
    """The default action of a fighter who has reached their breaking point."""

    fighter: int


def least(foes: Sequence[T], rank: Callable[[T], Any]) -> list[T]:
    """Return those of the foes who share the lowest rank."""
    ranks = list(map(rank, foes))
    lowest = min(ranks, default=None)
    return [foe for foe, each in zip(foes, ranks, strict=True) if each == lowest]


def tactic_of(fighter: Any) -> Tactic:
    tactic: Tactic = fighter.tactic or fighter.sheet.tactic
    return tactic


def breaking_point_of(fighter: Any) -> BreakingPoint:
    point: BreakingPoint = fighter.breaking_point or fighter.sheet.breaking_point
    return point


def at_breaking_point(
    state: Any, standing: Sequence[Any], is_badly_wounded: Callable[[Any, Any], bool], tables: Any
) -> Iterator[Any]:
    """Yield those `standing` who would flee. Lurkers don't count towards the size of a side."""
    never = BreakingPoint.NEVER
    for fighter in [each for each in standing if breaking_point_of(each) is not never]:
        if breaking_point_of(fighter) is BreakingPoint.HALF_DOWN:
            whole = sum(each.side == fighter.side and not each.lurking for each in state.fighters)
            left = sum(each.side == fighter.side for each in standing)
            if 100 * left <= (100 - tables.tactics.side_down) * whole:
                yield fighter
        elif is_badly_wounded(fighter, tables):
            yield fighter


def flee(state: Any, action: Flee) -> Outcome[Any]:
    fighter = replace(find(state, action.fighter), status=Status.FLED)
    told = notice("marked.fled", Origin.HOUSE, fighter=who(fighter))
    return Outcome(with_fighters(state, fighter), (told,))


def skirmish_move(
    state: Any, fighter: Any, standing: Sequence[Any], speed: float
) -> moving.Move | None:
    """Return the walk that keeps a shooter's cover and distance from the foes in sight, if any."""
    foes = [each.id for each in standing if each.side != fighter.side and not each.unseen]
    spot = moving.skirmish_spot(state, fighter.id, foes, speed)
    is_new = spot != position(state.field, fighter.id)
    return moving.Move(fighter.id, spot) if spot and is_new else None
