"""The metres between two fighters, remembered so that the return shot starts from the same."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import field
from combat.rules.cover import Cover
from combat.rules.steps import Value

MAX_METRES = 1_000_000_000
Metres = Annotated[float, Meta(ge=0, le=MAX_METRES)]


class LineOfFire(Value, frozen=True):
    """What lies between a shooter and their target."""

    metres: float
    cover: Cover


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


def with_range(state: Any, one: int, other: int, metres: float) -> Any:
    """Return the state with these metres remembered for the pair."""
    if metres_between(state, one, other) == metres:
        return state
    first, second = sorted((one, other))
    others = [r for r in state.ranges if (r.first, r.second) != (first, second)]
    return replace(state, ranges=(*others, Range(first, second, float(metres))))


def distance(state: Any, one: int, other: int) -> float | None:
    """Return the metres on the field, or else those last typed for the pair, or else None."""
    metres = field.metres_between(state.field, one, other)
    return metres_between(state, one, other) if metres is None else metres


def remember(state: Any, one: int, other: int, metres: float) -> Any:
    """Keep typed metres for a pair. On the field they overrule one attack, and are forgotten."""
    is_measured = field.metres_between(state.field, one, other) is not None
    return state if is_measured else with_range(state, one, other, metres)
