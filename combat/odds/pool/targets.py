"""The default choice of target, as `defaults.with_targets` makes it, in many fights at once.

Arrays have a row for each fighter and a column for each fight. A target is a row number.
"""

from collections.abc import Sequence

import numpy as np

from combat.odds.sampling import Flags, Ints
from combat.rules.pool.state import Fighter

NOBODY = -1


def attackers(target: Ints) -> Ints:
    count = target.shape[1]
    cells = (target * count + np.arange(count))[target != NOBODY]
    return np.bincount(cells, minlength=target.size).reshape(target.shape)


def choose_targets(fighters: Sequence[Fighter], target: Ints, up: Flags, holding: Flags) -> None:
    """Fill in `target` for all who need one. Each fight must have two sides standing."""
    sides = np.array([fighter.side for fighter in fighters])
    by_id = np.argsort([fighter.id for fighter in fighters])
    idle = up & ~holding & (target == NOBODY)
    crowd = attackers(target)
    for fighter in np.flatnonzero(idle.any(axis=1)):
        fight, foes = np.flatnonzero(idle[fighter]), by_id[sides[by_id] != sides[fighter]]
        among = np.ix_(foes, fight)
        rank = 4 * ~up[among] + 2 * holding[among] + (target[among] != fighter)
        chosen = foes[(rank * len(fighters) + crowd[among]).argmin(axis=0)]
        target[fighter, fight] = chosen
        crowd[chosen, fight] += 1
