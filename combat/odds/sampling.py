"""Draw random outcomes for many simulated fights at once."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]


class OutcomeTables:
    """Numbered tables of weighted outcomes. An outcome is `width` integers.

    Table `n` stores its cumulative chances as numbers from `n` to `n + 1`, all in one sorted array.
    One search of that array can then draw from a different table for each fight.
    """

    def __init__(self, width: int) -> None:
        self._count = 0
        self._bounds: Floats = np.empty(0)
        self._columns: Ints = np.empty((width, 0), int)
        self._new_bounds: list[float] = []
        self._new_outcomes: list[Sequence[int]] = []

    def add(self, table: Iterable[tuple[Sequence[int], float]]) -> int:
        """Add a table of (outcome, weight) pairs, and return its number."""
        outcomes, weights = zip(*table, strict=True)
        running = list(accumulate(weights))
        self._new_bounds += [self._count + weight / running[-1] for weight in running]
        self._new_outcomes += outcomes
        self._count += 1
        return self._count - 1

    def draw(self, numbers: Ints, rng: np.random.Generator) -> Ints:
        """Draw one outcome from each of these tables. Each column of the result is an outcome."""
        if self._new_bounds:
            self._bounds = np.append(self._bounds, self._new_bounds)
            self._columns = np.hstack([self._columns, np.array(self._new_outcomes).T])
            self._new_bounds, self._new_outcomes = [], []
        # Single precision, so that the sum can't round up to the start of the next table.
        points = numbers + rng.random(len(numbers), np.float32).astype(float)
        drawn: Ints = self._columns.take(self._bounds.searchsorted(points, side="right"), axis=1)
        return drawn


def copies(values: Sequence[Any], count: int) -> NDArray[Any]:
    """Return an array with a row for each value, repeated in `count` columns."""
    return np.repeat(np.array(values)[:, None], count, axis=1)
