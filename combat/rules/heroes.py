"""What a new hero is made of: a budget, and the choices of a life path that spend it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta

from combat.rules.steps import Unplayable, Value

MAX_GAINS = 12
# A sheet of either system can hold this level.
MAX_LEVEL = 30
Key = Annotated[str, Meta(min_length=1, max_length=40)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Level = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
Points = Annotated[int, Meta(ge=0, le=999)]
# The experience that a raise costs, for each level that it reaches.
Rate = Annotated[int, Meta(ge=1, le=1000)]
Gains = Annotated[tuple[tuple[Key, Level], ...], Meta(max_length=MAX_GAINS)]


class Budget(Value, frozen=True):
    """`points` are for characteristics, and `levels` for skills.

    Unless it is `checked`, it only guides.
    """

    checked: bool
    points: Points
    lowest: Level
    highest: Level
    levels: Points
    highest_level: Level
    purse: Annotated[int, Meta(ge=0, le=1_000_000)]

    def __post_init__(self) -> None:
        if self.highest < self.lowest:
            raise Unplayable("bands.out_of_order", bound=self.highest, previous=self.lowest)


class LifeChoice(Value, frozen=True):
    """A childhood or a youth. Its gains are pairs of a key and the levels that it adds."""

    key: Key
    name: Name
    story: Annotated[str, Meta(min_length=1, max_length=200)]
    emblem: Key
    characteristics: Gains
    skills: Gains


class Trade(LifeChoice, frozen=True):
    """`kit` holds the keys of items. The first weapon among them is in hand."""

    kit: Annotated[tuple[str, ...], Meta(max_length=MAX_GAINS)]


LifeChoices = Annotated[tuple[LifeChoice, ...], Meta(max_length=30)]
Trades = Annotated[tuple[Trade, ...], Meta(max_length=30)]


class Allowance(NamedTuple):
    """What the characteristics, or the skills, may add up to, and the highest that each may be."""

    total: int
    highest: int

    def left(self, levels: Mapping[str, int]) -> int:
        return self.total - sum(levels.values())

    def gain(self, start: Mapping[str, int], gains: Iterable[tuple[str, int]]) -> dict[str, int]:
        """Return the levels after these gains, as far as the total goes.

        A gain past the cap, or in something that isn't in `start`, is left as free points.
        """
        levels = dict(start)
        for key, amount in gains:
            if key in levels:
                levels[key] += max(min(amount, self.highest - levels[key], self.left(levels)), 0)
        return levels


def gains(text: str) -> tuple[tuple[str, int], ...]:
    """Read stock gains. "strength:2 will" is two levels of strength and one of will."""
    pairs = (word.partition(":") for word in text.split())
    return tuple((key, int(amount or 1)) for key, _colon, amount in pairs)


def translatable(text: str) -> str:
    """Mark stock text for the catalogue. It is stored in English, and translated when shown."""
    return text
