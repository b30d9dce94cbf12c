"""The metres between two fighters, remembered so that the return shot starts from the same."""

from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.steps import Value

MAX_METRES = 1_000_000_000
Metres = Annotated[float, Meta(ge=0, le=MAX_METRES)]

S = TypeVar("S")


class Range(Value, frozen=True):
    """How far apart two fighters are. `first` is the lower id."""

    first: int
    second: int
    metres: Metres


def metres_between(state: Any, one: int, other: int) -> float | None:
    """Return the metres last typed for this pair, in either direction, or None."""
    first, second = (one, other) if one < other else (other, one)
    ranges: tuple[Range, ...] = state.ranges
    for each in ranges:
        if each.first == first and each.second == second:
            return each.metres
    return None


def with_range(state: S, one: int, other: int, metres: float) -> S:
    """Return the state with these metres remembered for the pair."""
    if metres_between(state, one, other) == metres:
        return state
    first, second = sorted((one, other))
    others = [r for r in state.ranges if (r.first, r.second) != (first, second)]  # type: ignore[attr-defined]
    return replace(state, ranges=(*others, Range(first, second, float(metres))))  # type: ignore[type-var]
