"""Lookup tables whose rows each cover a range of numbers, such as distance to difficulty."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Annotated

from msgspec import Meta

from combat.rules.steps import Unplayable, Value

Bound = Annotated[int, Meta(ge=0, le=1_000_000_000)]
MAX_AMOUNT = 1000
Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]


class Band(Value, frozen=True):
    """One row: numbers above the previous row's `up_to`, and up to this one, give `value`."""

    up_to: Bound
    value: Amount


class Bands(Value, frozen=True):
    """A lookup table. Rows have only an upper bound, so they can't overlap or leave a gap.

    Past the last row the table continues: the bound grows by `every` and the value by `adds`. When
    `doubling`, the bound is multiplied by `every` instead.
    """

    rows: Annotated[tuple[Band, ...], Meta(max_length=100)]
    every: Annotated[int, Meta(ge=1, le=1_000_000)]
    adds: Amount
    doubling: bool = False

    def __post_init__(self) -> None:
        if not self.rows:
            raise Unplayable("bands.empty")
        check_rising([row.up_to for row in self.rows])
        if self.doubling and (self.every < 2 or self.rows[-1].up_to < 1):
            raise Unplayable("bands.never_grows")

    def at(self, number: float) -> int:
        for band in self.rows:
            if number <= band.up_to:
                return band.value
        last = self.rows[-1]
        if not self.doubling:
            return last.value + self.adds * ceil((number - last.up_to) / self.every)
        bound, value = last.up_to, last.value
        while number > bound:
            bound, value = bound * self.every, value + self.adds
        return value


def bands(values: dict[int, int], *, every: int, adds: int, doubling: bool = False) -> Bands:
    """Build a table from a mapping of upper bounds to values."""
    return Bands(tuple(Band(*row) for row in values.items()), every, adds, doubling)


def check_rising(bounds: Sequence[int]) -> None:
    for previous, bound in pairwise(bounds):
        if bound <= previous:
            raise Unplayable("bands.out_of_order", bound=bound, previous=previous)
