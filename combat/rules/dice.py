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
    typed result is used. `reserved` are the fighters for whom the app must not roll. Unless
    the dice are `watched`, the rules may save time by leaving out events and steps.
    """

    def __init__(self, d6: Callable[[], int], typed: Mapping[str, str] | None = None) -> None:
        self._d6 = d6
        self.watched = True
        self._typed = {name: text for name, text in (typed or {}).items() if text.strip()}
        self.reserved: frozenset[int] = frozenset()
        # The names of the typed rolls that no action has used yet.
        self.unused = set(self._typed)
        # Of the action being played: the typed rolls that it has used, the fighters who have handed
        # in dice for it, and what the app has rolled for reserved ones.
        self._used: set[str] = set()
        self._handed_in: set[int] = set()
        self._overridden: dict[str, int] = {}

    @classmethod
    def random(cls, source: Random, typed: Mapping[str, str] | None = None) -> Self:
        return cls(lambda: source.randint(1, SIDES), typed)

    @classmethod
    def scripted(cls, faces: Iterable[int], typed: Mapping[str, str] | None = None) -> Self:
        return cls(iter(faces).__next__, typed)

    def typed(self, name: str) -> str:
        return self._typed.get(name, "").strip() if self._typed else ""

    def use(self, name: str, by: int) -> None:
        """Note that what was typed for a fighter under this name has been used."""
        self._used.add(name)
        self._handed_in.add(by)

    def offer(self, typed: Mapping[str, str], by: int) -> None:
        """Use these rolls of a fighter's too. They leave the rest of theirs to the app."""
        self._typed |= typed
        self._handed_in.add(by)

    def end_action(self) -> dict[str, int]:
        """Return the rolls that the app has made for reserved fighters who handed in no dice.

        With none, the action stands, and its typed rolls are dropped so that they serve only once.
        """
        overridden = {
            name: by for name, by in self._overridden.items() if by not in self._handed_in
        }
        if not overridden:
            self.unused -= self._used
            self._typed = {name: text for name, text in self._typed.items() if name in self.unused}
        self._used, self._handed_in, self._overridden = set(), set(), {}
        return overridden

    def roll(self, name: str, count: int, *, by: int = 0, total_will_do: bool = False) -> Roll:
        """Roll `count` dice for the fighter `by`. With `total_will_do`, a typed sum is accepted."""
        text = self._typed and self.typed(name)
        if not text:
            if by in self.reserved:
                self._overridden[name] = by
            faces = tuple([self._d6() for _ in range(count)])
            return Roll(faces, sum(faces), by)
        self.use(name, by)
        try:
            if total_will_do and re.fullmatch(r"[0-9]+", text) and len(text) < count:
                return Roll((), _checked_total(int(text), count), by, typed=True)
            faces = parse_faces(text, count)
        except IllegalAction as refusal:
            refusal.rolls = [name]
            raise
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
