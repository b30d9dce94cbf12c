"""Helpers for arrays that hold many simulated fights at once."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]


class Memo:
    """Applies a function to arrays, caching its results. It takes up to four numbers under 2¹⁵.

    It lets a simulator ask the rules once for each distinct case, and not once for each fight.
    """

    def __init__(self, function: Callable[..., int]) -> None:
        self._function = function
        self._keys, self._results = np.array([np.iinfo(np.int64).max]), np.zeros(1, int)

    def __call__(self, *arguments: Ints) -> Ints:
        keys = arguments[0].astype(np.int64)
        for argument in arguments[1:]:
            keys = keys << 15 | argument
        found = self._keys.searchsorted(keys)
        unknown = np.flatnonzero(self._keys[found] != keys)
        if len(unknown):
            new, first = np.unique(keys[unknown], return_index=True)
            results = map(self._function, *(each[unknown[first]].tolist() for each in arguments))
            places = self._keys.searchsorted(new)
            self._keys = np.insert(self._keys, places, new)
            self._results = np.insert(self._results, places, list(results))
            found = self._keys.searchsorted(keys)
        return self._results.take(found)


def copies(values: Sequence[Any], count: int) -> NDArray[Any]:
    """Return an array with a row for each value, repeated in `count` columns."""
    return np.repeat(np.array(values)[:, None], count, axis=1)
