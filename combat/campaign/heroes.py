"""The base class for how a system makes new heroes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from combat.lib.text import Text


class HeroMaker(ABC):
    """Says what a new hero can have, and turns their levels into a `Character.stats`."""

    # The ready foes that a hero is measured against besides the outlaw: a key, and "a rioter".
    weak_foe: ClassVar[tuple[str, Text]]
    strong_foe: ClassVar[tuple[str, Text]]
    # An ordinary person's score in a characteristic.
    ordinary: ClassVar[int]
    # What each stock characteristic is good for, by key.
    uses: ClassVar[Mapping[str, Text]]
    # The keys of the stock items that are part of a creature.
    natural_weapons: ClassVar[Collection[str]]

    @abstractmethod
    def characteristics(self, tables: Any, /) -> Mapping[str, str]:
        """Return their names in the reader's language, by key."""

    @abstractmethod
    def skills(self, tables: Any, /) -> Mapping[str, str]:
        """Return the names of those that a hero can learn, by key."""

    @abstractmethod
    def stats(
        self, scores: Mapping[str, int], levels: Mapping[str, int], weapon: Any, tables: Any, /
    ) -> dict[str, Any]:
        """Return the `stats` of a hero with this weapon in hand, which may be None."""

    @abstractmethod
    def attack(self, fighter: Any, tables: Any, /) -> str:
        """Return what a fighter rolls for their usual attack, such as "8 dice"."""

    def starting_scores(self, tables: Any, /) -> dict[str, int]:
        """Return the characteristics with which a life path begins."""
        return dict.fromkeys(self.characteristics(tables), tables.budget.lowest)

    def points(self, tables: Any, /) -> int:
        """Return what a hero's characteristics may add up to."""
        points: int = tables.budget.points
        return points
