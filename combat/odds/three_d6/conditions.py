"""The conditions of the fighters in many 3d6 fights at once."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from combat.odds.arrays import Flags, Ints
from combat.rules import conditions
from combat.rules.three_d6 import damage
from combat.rules.three_d6.sheet import Weapon
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Condition, Tables

_ENDLESS = -1


def possible(fighters: Sequence[Fighter], tables: Tables) -> list[Condition]:
    """The conditions that anyone bears or has on the weapon in hand, with no durations."""
    borne = [condition for each in fighters for condition in each.conditions]
    carried = [conditions.listed(tables.conditions, each.weapon.condition) for each in fighters]
    return list(dict.fromkeys(_without_duration(each) for each in (*borne, *carried) if each))


def _without_duration(condition: Condition) -> Condition:
    return replace(condition, turns=None, days=None, fresh=False)


class Conditions:
    """The conditions borne in many fights at once.

    `turns` has what is left of each condition, by fighter and fight. It is 0 if not borne.
    """

    def __init__(
        self, fighters: Sequence[Fighter], weapons: Sequence[Weapon], tables: Tables, count: int
    ) -> None:
        self._kinds = kinds = possible(fighters, tables)
        self.turns = np.zeros((len(fighters), count, len(kinds)), np.int16)
        self._harm = np.zeros((2, len(fighters), len(kinds)), int)
        for n, fighter in enumerate(fighters):
            for each in fighter.conditions:
                self.turns[n, :, kinds.index(_without_duration(each))] = each.turns or _ENDLESS
            for k, each in enumerate(kinds):
                dealt, sheet = damage.Damage(each.life, each.stun), fighter.sheet
                self._harm[:, n, k] = damage.soak(dealt, each.damage_type, sheet, [], each.soak)
        self._carried = np.zeros((len(weapons), len(kinds)), np.int16)
        for n, weapon in enumerate(weapons):
            if row := conditions.listed(tables.conditions, weapon.condition):
                self._carried[n, kinds.index(_without_duration(row))] = row.turns or _ENDLESS

    def total(self, effect: str, fighter: Ints, fight: Ints) -> Ints:
        """Add up one field of `Condition` over those that each fighter bears."""
        return np.asarray((self.turns[fighter, fight] != 0) @ self._each(effect))

    def afflict(self, weapon: Ints, fighter: Ints, fight: Ints) -> None:
        carried = self._carried[weapon]
        self.turns[fighter, fight] = np.where(carried, carried, self.turns[fighter, fight])

    def stand_up(self, fighter: Ints, fight: Ints) -> None:
        self.turns[fighter, fight] *= self._each("until_standing") == 0

    def end_turn(self, fighter: Ints, fight: Ints) -> tuple[Ints, Flags]:
        """Count the turn. Return the life and stun that it costs, and who had any to count."""
        turns = self.turns[fighter, fight]
        self.turns[fighter, fight] = turns - (turns > 0)
        return (self._harm[:, fighter] * (turns != 0)).sum(axis=2), np.any(turns > 0, axis=1)

    def _each(self, effect: str) -> Ints:
        return np.array([getattr(each, effect) for each in self._kinds], int)
