"""Where a blow lands, for any number of location dice.

Only a pair of dice counts, so all that matters of a roll is which faces came up never, once, or
at least twice. There are 729 such patterns however many dice are rolled.
"""

from functools import cache
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from combat.rules.dice import SIDES
from combat.rules.pool import blows
from combat.rules.pool.tables import HIGHEST_PAIR, Tables
from combat.rules.pool.words import HUMAN, Height

Floats: TypeAlias = NDArray[np.float64]

_PATTERNS = list(product(range(3), repeat=SIDES))
# How one more die changes the count of its face: 0 to 1, 1 to 2, and 2 stays at 2.
_ONE_MORE = np.array([[0, 1, 0], [0, 0, 1], [0, 0, 1]]) / SIDES


def zone_chances(
    precision: int, aim: str, height: Height, tables: Tables, body: str = HUMAN
) -> Floats:
    """Return the chance of hitting each zone, in the order of the body's chart."""
    chart = tables.chart(body)
    preferred = sorted(chart.by_total, key=blows.preference(aim, tables, body))
    zones = np.array([chart.zones.index(chart.by_total[total]) for total in preferred])
    struck = zones[_totals_on_offer(height)[:, preferred].argmax(axis=1)]
    patterns = _pattern_chances(blows.location_dice(precision, height))
    return np.bincount(struck, patterns.ravel(), len(chart.zones)).astype(float)


# Saves a tenth of the first advice on a spend.
@cache
def _pattern_chances(dice: int) -> Floats:
    """Return the chance of each pattern, in an array with an axis for each face."""
    chances = np.zeros((3,) * SIDES)
    if not dice:
        chances.flat[0] = 1
        return chances
    before = _pattern_chances(dice - 1)
    for face in range(SIDES):
        chances += np.moveaxis(np.tensordot(before, _ONE_MORE, (face, 0)), -1, face)
    return chances


# Saves over half of the advice on a spend.
@cache
def _totals_on_offer(height: Height) -> NDArray[np.bool_]:
    offered = np.zeros((len(_PATTERNS), HIGHEST_PAIR + 1), bool)
    for row, pattern in zip(offered, _PATTERNS, strict=True):
        faces = [face for face, times in enumerate(pattern, 1) for _ in range(times)]
        if len(faces) > 1:
            row[list(blows.open_pairs(faces, height))] = True
    return offered
