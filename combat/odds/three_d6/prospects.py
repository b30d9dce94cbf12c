"""The exact odds of every attack that a simulated fight comes to, worked out by the rules."""

from collections.abc import Sequence

import numpy as np

from combat.odds.arrays import Floats, Ints, Memo
from combat.rules.tactics import Tactic, tactic_of
from combat.rules.three_d6 import tactics
from combat.rules.three_d6.chances import IMPOSSIBLE, OPPOSED_ROLL, AttackOdds, attack_odds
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
        self._tables, self._sheets = tables, list(dict.fromkeys(each.sheet for each in fighters))
        self._sheet = np.array([self._sheets.index(each.sheet) for each in fighters])
        rows = [_ways(each) for each in fighters]
        self.known = list(dict.fromkeys(way for row in rows for way in row))
        width = max(map(len, rows))
        padded = (row + row[:1] * (width - len(row)) for row in rows)
        self.ways = np.array([list(map(self.known.index, row)) for row in padded])
        self._rows = [_row(IMPOSSIBLE)]
        self._outcomes: Floats = np.empty((3, 0, 0))
        self._numbers = Memo(self._work_out)

    def number(self, way: Ints, foe: Ints, modifier: Ints) -> Ints:
        """Return the number of each attack's odds.

        `modifier` is all that is added to the margin, with distance and cover.
        """
        return self._numbers(way, self._sheet[foe], (modifier + _FLOOR).clip(0))

    def outcomes(self, numbers: Ints) -> Floats:
        """The life, the stun and the number of rolls of each outcome of each attack."""
        if self._outcomes.shape[1] != len(self._rows):
            rows = np.array(self._rows).transpose(1, 0, 2)
            self._outcomes = rows.compress(rows.any(axis=(0, 1)), axis=2)
        return self._outcomes.take(numbers, axis=1)

    def _work_out(self, way: int, foe: int, modifier: int) -> int:
        sheet, weapon, kind = self.known[way]
        target, modifier = self._sheets[foe], modifier - _FLOOR
        odds = attack_odds(sheet, target, weapon, self._tables, kind=kind, modifier=modifier)
        self._rows.append(_row(odds))
        return len(self._rows) - 1


def _row(odds: AttackOdds) -> Floats:
    row = np.zeros((3, len(OPPOSED_ROLL)))
    row[:, : len(odds.damage)] = np.array([(*key, n) for key, n in odds.damage.items()]).T
    return row


def _ways(fighter: Fighter) -> list[tuple[Sheet, Weapon, Kind | None]]:
    sheet, is_plain = fighter.sheet, tactic_of(fighter) is Tactic.PLAIN
    attacks = [default_attack(fighter, fighter.id)] if is_plain else tactics.ways(fighter, fighter)
    return [(sheet, sheet.weapon(each.weapon) or UNARMED, each.kind) for each in attacks]
