"""Ready foes and heroes: house content that a GM can bring into a campaign from an encounter."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from combat.lib.text import Text
from combat.models import Item

LEVELS = range(1, 7)


@dataclass(frozen=True)
class Ready:
    """A sheet to copy into a campaign. `equipped` and `spare` are keys of items."""

    name: Text
    about: Text
    stats: Mapping[str, Any]
    equipped: Sequence[str] = ()
    spare: Sequence[str] = ()
    is_hero: bool = False


class ReadyCast(ABC):
    """A system's ready characters, and its way to make a foe from a few choices."""

    weapon_kinds: ClassVar[Sequence[type[Item]]]

    @abstractmethod
    def characters(self) -> Mapping[str, Ready]:
        """Return the heroes and the foes by key, in the active language."""

    @abstractmethod
    def bodies(self, tables: Any) -> Mapping[str, Text]:
        """Return the names of the bodies that a quick foe can have, by key."""

    @abstractmethod
    def quick_stats(self, body: str, level: int, weapon: Any) -> dict[str, Any]:
        """Return a foe's `stats`. Level 3 is an ordinary warrior, and `weapon` may be None."""

    def tables_for(self, stats: Mapping[str, Any], tables: Any) -> Any:
        """Return the tables, with any rows that these `stats` need and the campaign lacks."""
        return tables
