"""The interface that every rule system implements, and helpers that work with any of them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.steps import Event, IllegalAction, Step, Value, Who

S = TypeVar("S")


class Status(StrEnum):
    """Whether the GM has marked a fighter as out of the fight, regardless of their wounds."""

    IN = "in"
    DEAD = "dead"
    FLED = "fled"
    SURRENDERED = "surrendered"


class Entrant(Value, frozen=True):
    """Someone about to join a fight, with their system's `Sheet` and `Health`."""

    id: int
    name: str
    side: int
    sheet: Any
    health: Any
    status: Status = Status.IN


class Outcome(Struct, Generic[S], frozen=True):
    """The result of a rule: the new state, and the events that explain it."""

    state: S
    events: tuple[Event, ...] = ()

    def then(self, later: "Outcome[S]") -> "Outcome[S]":
        """Return the state of a later outcome, with the events of both."""
        return Outcome(later.state, self.events + later.events)

    def after(self, *earlier: Event) -> "Outcome[S]":
        """Return this outcome, with these events told first."""
        return Outcome(self.state, earlier + self.events)


@dataclass(frozen=True, slots=True)
class Choices:
    """What may happen next.

    `default` is the action that moves the whole fight on, or None when nobody is left to fight.
    `waiting` maps the id of each fighter who has yet to act to their default action.
    """

    default: Any = None
    waiting: dict[int, Any] = field(default_factory=dict)


class Rules(Protocol):
    """What a system's package exports.

    `State()` is an empty fight. It has `round`, which is 0 until the fight begins, and a tuple
    of `fighters`, each with the fields of an `Entrant` and two more. One who is `lurking` takes no
    part in the fight, and uses no dice. One who is `unseen` fights while hidden, and is the default
    target only of those with no other foe. A fighter also has the fields that `deeds` and `stunts`
    use, a `step`, a `cue` and `health_on_sheet`, and may be `surprised` or `ambushing`.

    `State.field` is a `Field` or None, and `apply` takes a
    `moving.Move` and a `tactics.Flee`. `Health()` is an unhurt character.
    """

    @property
    def State(self) -> type[Any]: ...
    @property
    def Sheet(self) -> type[Any]: ...
    @property
    def Health(self) -> type[Any]: ...
    @property
    def Tables(self) -> type[Any]: ...
    @property
    def Condition(self) -> type[Any]: ...
    @property
    def STOCK(self) -> Any: ...

    def enter(self, entrant: Entrant, tables: Any, /) -> Any:
        """Make a fighter from an entrant."""

    def refit(self, fighter: Any, sheet: Any, tables: Any, /) -> Any:
        """Return the fighter, updated after an edit to their sheet or to the tables."""

    def correct(self, fighter: Any, health: Any, tables: Any, /) -> Outcome[Any]:
        """Set a fighter's health to what the GM entered."""

    def revive(self, fighter: Any, tables: Any, /) -> Outcome[Any]:
        """Heal a fighter who is down by just enough to stand, and say what was healed."""

    def consequences(
        self, before: Any, old_tables: Any, after: Any, tables: Any, /
    ) -> tuple[Event, ...]:
        """Tell what a change of health, sheet or tables has done to a fighter, such as dying."""

    def strike(self, state: Any, fighter_id: int, tables: Any, dice: Dice, /) -> Outcome[Any]:
        """Have a fighter who has just stopped lurking act at once. `settle` is called next."""

    def settle(self, state: Any, tables: Any, dice: Dice, /) -> Outcome[Any]:
        """Advance to the next choice, after the fight begins or the GM changes its fighters."""

    def choices(self, state: Any, tables: Any, /) -> Choices: ...

    def apply(self, state: Any, action: Any, tables: Any, dice: Dice, /) -> Outcome[Any]:
        """Play an action, or raise `IllegalAction`."""

    def play_on(self, state: Any, tables: Any, dice: Dice, /) -> Any:
        """Return the state after the default action, with no events, or None if there is none."""

    def is_standing(self, fighter: Any, tables: Any, /) -> bool: ...

    def is_dying(self, fighter: Any, tables: Any, /) -> bool: ...

    def stabilised(self, fighter: Any, tables: Any, /) -> Any:
        """Return the health of a dying fighter once they have been stabilised."""

    def mend(self, fighter: Any, rest: int, care: bool, tables: Any, /) -> tuple[Any, list[Step]]:
        """Return a fighter's health after `rest` hundredths of a day, and the steps behind it."""

    def speed(self, fighter: Any, tables: Any, /) -> float:
        """The metres that a fighter can move in a round and still act. 0 if they can't move."""

    def hindrance(self, state: Any, fighter: Any, tables: Any, /) -> str:
        """The key of the message that says why a fighter may not move now, or else ""."""

    def breaking(self, state: Any, tables: Any, /) -> list[Any]:
        """List the fighters who have reached their breaking point, and are able to flee."""

    def lane(self, action: Any, /) -> int | None:
        """Return the id of the only fighter that an action concerns.

        Return None if others can't act at the same time.
        """

    def is_valid(self, state: Any, tables: Any, /) -> bool:
        """Whether a state from outside, such as an archive, is one that can be played."""


def who(fighter: Any) -> Who:
    """Return a reference to a fighter, for use in a step."""
    return Who(fighter.id, fighter.name)


def find(state: Any, fighter_id: int) -> Any:
    for fighter in state.fighters:
        if fighter.id == fighter_id:
            return fighter
    raise IllegalAction("fighter.unknown")


def with_fighters(state: S, *changed: Any) -> S:
    """Return the state with these fighters replacing those that have the same ids."""
    if not changed:
        return state
    by_id = {fighter.id: fighter for fighter in changed}
    fighters = tuple([by_id.get(old.id, old) for old in state.fighters])  # type: ignore[attr-defined]
    return replace(state, fighters=fighters)  # type: ignore[type-var]


def with_change(state: S, change: Outcome[Any]) -> Outcome[S]:
    """Return the outcome for the whole state of what has happened to one fighter."""
    return Outcome(with_fighters(state, change.state), change.events)


def standing_sides(rules: Rules, state: Any, tables: Any) -> set[int]:
    return {fighter.side for fighter in state.fighters if rules.is_standing(fighter, tables)}


def only_lurkers_left(rules: Rules, state: Any, tables: Any) -> bool:
    """Whether the fight would be decided, were it not for those who lurk."""
    standing = [fighter for fighter in state.fighters if rules.is_standing(fighter, tables)]
    in_the_open = {fighter.side for fighter in standing if not fighter.lurking}
    return len(in_the_open) < 2 <= len({fighter.side for fighter in standing})


def start(rules: Rules, entrants: list[Entrant], tables: Any, dice: Dice) -> Any:
    """Begin a fight between these entrants, and return its state in the first round."""
    fighters = tuple(rules.enter(entrant, tables) for entrant in entrants)
    return rules.settle(rules.State(fighters=fighters, round=1), tables, dice).state
