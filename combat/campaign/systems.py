"""The base class for a rule system's data, and the registry that finds a system by its key."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

from django.db.models import QuerySet

from combat.campaign.advancement import Advancement
from combat.campaign.appraisal import Appraisal
from combat.campaign.creatures import CreatureMaker
from combat.campaign.heroes import HeroMaker
from combat.campaign.messages import Message
from combat.campaign.ready import ReadyCast
from combat.campaign.trials import Trials
from combat.campaign.types import FighterT, SheetT, TablesT
from combat.lib.text import Text
from combat.models import Item
from combat.rules.seam import Rules, Status
from combat.rules.steps import Origin, Roll


@dataclass(frozen=True)
class TableSpec:
    """How to present one field of the system's `Tables`."""

    title: Text
    origin: Origin
    note: Text = ""
    # Headings for columns and rows, where the system's `terms` don't have the right one.
    labels: Mapping[str, Text] = field(default_factory=dict)
    # For a table of named rows: takes a character's `stats` and a row's key, and says whether
    # the character uses that row.
    used_by: Callable[[Mapping[str, Any], str], bool] | None = None
    # By column: the table of named rows whose keys it holds.
    references: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Topic:
    """One section of the rules reference."""

    anchor: str
    title: Text
    rules: Sequence[tuple[Origin, Text]]
    tables: Sequence[str] = ()
    items: Sequence[type[Item]] = ()


class Primer(NamedTuple):
    """How a fight works, in a few `steps`, and then one exchange as an example."""

    steps: Sequence[Text]
    # What each of two fighters rolls in words, their dice, and their total.
    rolls: Sequence[tuple[Text, Roll, int]]
    outcome: Text


class Gear(NamedTuple):
    """A carried item, as its `frozen()` value."""

    item: Any
    equipped: bool


class EntryDice(NamedTuple):
    """The roll that each fighter makes on entering a fight. `roll` names it, by fighter id."""

    label: Text
    roll: Callable[[int], str]


@dataclass(frozen=True)
class Additions:
    """The stock that a release added, which older campaigns are offered."""

    # The keys of the items.
    items: Collection[str] = ()
    # By table, the keys of the rows.
    rows: Mapping[str, Collection[str]] = field(default_factory=dict)
    # The fields that older stock items have gained, and that are empty in those campaigns.
    columns: Collection[str] = ()

    @classmethod
    def together(cls, several: Sequence["Additions"]) -> "Additions":
        rows: dict[str, list[str]] = {}
        for table, keys in (pair for each in several for pair in each.rows.items()):
            rows.setdefault(table, []).extend(keys)
        items = [key for each in several for key in each.items]
        return cls(items, rows, [name for each in several for name in each.columns])

    def differ(self, key: str, older: Any, newer: Any) -> bool:
        """Whether two versions of a table differ in more than these rows having been added."""
        if key not in self.rows:
            return bool(older != newer)
        added, had = self.rows[key], {row.key for row in older}
        kept = [row for row in newer if row.key in had or row.key not in added]
        # Added rows come in the order in which they were needed.
        first, second = ([row for row in rows if row.key not in added] for rows in (older, kept))
        return first != second or set(older) != set(kept)


class System(ABC, Generic[FighterT, SheetT, TablesT]):
    """A game: its rules, its wording, its tables and its equipment."""

    # What campaigns and URLs call it.
    key: ClassVar[str]
    name: ClassVar[Text]
    blurb: ClassVar[Text]
    rules: Rules
    # Its folder of templates, and the functions that those can call by name.
    templates: ClassVar[str]
    helpers: ClassVar[Sequence[Callable[..., Any]]] = ()
    # The wording of each step, and of each word of the game's vocabulary, by key.
    messages: ClassVar[Mapping[str, Message]]
    terms: ClassVar[Mapping[str, Text]]
    # Every stock name, in English, so that each viewer gets it in their language.
    stock_names: ClassVar[Sequence[str]]
    # One for each field of the rules' `Tables`.
    tables: ClassVar[Mapping[str, TableSpec]]
    # The kinds of equipment, by the name that commands and archives give them.
    items: ClassVar[Mapping[str, QuerySet[Any]]]
    # The kinds that are worn, with how many of each fit on a sheet. The rest are weapons.
    worn: ClassVar[Mapping[type[Item], int]]
    advancement: ClassVar[Advancement]
    cast: ClassVar[ReadyCast]
    creatures: ClassVar[CreatureMaker]
    heroes: ClassVar[HeroMaker]
    trials: ClassVar[Trials]
    entry_dice: ClassVar[EntryDice | None] = None
    # One for each release that added stock.
    additions: ClassVar[Sequence[Additions]] = ()

    @cached_property
    def all_additions(self) -> Additions:
        return Additions.together(self.additions)

    @abstractmethod
    def stock_tables(self) -> TablesT:
        """Return the tables that a new campaign starts with, in the active language."""

    @abstractmethod
    def stock_items(self) -> Sequence[Item]:
        """Return the equipment that a new campaign starts with, as unsaved items."""

    @abstractmethod
    def reference(self, tables: TablesT, /) -> Sequence[Topic]:
        """Return the sections of the rules reference, for a campaign with these tables."""

    @abstractmethod
    def primer(self, tables: TablesT, /) -> Primer:
        """Return what the rules page opens with."""

    @abstractmethod
    def appraise(self, item: Any, fighter: FighterT | None, tables: TablesT, /) -> Appraisal:
        """Say what an item's `frozen()` value is good for, and in this fighter's hands."""

    @abstractmethod
    def freeze(self, stats: Mapping[str, Any], gear: Sequence[Gear], tables: TablesT, /) -> SheetT:
        """Turn a `Character.stats` and what the character carries into the rules' sheet."""

    @abstractmethod
    def gear(self, sheet: SheetT, /) -> list[Gear]:
        """Return the equipment on a sheet, as `freeze` was given it."""

    @abstractmethod
    def without_worn_keys(self, sheet: SheetT, /) -> SheetT:
        """Return the sheet as the first releases froze it, with no key on what is worn."""

    @abstractmethod
    def health_word(self, fighter: FighterT, tables: TablesT, /) -> str:
        """Return the key of the term for how hurt a fighter is, such as "wounded"."""

    def remains(self, fighter: FighterT, /) -> dict[str, int]:
        """Return, by key, how many are left of each item that the fighter has begun to use up."""
        return {}

    def healed(self, fighter: Any, /) -> Any:
        """Return the fighter's health with no harm. What they have used up stays so."""
        return self.rules.Health()

    def restocked(self, fighter: Any, key: str, /) -> Any:
        """Return the fighter's health once they have a new item with this key."""
        return fighter.health

    def status_word(self, fighter: Any, tables: TablesT) -> str:
        """Return the health word, unless the GM has marked them as dead, fled or surrendered."""
        status: Status = fighter.status
        return self.health_word(fighter, tables) if status is Status.IN else status


# Filled by `combat.systems` as Django starts, so that no other code has to import a system.
SYSTEMS: dict[str, System] = {}


def register(system: System) -> None:
    SYSTEMS[system.key] = system
