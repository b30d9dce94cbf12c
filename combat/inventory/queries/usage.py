"""Where equipment is in use: on sheets, in packs and in the history of fights."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from characters.models import Campaign, Character
from combat.campaign.systems import SYSTEMS
from combat.encounters import storage
from combat.encounters.formats import StoredKind
from combat.inventory.goods import Holder
from combat.models import Carried, Encounter, Item, Snapshot

NAMES_SHOWN = 8

# The name of one of an item's fields, and its value.
Mark = tuple[str, str]


@dataclass(frozen=True)
class Usage:
    item: Item
    characters: list[Character]
    encounters: list[Encounter]
    holders: list[Holder]

    @property
    def in_use(self) -> bool:
        return bool(self.characters or self.encounters or self.holders)

    @property
    def where(self) -> str:
        places: list[tuple[str, Sequence[object]]] = [
            (_("Carried by: %(names)s."), self.characters),
            (_("In these encounters: %(names)s."), self.encounters),
            (_("Held by: %(names)s."), self.holders),
        ]
        return " ".join(text % {"names": some_of(found)} for text, found in places if found)


def some_of(things: Sequence[object]) -> str:
    names = ", ".join(map(str, things[:NAMES_SHOWN]))
    if len(things) <= NAMES_SHOWN:
        return names
    return _("%(names)s and %(count)s more") % {"names": names, "count": len(things) - NAMES_SHOWN}


def usages(campaign: Campaign, items: Sequence[Item]) -> list[Usage]:
    carriers = defaultdict(list)
    rows = Carried.objects.filter(item__in=items).select_related("character")
    for row in rows.order_by("character__sort_key"):
        carriers[row.item_id].append(row.character)
    holders = defaultdict(list)
    for held in campaign.holdings.filter(item__in=items).select_related("character").order_by("pk"):
        holders[held.item_id].append(Holder.of(held.character))
    fought = _encounters_by_mark(campaign)
    encounters = campaign.encounters.in_bulk()
    return [
        Usage(
            item,
            carriers[item.pk],
            [encounters[pk] for pk in sorted(fought["key", item.key] | fought["name", item.name])],
            holders[item.pk],
        )
        for item in items
    ]


def mark_of(frozen: Any) -> Mark:
    """Return what a fight knows an item by: its key or, for armour in older fights, its name."""
    return ("key", frozen.key) if frozen.key else ("name", frozen.name)


def _encounters_by_mark(campaign: Campaign) -> dict[Mark, set[int]]:
    sheets = Snapshot.objects.filter(encounter__campaign=campaign, kind=StoredKind.SHEET)
    system, found = SYSTEMS[campaign.system], defaultdict(set)
    for encounter, data, format in sheets.values_list("encounter", "data", "format").iterator():
        for each in system.gear(storage.read_snapshot(data, StoredKind.SHEET, format, system)):
            found[mark_of(each.item)].add(encounter)
    return found
