"""Let arrays refer to the rules' own values, and call the rules' own functions."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from combat.odds.sampling import Ints

H = TypeVar("H", bound=Hashable)


class Numbered(Generic[H]):
    """Gives each distinct value a number, so that arrays can refer to it."""

    def __init__(self, *first: H) -> None:
        self.values: list[H] = list(first)
        self._numbers = {value: number for number, value in enumerate(first)}

    def number(self, value: H) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class Memo:
    """Applies a function to arrays, caching its results. It takes up to four numbers under 2¹⁵."""

    def __init__(self, function: Callable[..., Sequence[int]], results: int) -> None:
        self._function = function
        self._keys = np.array([np.iinfo(np.int64).max])
        self._results = np.zeros((results, 1), np.int32)

    def __call__(self, *arguments: Ints) -> Ints:
        keys = arguments[0].astype(np.int64)
        for argument in arguments[1:]:
            keys <<= 15
            keys |= argument
        found = self._keys.searchsorted(keys)
        unknown = np.flatnonzero(self._keys[found] != keys)
        if len(unknown):
            new, first = np.unique(keys[unknown], return_index=True)
            calls = zip(*(each[unknown[first]].tolist() for each in arguments), strict=True)
            results = np.array([self._function(*call) for call in calls]).T
            places = self._keys.searchsorted(new)
            self._keys = np.insert(self._keys, places, new)
            self._results = np.insert(self._results, places, results, axis=1)
            found = self._keys.searchsorted(keys)
        return self._results.take(found, axis=1)
