"""Where equipment is in use: on sheets, in packs and in the history of fights."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from characters.models import Campaign, Character
from combat.campaign.goods import Holder
from combat.fights.formats import Kind, upgraded
from combat.models import Carried, Encounter, Item, Snapshot

NAMES_SHOWN = 8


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
            [encounters[pk] for pk in sorted(fought[_mark(item)])],
            holders[item.pk],
        )
        for item in items
    ]


def _mark(item: Item) -> str:
    """What a frozen sheet knows it by: a weapon's key, or else its name."""
    return getattr(item.frozen(), "key", item.name)


def _encounters_by_mark(campaign: Campaign) -> dict[str, set[int]]:
    sheets = Snapshot.objects.filter(encounter__campaign=campaign, kind=Kind.SHEET)
    found = defaultdict(set)
    for encounter, sheet, format in sheets.values_list("encounter", "data", "format").iterator():
        for mark in _marks(upgraded(sheet, Kind.SHEET, format, campaign.system)):
            found[mark].add(encounter)
    return found


def _marks(data: Any) -> Iterator[str]:
    if isinstance(data, dict) and "name" in data:
        yield data.get("key") or data["name"]
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _marks(part)
