"""The exact odds of every attack that a simulated fight comes to, worked out by the rules."""

from collections.abc import Sequence

import numpy as np

from combat.odds.memo import Memo, Numbered
from combat.odds.sampling import Floats, Ints, OutcomeTables
from combat.rules.tactics import Tactic, tactic_of
from combat.rules.three_d6 import tactics
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.chances import IMPOSSIBLE, NOTHING, OPPOSED_ROLL, AttackOdds, attack_odds
from combat.rules.three_d6.defaults import default_attack
from combat.rules.three_d6.sheet import UNARMED, Sheet, Weapon
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Kind, Tables

# No modifier is this large but that of a hopeless distance. `Memo` takes no negative numbers.
_FLOOR = 2**14


class Prospects:
    """Numbers the odds of attacks. Number 0 is an attack that can't be made.

    A way to attack is a sheet, a weapon and a kind of blow. `ways` has a row of them for each
    fighter, in which a fighter with fewer than the rest repeats their first.
    """

    def __init__(self, fighters: Sequence[Fighter], tables: Tables) -> None:
        self._tables = tables
        self._sheets: Numbered[Sheet] = Numbered()
        self.sheet = np.array([self._sheets.number(each.sheet) for each in fighters])
        self.known: Numbered[tuple[Sheet, Weapon, Kind | None]] = Numbered()
        rows = [[self._way(each, attack) for attack in _attacks(each)] for each in fighters]
        width = max(map(len, rows))
        self.ways = np.array([row + row[:1] * (width - len(row)) for row in rows])

        self.damage = OutcomeTables(len(NOTHING))
        self._rows: list[Floats] = []
        self._outcomes: Floats = np.empty((3, 0, 0))
        self._add(IMPOSSIBLE)
        self._numbers = Memo(self._work_out, 1)

    def number(self, way: Ints, foe: Ints, modifier: Ints) -> Ints:
        """Return the number of each attack's odds.

        `modifier` is all that is added to the margin, with distance and cover.
        """
        number: Ints = self._numbers(way, self.sheet[foe], (modifier + _FLOOR).clip(0))[0]
        return number

    def outcomes(self, numbers: Ints) -> Floats:
        """The life, the stun and the number of rolls of each outcome of each attack."""
        if self._outcomes.shape[1] != len(self._rows):
            rows = np.array(self._rows).transpose(1, 0, 2)
            self._outcomes = rows.compress(rows.any(axis=(0, 1)), axis=2)
        return self._outcomes.take(numbers, axis=1)

    def _way(self, fighter: Fighter, attack: Attack) -> int:
        weapon = fighter.sheet.weapon(attack.weapon) or UNARMED
        return self.known.number((fighter.sheet, weapon, attack.kind))

    def _work_out(self, way: int, foe: int, modifier: int) -> tuple[int]:
        sheet, weapon, kind = self.known.values[way]
        target, modifier = self._sheets.values[foe], modifier - _FLOOR
        odds = attack_odds(sheet, target, weapon, self._tables, kind=kind, modifier=modifier)
        return (self._add(odds),)

    def _add(self, odds: AttackOdds) -> int:
        row = np.zeros((3, len(OPPOSED_ROLL)))
        row[:, : len(odds.damage)] = np.array([(*key, n) for key, n in odds.damage.items()]).T
        self._rows.append(row)
        return self.damage.add(odds.damage.items())


def _attacks(fighter: Fighter) -> list[Attack]:
    if tactic_of(fighter) is Tactic.PLAIN:
        return [default_attack(fighter, fighter.id)]
    return list(tactics.ways(fighter, fighter))
