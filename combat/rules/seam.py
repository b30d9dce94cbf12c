"""The little that the rest of the product knows about a rule system."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeVar

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.steps import Event, IllegalAction, Value, Who

S = TypeVar("S")


class Status(StrEnum):
    """The GM's call on a fighter, whatever their wounds say."""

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


@dataclass(frozen=True, slots=True)
class Outcome(Generic[S]):
    state: S
    events: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True)
class Choices:
    """What may happen next.

    `default` is the next step for the whole table, or None when nobody is left to fight.
    `waiting` maps each fighter that play is waiting for to their own default action.
    """

    default: Any = None
    waiting: dict[int, Any] = field(default_factory=dict)


class Rules(Protocol):
    """What a system's package exports.

    `State()` is an empty fight. It has `round`, which is 0 until the fight begins, and a tuple
    of `fighters`, each with the fields of an `Entrant`. `Health()` is an unhurt character.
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
    def STOCK(self) -> Any: ...

    def enter(self, entrant: Entrant, tables: Any, /) -> Any:
        """A fighter, ready to be added to a state."""

    def refit(self, fighter: Any, sheet: Any, tables: Any, /) -> Any:
        """The same fighter, under an edited sheet or edited tables."""

    def correct(self, fighter: Any, health: Any, tables: Any, /) -> Outcome[Any]:
        """The fighter with the health that the GM says they have."""

    def settle(self, state: Any, tables: Any, dice: Dice, /) -> Outcome[Any]:
        """Get play going again after the fight began or its fighters were changed for it."""

    def choices(self, state: Any, tables: Any, /) -> Choices: ...

    def apply(self, state: Any, action: Any, tables: Any, dice: Dice, /) -> Outcome[Any]:
        """Play an action, or raise `IllegalAction`."""

    def is_standing(self, fighter: Any, tables: Any, /) -> bool: ...

    def lane(self, action: Any, /) -> int | None:
        """The one fighter that an action concerns, if others may act alongside it."""

    def is_valid(self, state: Any, tables: Any, /) -> bool:
        """Whether play could go on from a state that came from outside, such as an archive."""


def who(fighter: Any) -> Who:
    return Who(fighter.id, fighter.name)


def find(state: Any, fighter_id: int) -> Any:
    for fighter in state.fighters:
        if fighter.id == fighter_id:
            return fighter
    raise IllegalAction("fighter.unknown")


def with_fighters(state: S, *changed: Any) -> S:
    """The state with these fighters in place of those with the same ids."""
    by_id = {fighter.id: fighter for fighter in changed}
    fighters = tuple([by_id.get(old.id, old) for old in state.fighters])  # type: ignore[attr-defined]
    return replace(state, fighters=fighters)  # type: ignore[type-var]


def standing_sides(rules: Rules, state: Any, tables: Any) -> set[int]:
    return {fighter.side for fighter in state.fighters if rules.is_standing(fighter, tables)}


def start(rules: Rules, entrants: list[Entrant], tables: Any, dice: Dice) -> Any:
    """The state at the start of the first round."""
    fighters = tuple(rules.enter(entrant, tables) for entrant in entrants)
    return rules.settle(rules.State(fighters=fighters, round=1), tables, dice).state
