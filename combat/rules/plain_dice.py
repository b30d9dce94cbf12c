"""Dice that belong to no rule, such as 2d6+1."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Self

from combat.rules.steps import IllegalAction

MAX_LENGTH = 60
MAX_DICE = 100
MAX_SIDES = 1000
MAX_BONUS = 10_000

_TERM = r"[0-9]*d[0-9]+|[0-9]+"
_FORMULA = re.compile(rf"[+-]?({_TERM})([+-]({_TERM}))*")
_SIGNED_TERM = re.compile(rf"([+-]?)({_TERM})")


def _compact(text: str) -> str:
    """Write a formula in its one plain spelling: "3D + -1" is "3d6-1", and "d%" is "d100"."""
    text = re.sub("[−–]", "-", text.strip().lower())
    text = re.sub(r"\s*([+-])\s*|\s+(d)", r"\1\2", text)
    text = re.sub("[+-]{2}", lambda signs: "-" if signs[0] in ("+-", "-+") else "+", text)
    # Both games roll six-sided dice.
    return re.sub(r"(?<=[0-9])d(?=[+-]|$)", "d6", re.sub(r"d%(?![0-9])", "d100", text))


class Handful(NamedTuple):
    """So many dice of one kind. A `sign` of -1 subtracts them."""

    sign: int
    dice: int
    sides: int


class Formula(NamedTuple):
    handfuls: tuple[Handful, ...]
    bonus: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a sum of dice and numbers, or raise `IllegalAction`."""
        compact = _compact(text[:MAX_LENGTH])
        if len(text) > MAX_LENGTH or "d" not in compact or not _FORMULA.fullmatch(compact):
            raise IllegalAction("formula.unreadable")
        handfuls, bonus = [], 0
        for sign, term in _SIGNED_TERM.findall(compact):
            dice, _, sides = term.partition("d")
            if sides:
                handfuls.append(Handful(int(f"{sign}1"), int(dice or 1), int(sides)))
            else:
                bonus += int(sign + term)
        if (
            not all(each.dice and 2 <= each.sides <= MAX_SIDES for each in handfuls)
            or sum(each.dice for each in handfuls) > MAX_DICE
            or abs(bonus) > MAX_BONUS
        ):
            raise IllegalAction("formula.limits", dice=MAX_DICE, sides=MAX_SIDES, bonus=MAX_BONUS)
        return cls(tuple(handfuls), bonus)

    @property
    def dice(self) -> list[Handful]:
        """Each die by itself, in the order of the faces."""
        return [each._replace(dice=1) for each in self.handfuls for _ in range(each.dice)]

    def roll(self, source: Random) -> list[int]:
        return [source.randint(1, die.sides) for die in self.dice]

    def can_show(self, faces: Sequence[int]) -> bool:
        dice = self.dice
        return len(faces) == len(dice) and all(
            1 <= face <= die.sides for die, face in zip(dice, faces, strict=True)
        )

    def terms(self, faces: Sequence[int]) -> list[int]:
        """Return the numbers to add up: each face with its sign, and then any bonus."""
        signed = [die.sign * face for die, face in zip(self.dice, faces, strict=True)]
        return [*signed, self.bonus] if self.bonus else signed
