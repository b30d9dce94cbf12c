"""Distances as people type them."""

import re

from combat.rules.decimals import AmbiguousNumber, read_number
from combat.rules.ranges import MAX_METRES
from combat.rules.steps import IllegalAction

DEFAULT_METRES = 10.0


def parse_metres(text: str) -> float:
    """Read "30", "4,5 m" or "1.2 km" as metres."""
    number, unit = re.findall(r"(?s)\A(.*?)(km|m|)\Z", text.strip().lower())[0]
    try:
        metres = round(float(read_number(number)) * (1000 if unit == "km" else 1), 2)
    except AmbiguousNumber:
        plain = re.sub(r"[.,\s]", "", number)
        raise IllegalAction("distance.ambiguous", text=text.strip(), plain=plain) from None
    except ValueError:
        raise IllegalAction("distance.unreadable", text=text[:20]) from None
    if metres < 0:
        raise IllegalAction("distance.unreadable", text=text[:20])
    if metres > MAX_METRES:
        raise IllegalAction("distance.too_far", km=MAX_METRES // 1000)
    return metres
