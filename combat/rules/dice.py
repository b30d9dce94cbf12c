"""Six-sided dice: rolled by the app, typed in from the table, or scripted in a test."""

import re
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Self

from combat.rules.steps import IllegalAction, Roll

SIDES = 6
MAX_TYPED_LENGTH = 400
_SEPARATORS = re.compile(r"[\s,;.+/-]+")


class Dice:
    """The only source of chance in the rules.

    Every roll has a name. If someone rolled real dice and typed the result under that name, the
    typed result is used.
    """

    def __init__(self, d6: Callable[[], int], typed: Mapping[str, str] | None = None) -> None:
        self._d6 = d6
        self._typed = dict(typed or {})
        self._read: set[str] = set()

    @classmethod
    def random(cls, source: Random, typed: Mapping[str, str] | None = None) -> Self:
        return cls(lambda: source.randint(1, SIDES), typed)

    @classmethod
    def scripted(cls, faces: Iterable[int], typed: Mapping[str, str] | None = None) -> Self:
        return cls(iter(faces).__next__, typed)

    def typed(self, name: str) -> str:
        self._read.add(name)
        return self._typed.get(name, "").strip()

    def forget_used(self) -> None:
        """Drop the typed rolls that have been read, so that the next turn doesn't use them too."""
        self._typed = {name: text for name, text in self._typed.items() if name not in self._read}
        self._read.clear()

    def offer(self, typed: Mapping[str, str]) -> None:
        """Use these typed rolls too."""
        self._typed |= typed

    def roll(self, name: str, count: int, *, by: int = 0, total_will_do: bool = False) -> Roll:
        """Roll `count` dice for the fighter `by`. With `total_will_do`, a typed sum is accepted."""
        text = self.typed(name)
        if not text:
            faces = tuple([self._d6() for _ in range(count)])
            return Roll(faces, sum(faces), by)
        if total_will_do and re.fullmatch(r"[0-9]+", text) and len(text) < count:
            return Roll((), _checked_total(int(text), count), by, typed=True)
        faces = parse_faces(text, count)
        return Roll(faces, sum(faces), by, typed=True)


def parse_faces(text: str, count: int) -> tuple[int, ...]:
    """Read "4 5 2", "4,5,2" or "452" as exactly `count` faces."""
    digits = _SEPARATORS.sub("", text)
    if len(text) > MAX_TYPED_LENGTH or text.startswith("-") or not re.fullmatch("[0-9]+", digits):
        raise IllegalAction("dice.unreadable", text=text[:20])
    faces = tuple(int(digit) for digit in digits)
    for face in faces:
        if not 1 <= face <= SIDES:
            raise IllegalAction("dice.no_such_face", face=face)
    if len(faces) != count:
        raise IllegalAction("dice.wrong_count", wanted=count, given=len(faces))
    groups = [group for group in _SEPARATORS.split(text) if group]
    # "12 4" is more likely a slip than three dice.
    if 1 < len(groups) < count <= 3:
        raise IllegalAction("dice.no_such_face", face=int(max(groups, key=len)))
    return faces


def as_typed(roll: Roll) -> str:
    """Return the text that someone would type to enter this roll."""
    return " ".join(map(str, roll.faces or [roll.total]))


def _checked_total(total: int, count: int) -> int:
    if not count <= total <= count * SIDES:
        raise IllegalAction(
            "dice.no_such_total", total=total, dice=count, low=count, high=count * SIDES
        )
    return total
