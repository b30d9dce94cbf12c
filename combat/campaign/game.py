"""A campaign's rules as they stand today: its system, its tables and its equipment."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.utils import translation

from characters.access import Viewer
from characters.models import Campaign, Character, Membership, User
from combat.campaign.narration import is_stock_name
from combat.campaign.systems import SYSTEMS, Gear, System
from combat.lib.caches import lru_cache_by
from combat.models import Carried, GameTable, Item
from combat.rules.seam import Entrant, Status


@dataclass(frozen=True, eq=False)
class Game:
    """Shared between requests: treat its items as read-only."""

    system: System
    tables: Any
    items: dict[int, Item]

    def in_stock(self, *kinds: type[Item], also: Iterable[int] = ()) -> list[Item]:
        """The items that can be given to a character, and `also` those they already have."""
        kept = set(also)
        return [
            item
            for item in self.items.values()
            if isinstance(item, kinds) and (not item.archived or item.pk in kept)
        ]

    def shown_to(self, viewer: Viewer, *kinds: type[Item], also: Iterable[int] = ()) -> list[Item]:
        """Those in stock, less what the GM has made up for NPCs that this viewer doesn't know."""
        items = self.in_stock(*kinds, also=also)
        home_made = [item.pk for item in items if not is_stock_name(item.name, self.system)]
        secret = _secret_items(viewer, home_made)
        return [item for item in items if item.pk not in secret]

    def entrant(self, character: Character, id: int = 1, side: int = 0) -> Entrant:
        """Prefetch `carried` when doing this for many."""
        gear = [
            Gear(self.items[each.item_id].frozen(), each.equipped)
            for each in character.carried.all()
            # An item made since this game was read is picked up with the next revision.
            if each.item_id in self.items
        ]
        return Entrant(
            id,
            character.name,
            side,
            self.system.freeze(character.stats, gear, self.tables),
            msgspec.convert(character.health, self.system.rules.Health),
            Status.DEAD if character.dead else Status.IN,
        )

    def fighter(self, character: Character) -> Any:
        """The character as they would enter a fight now."""
        return self.system.rules.enter(self.entrant(character), self.tables)


def _secret_items(viewer: Viewer, home_made: Collection[int]) -> set[int]:
    """Which of these are carried, and only by characters whose sheets the viewer can't read."""
    if viewer.is_gm or not home_made:
        return set()
    rows = Carried.objects.filter(item__in=home_made).select_related("character")
    rows = rows.only("item", "character__kind", "character__reveal")
    in_the_open = {row.item_id for row in rows if viewer.may_read(row.character)}
    return {row.item_id for row in rows} - in_the_open


@lru_cache_by(lambda campaign: campaign.revision, 64)
def game_of(campaign: Campaign) -> Game:
    system = SYSTEMS[campaign.system]
    stored = dict(GameTable.objects.filter(campaign=campaign).values_list("key", "data"))
    items = [item for kind in system.items.values() for item in kind.filter(campaign=campaign)]
    return Game(
        system, msgspec.convert(stored, system.rules.Tables), {item.pk: item for item in items}
    )


def table_rows(campaign: Campaign, tables: Any) -> list[GameTable]:
    """A system's `Tables` as unsaved rows."""
    return [
        GameTable(campaign=campaign, key=key, data=msgspec.to_builtins(table))
        for key, table in msgspec.structs.asdict(tables).items()
    ]


@transaction.atomic
def create_campaign(campaign: Campaign, gm: User) -> Campaign:
    """Save a new campaign, with its GM and its own copy of the stock tables and equipment."""
    system = SYSTEMS[campaign.system]
    campaign.save()
    with translation.override(campaign.language):
        tables, items = system.stock_tables(), system.stock_items()
    GameTable.objects.bulk_create(table_rows(campaign, tables))
    for item in items:
        item.campaign = campaign
        item.save()
    Membership.objects.create(campaign=campaign, user=gm, is_gm=True)
    return campaign
