"""Ready foes and heroes: house content that a GM can bring into a campaign from an encounter."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from combat.lib.text import Text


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
    """A system's ready characters."""

    @abstractmethod
    def characters(self) -> Mapping[str, Ready]:
        """Return the heroes and the foes by key, in the active language."""

    def tables_for(self, stats: Mapping[str, Any], tables: Any) -> Any:
        """Return the tables, with any rows that these `stats` need and the campaign lacks."""
        return tables
