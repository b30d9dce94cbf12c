"""What a raise costs. Each system's table has a rate for each sort of statistic."""

from typing import Annotated

from msgspec import Meta

Rate = Annotated[int, Meta(ge=1, le=1000)]


def cost(rate: int, level: int) -> int:
    """Return the experience that it takes to reach `level` from the one below."""
    return rate * level
