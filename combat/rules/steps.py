"""What the rules say happened, as message keys that are translated when shown."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TypeAlias

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    """An immutable record that can be stored as JSON and is validated when read back.

    Records never form reference cycles, so the garbage collector doesn't track them.
    """


class Origin(StrEnum):
    """Where a rule comes from.

    It is the game's text, another chapter of it, our reading of an unclear passage, or a house
    rule.
    """

    TEXT = "text"
    COMPANION = "companion"
    RULING = "ruling"
    HOUSE = "house"


class Who(Value, frozen=True, tag="who"):
    """A fighter's id, with the name that they had at the time."""

    id: int
    name: str


class Term(Value, frozen=True, tag="term"):
    """A word of the game's fixed vocabulary, such as a damage type."""

    key: str


class Named(Value, frozen=True, tag="named"):
    """The name of campaign data, such as a weapon. Stock names are translated when shown."""

    name: str


Word: TypeAlias = int | float | str | Who | Term | Named
Arg: TypeAlias = Word | tuple[Word, ...]


class Roll(Value, frozen=True):
    """A roll by the fighter `by`, or 0 for nobody. `faces` is empty if only a total was typed."""

    faces: tuple[int, ...]
    total: int
    by: int = 0
    typed: bool = False
    # Positions in `faces` that stand out: successes, or the dice that were kept.
    marked: tuple[int, ...] | None = None


class Step(Value, frozen=True):
    """One line of an explanation: a message key and the values that fill it in.

    `reveals` lists the fighters whose statistics the line gives away. The default, None, is the
    most secret: it stands for every fighter in the event's headline.
    """

    key: str
    origin: Origin | None = None
    args: dict[str, Arg] = {}
    rolls: tuple[Roll, ...] = ()
    reveals: tuple[int, ...] | None = None

    def names(self) -> Iterator[int]:
        """The ids of the fighters that this line mentions."""
        for arg in self.args.values():
            for word in arg if isinstance(arg, tuple) else (arg,):
                if isinstance(word, Who):
                    yield word.id


# The `reveals` of a step that gives away nobody's statistics.
PUBLIC: tuple[int, ...] = ()


def step(
    key: str,
    origin: Origin | None = None,
    /,
    *,
    rolls: tuple[Roll, ...] = (),
    reveals: tuple[int, ...] | None = None,
    **args: Arg,
) -> Step:
    return Step(key, origin, args, rolls, reveals)


class Event(Value, frozen=True):
    """Something that happened: a headline to read out, and the steps that explain it."""

    headline: Step
    steps: tuple[Step, ...] = ()


def notice(key: str, origin: Origin | None = None, /, *steps: Step, **args: Arg) -> Event:
    """Return an event whose headline everyone may read."""
    return Event(Step(key, origin, args, (), PUBLIC), steps)


class RuleError(Exception):
    """Something that the rules don't allow. `reason` is the message for the user."""

    def __init__(self, key: str, /, **args: Arg) -> None:
        super().__init__(key)
        self.reason = Step(key, args=args)


class IllegalAction(RuleError):
    """The rules refuse an action. `rolls` are the names of the rolls that it is about."""

    rolls: Sequence[str] = ()


class Unplayable(RuleError, ValueError):
    """A game table is invalid."""
