"""Drawing from many outcome tables at once."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]


class OutcomeTables:
    """Numbered tables, each mapping an outcome (a tuple of integers) to its weight.

    They are laid end to end on the number line, table `n` from `n` to `n + 1`, so that one
    search draws from a different table for each fight.
    """

    def __init__(self, tables: Sequence[Mapping[Any, float]]) -> None:
        bounds: list[float] = []
        for number, table in enumerate(tables):
            running = list(accumulate(table.values()))
            bounds += [number + weight / running[-1] for weight in running]
        self._bounds = np.array(bounds)
        self._last = np.cumsum([len(table) for table in tables]) - 1
        self._columns: Ints = np.array([each for table in tables for each in table]).T.copy()

    def draw(self, numbers: Ints, rng: np.random.Generator) -> Ints:
        """One outcome from each of these tables, as a row for each part of an outcome."""
        found = self._bounds.searchsorted(numbers + rng.random(len(numbers)), side="right")
        # The sum above can round up to the start of the next table.
        drawn: Ints = self._columns.take(np.minimum(found, self._last[numbers]), axis=1)
        return drawn


def copies(values: Sequence[Any], count: int) -> NDArray[Any]:
    """A row for each value, repeated in a column for each fight."""
    return np.repeat(np.array(values)[:, None], count, axis=1)
