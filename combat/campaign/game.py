"""A campaign's current system, tables and equipment."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.utils import translation

from characters.models import Campaign, Character, Membership, User
from combat.campaign.systems import SYSTEMS, Additions, Gear, System
from combat.lib.caches import familiar, lru_cache_by
from combat.models import GameTable, Item
from combat.rules.seam import Entrant, Status


@dataclass(frozen=True, eq=False)
class Game:
    """A campaign's rules. It is cached across requests, so treat its items as read-only."""

    system: System
    tables: Any
    items: dict[int, Item]

    @property
    def missing_stock(self) -> Additions:
        """What was added by each release of whose new items the campaign has none."""
        held = {item.key for item in self.items.values()}
        return Additions.together([e for e in self.system.additions if held.isdisjoint(e.items)])

    def available(self, *kinds: type[Item], also: Iterable[int] = ()) -> list[Item]:
        """Return the items of these kinds that aren't archived, and those with ids in `also`."""
        kept = set(also)
        return [
            item
            for item in self.items.values()
            if isinstance(item, kinds) and (not item.archived or item.pk in kept)
        ]

    def entrant(self, character: Character, id: int = 1, side: int = 0) -> Entrant:
        """Return the character as the rules take them in. For many, prefetch `carried`."""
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
        """Return the fighter that this character would be on entering a fight now."""
        return self.system.rules.enter(self.entrant(character), self.tables)


# Saves a third of an action.
@lru_cache_by(lambda campaign: campaign.revision, 64)
def game_of(campaign: Campaign) -> Game:
    system = SYSTEMS[campaign.system]
    stored = dict(GameTable.objects.filter(campaign=campaign).values_list("key", "data"))
    items = [item for kind in system.items.values() for item in kind.filter(campaign=campaign)]
    tables = familiar(msgspec.convert(stored, system.rules.Tables))
    return Game(system, tables, {item.pk: item for item in items})


def table_rows(campaign: Campaign, tables: Any) -> list[GameTable]:
    """Return a system's `Tables` as unsaved `GameTable` rows."""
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
