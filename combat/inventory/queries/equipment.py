"""The equipment that a viewer may know of."""

from collections.abc import Iterable
from functools import cache

from characters.access import Viewer
from characters.models import Character
from combat.campaign.game import game_of
from combat.campaign.narration import is_stock_name
from combat.campaign.systems import System
from combat.encounters.visibility import VisibleFight, fights_to_search
from combat.inventory.queries.shop import on_sale
from combat.inventory.queries.usage import Mark, mark_of
from combat.models import Carried, Item


def visible_items(viewer: Viewer, *kinds: type[Item], also: Iterable[int] = ()) -> list[Item]:
    """Return the items that `Game.available` does, less those that are the GMs' secret."""
    game = game_of(viewer.campaign)
    items = game.available(*kinds, also=also)
    secret = set() if viewer.is_gm else _out_of_sight(viewer, items, game.system)
    in_play = _in_running_fights(viewer) if secret else set()
    return [item for item in items if item.pk not in secret or mark_of(item.frozen()) in in_play]


def _out_of_sight(viewer: Viewer, items: Iterable[Item], system: System) -> set[int]:
    """Return the ids of the GM's own items that aren't for sale, or where a player can look.

    A stock item that was only renamed is out of sight just while someone secret has it.
    """
    sold = set(on_sale(viewer.campaign))
    own = [item for item in items if item not in sold and not is_stock_name(item.name, system)]
    if not own:
        return set()
    rows = Carried.objects.filter(item__in=own).select_related("character")
    rows = rows.only("item", "character__kind", "character__reveal")
    public = {row.item_id for row in rows if viewer.may_read(row.character)}
    held = viewer.campaign.holdings.filter(item__in=own).values_list("item", "character__kind")
    public |= {item for item, kind in held if kind != Character.Kind.NPC}
    new = {item.pk for item in own if item.key not in _stock_keys(system)}
    return (new | {row.item_id for row in rows} | {item for item, _kind in held}) - public


def _in_running_fights(viewer: Viewer) -> set[Mark]:
    """Return what is carried by the fighters whose equipment the viewer sees."""
    return {
        mark_of(each.item)
        for visible in (VisibleFight(fight, viewer) for fight in fights_to_search(viewer, None))
        for fighter in visible.fighters.values()
        if visible.knows(fighter.id)
        for each in visible.fight.system.gear(fighter.sheet)
    }


@cache
def _stock_keys(system: System) -> frozenset[str]:
    return frozenset(item.key for item in system.stock_items())
