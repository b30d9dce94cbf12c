"""Random and exhaustive tests are short in `make test`, and run at full length in `make soak`.

Mark such a test `@pytest.mark.soak`.
"""

import os
from random import Random

SOAKING = bool(os.environ.get("SOAK"))


def length(short, full):
    return full if SOAKING else short


def in_turn(items, turn, turns):
    """This turn's share of them, so that that many turns cover them all. In a soak, all of them."""
    return list(items)[length(slice(turn % turns, None, turns), slice(None))]


def some(items, count):
    """That many of them, the same ones in every run. In a soak, all of them."""
    items = list(items)
    return items if SOAKING or len(items) <= count else Random(0).sample(items, count)
