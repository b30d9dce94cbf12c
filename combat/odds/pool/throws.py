"""Rolling many pools at once, each of which may be read at several thresholds."""

from functools import cache

import numpy as np

from combat.odds.sampling import Ints
from combat.rules.dice import SIDES
from combat.rules.pool import exchange
from combat.rules.pool.chances.exchange import FACES

# A throw is one integer, with a byte for each threshold that holds its number of successes.
_BITS = 8
_HANDFUL = 5


def throw(dice: Ints, rng: np.random.Generator) -> Ints:
    """Roll a pool of each size. `successes` reads the results."""
    thrown = np.zeros(len(dice), np.int64)
    for rolled in range(0, int(dice.max(initial=0)), _HANDFUL):
        handful = np.clip(dice - rolled, 0, _HANDFUL).astype(np.int32)
        handful *= SIDES**_HANDFUL
        thrown += _handfuls().take(handful + rng.integers(SIDES**_HANDFUL, size=len(dice)))
    return thrown


def successes(thrown: Ints, threshold: Ints) -> Ints:
    counted: Ints = (thrown >> threshold * _BITS) & (2**_BITS - 1)
    return counted


@cache
def _handfuls() -> Ints:
    """List the packed throws for every roll of five dice, counting 0 of them, then 1, and so on."""
    packed = np.array(
        [sum(exchange.successes([face], t) << t * _BITS for t in FACES) for face in FACES]
    )
    dice = packed[np.indices((SIDES,) * _HANDFUL).reshape(_HANDFUL, -1)]
    return np.concatenate([dice[:count].sum(axis=0) for count in range(_HANDFUL + 1)])
