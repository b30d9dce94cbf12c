"""What the rules say happened, as message keys that are translated when shown."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TypeAlias

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    """An immutable record that can be stored as JSON and is validated when read back.

    None can be part of a cycle, so the garbage collector is spared them.
    """


class Origin(StrEnum):
    TEXT = "text"
    COMPANION = "companion"
    RULING = "ruling"
    HOUSE = "house"


class Who(Value, frozen=True, tag="who"):
    """A fighter, under the name they had at the time."""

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
    """Dice as they fell. `faces` is empty when only a total was typed in."""

    faces: tuple[int, ...]
    total: int
    by: int = 0
    typed: bool = False
    # Positions in `faces` that stand out: successes, or the dice that were kept.
    marked: tuple[int, ...] | None = None


class Step(Value, frozen=True):
    """One line of arithmetic.

    `reveals` lists the fighters whose statistics the line gives away. Left as None it means
    everyone in the event's headline, so a step that says nothing is as secret as it can be.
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
    """One result: a line to read out, and the arithmetic behind it."""

    headline: Step
    steps: tuple[Step, ...] = ()


class IllegalAction(Exception):
    """The rules refuse an action. `reason` says why, for people."""

    def __init__(self, key: str, /, **args: Arg) -> None:
        super().__init__(key)
        self.reason = Step(key, args=args)


class Unplayable(ValueError):
    """A table that no fight could be played with. `reason` says why, for people."""

    def __init__(self, key: str, /, **args: Arg) -> None:
        super().__init__(key)
        self.reason = Step(key, args=args)
