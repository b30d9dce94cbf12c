"""The base class for what experience buys in a system."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from combat.rules.steps import Named, Term


class Statistic(NamedTuple):
    """A characteristic or a skill. Raising it to level n costs n times its `rate`."""

    key: str
    level: int
    rate: int
    # The most that a sheet can hold.
    highest: int
    # False if no rule of combat reads it, which saves working out its odds.
    fights: bool = True

    @property
    def cost(self) -> int:
        return self.rate * (self.level + 1)


def changes(before: Mapping[str, int], after: Mapping[str, int]) -> list[str]:
    """Word each figure that differs. The keys are messages with a %(new)s and an %(old)s."""
    return [
        text % {"old": old, "new": after[text]}
        for text, old in before.items()
        if old != after[text]
    ]


class Advancement(ABC):
    """Reads and raises the statistics in a `Character.stats`."""

    @abstractmethod
    def statistics(self, stats: Mapping[str, Any], tables: Any, /) -> list[Statistic]:
        """Return all that this character could raise, in the sheet's order."""

    @abstractmethod
    def with_level(self, stats: Mapping[str, Any], key: str, level: int, /) -> dict[str, Any]:
        """Return a copy of the stats, with one of `statistics` at that level."""

    @abstractmethod
    def name(self, key: str, tables: Any, /) -> Named | Term:
        """Return what a statistic is called, even if it no longer exists."""

    @abstractmethod
    def gain(self, before: Any, after: Any, key: str, tables: Any, /) -> str:
        """Say in one line what a raise gives, from the unhurt fighter before and after it."""

    def find(self, stats: Mapping[str, Any], key: str, tables: Any) -> Statistic | None:
        return next((each for each in self.statistics(stats, tables) if each.key == key), None)
