"""Bring ready characters and creatures into a campaign, with the stock that they need."""

from collections.abc import Collection
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from characters.models import Campaign, Character
from characters.models.character import require_room_for_characters
from characters.text import free_name
from combat.campaign.catalogue import save_grown
from combat.campaign.emblems import emblem_named
from combat.campaign.game import game_of
from combat.campaign.new_stock import NewStock
from combat.campaign.ready import Ready
from combat.campaign.systems import Gear
from combat.models import Carried, Item
from combat.models.equipment import require_room_for_items
from combat.rules.orders import Recruit
from combat.rules.seam import Entrant
from combat.rules.steps import IllegalAction
from combat.signals import character_recruited


def uid_of(key: str) -> UUID:
    """Return a ready character's `uid`. It never changes, so a campaign gets only one copy."""
    return uuid5(NAMESPACE_URL, f"megazoria:ready:{key}")


def entrants(campaign: Campaign) -> tuple[dict[str, Entrant], Any]:
    """Return each ready character as they would join, and the tables that they would need.

    Those that the campaign already has are as their own sheets say. Nothing is saved.
    """
    game = game_of(campaign)
    system, tables, cast = game.system, game.tables, game.system.cast.characters()
    items = {item.key: item for item in (*system.stock_items(), *game.items.values())}
    held = campaign.characters.filter(uid__in=map(uid_of, cast)).prefetch_related("carried")
    own = {each.uid: game.entrant(each) for each in held}
    found, health = {}, system.rules.Health()
    for key, ready in cast.items():
        tables = system.cast.tables_for(ready.stats, tables)
        keys = (*ready.equipped, *ready.spare)
        gear = [Gear(items[each].frozen(), each in ready.equipped) for each in keys]
        sheet = system.freeze(ready.stats, gear, tables)
        found[key] = own.get(uid_of(key)) or Entrant(1, str(ready.name), 0, sheet, health)
    return found, tables


def recruit(campaign: Campaign, actor: str, order: Recruit) -> tuple[str, ...]:
    """Make the characters that the campaign lacks, and return the `uid` of everyone ordered.

    Call it with the campaign locked. It raises `IllegalAction` if there is no room.
    """
    try:
        with translation.override(campaign.language):
            made = [_ready(campaign, actor, key) for key in order.ready]
    except ValidationError as error:
        raise IllegalAction("recruit.refused", reason=error.messages[0]) from error
    return tuple([str(each.uid) for each in made])


def _ready(campaign: Campaign, actor: str, key: str) -> Character:
    character = campaign.characters.filter(uid=uid_of(key)).first()
    if character is None:
        ready = game_of(campaign).system.cast.characters()[key]
        require_room_for_characters(campaign.characters.count())
        kind = Character.Kind.PLAYER if ready.is_hero else Character.Kind.TEMPLATE
        taken = campaign.characters.filter(kind=kind).values_list("folded_name", flat=True)
        character = Character(campaign=campaign, kind=kind, uid=uid_of(key))
        character.name, character.emblem = free_name(str(ready.name), taken), emblem_named(key)
        character.notes = f"{ready.about}\n{_('House content, and not from the game’s author.')}"
        save_as(character, ready)
        character_recruited.send(Character, character=character, actor=actor)
    elif character.archived:
        character.archived = False
        character.save(update_fields=["archived"])
    return character


def save_as(character: Character, ready: Ready) -> None:
    """Save a template or a new character with these statistics, carrying only this equipment."""
    campaign, keys = character.campaign, (*ready.equipped, *ready.spare)
    items = _items(campaign, keys)
    game = game_of(campaign)
    save_grown(campaign, game.system.cast.tables_for(ready.stats, game.tables))
    character.stats = ready.stats
    character.save()
    character.carried.all().delete()
    Carried.objects.bulk_create(
        Carried(character=character, item=items[key], position=n, equipped=key in ready.equipped)
        for n, key in enumerate(keys)
    )


def _items(campaign: Campaign, keys: Collection[str]) -> dict[str, Item]:
    """Return the campaign's items by key, after adding the stock ones among these that it lacks."""
    game = game_of(campaign)
    # The offer of newer stock ends with the first such item, so it is taken whole.
    if any(key in game.missing_stock.items for key in keys):
        NewStock(campaign).accept()
    items = {item.key: item for item in game_of(campaign).items.values()}
    for item in game.system.stock_items():
        if item.key in keys and item.key not in items:
            require_room_for_items(len(items))
            item.name = free_name(item.name, [each.folded_name for each in items.values()])
            item.campaign, items[item.key] = campaign, item
            item.save()
    return items
