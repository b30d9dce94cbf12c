"""Distances as people type them."""

import re

from combat.rules.decimals import is_ambiguous
from combat.rules.steps import IllegalAction

DEFAULT_METRES = 10.0
MAX_METRES = 1_000_000_000
_DISTANCE = re.compile(r"([0-9]{1,12})(?:[.,]([0-9]{1,6}))?\s*(km|m|)")


def parse_metres(text: str) -> float:
    """Read "30", "4,5 m" or "1.2 km" as metres."""
    match = _DISTANCE.fullmatch(text.strip().lower())
    if not match:
        raise IllegalAction("distance.unreadable", text=text[:20])
    whole, decimals, unit = match.groups(default="")
    if is_ambiguous(f"{whole}.{decimals}"):
        raise IllegalAction("distance.ambiguous", text=text.strip(), plain=whole + decimals)
    metres = round(float(f"{whole}.{decimals}0") * (1000 if unit == "km" else 1), 2)
    if metres > MAX_METRES:
        raise IllegalAction("distance.too_far", km=MAX_METRES // 1000)
    return metres
