"""Cards that any page can place with `{% load spoils %}`. They hold links, and no forms."""

from hashlib import blake2b
from typing import Any

from django import template

from characters.access import Viewer
from characters.models import Character
from combat.campaign.game import game_of
from combat.inventory.goods import Pack, pack_of
from combat.inventory.operations.packs import equippable
from combat.inventory.queries import raises

register = template.Library()

REQUESTS, THINGS = 8, 8


@register.inclusion_tag("inventory/pack_card.html")
def pack_card(viewer: Viewer, character: Character, pack: Pack | None = None) -> dict[str, Any]:
    """A character's purse, experience and things. With `pack`, it is one card among others'."""
    if not viewer.may_see_pack(character):
        return {}
    held = pack_of(viewer.campaign, character) if pack is None else pack
    return {
        "campaign": viewer.campaign,
        "character": character,
        "named": pack is not None,
        "pack": held,
        "equippable": equippable(character, held) if viewer.may_edit(character) else (),
        "may_use": viewer.may_use_pack(character),
        "may_add": viewer.may_edit(character),
        "has_shop": any(item.price is not None for item in game_of(viewer.campaign).items.values()),
    }


@register.inclusion_tag("inventory/purse_line.html")
def purse_line(viewer: Viewer, character: Character) -> dict[str, Any]:
    """Their coin and experience. Empty if they have neither."""
    if not viewer.may_see_pack(character):
        return {}
    return {"pack": pack_of(viewer.campaign, character)}


@register.inclusion_tag("inventory/raises_card.html")
def raises_card(viewer: Viewer) -> dict[str, Any]:
    """The oldest requests that the viewer has to answer, or has made. Empty if there are none."""
    found = list(raises.visible_requests(viewer).select_related("character")[: REQUESTS + 1])
    game = game_of(viewer.campaign)
    return {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "requests": [(each, raises.name_of(each.statistic, game)) for each in found[:REQUESTS]],
        "more": len(found) > REQUESTS,
    }


@register.inclusion_tag("inventory/stash_card.html")
def stash_card(viewer: Viewer) -> dict[str, Any]:
    """The start of the stash. Empty if the stash is."""
    held = pack_of(viewer.campaign, None).movable
    return {"campaign": viewer.campaign, "held": held[:THINGS], "more": len(held) > THINGS}


@register.filter
def as_id(key: str) -> str:
    """Turn a statistic's key, which may hold any text, into an element's id."""
    return "s" + blake2b(key.encode(), digest_size=6).hexdigest()
