"""Cards that any page can place with `{% load inventory %}`."""

from hashlib import blake2b
from typing import Any

from django import template

from characters.access import Viewer
from characters.models import Character
from combat.campaign.game import game_of
from combat.encounters.characters import CurrentSheet
from combat.inventory.goods import Pack, pack_of
from combat.inventory.operations.packs import equippable
from combat.inventory.queries import raises
from combat.inventory.queries.belongings import belongings
from combat.inventory.queries.shop import on_sale

register = template.Library()

REQUESTS, THINGS = 8, 8


@register.inclusion_tag("inventory/inventory.html")
def inventory(
    viewer: Viewer, current: CurrentSheet, pack: Pack | None = None, changeable: bool = True
) -> dict[str, Any]:
    """All that a character has. Their pack is left out for a viewer who may not see it."""
    campaign, character = viewer.campaign, current.character
    sees_pack, may_edit = viewer.may_see_pack(character), changeable and viewer.may_edit(character)
    pack = (pack or pack_of(campaign, character)) if sees_pack else Pack(campaign)
    may_equip = may_edit and not current.fight
    return {
        "campaign": campaign,
        "character": character,
        "changeable": changeable,
        "fight": current.fight,
        "pack": pack if sees_pack else None,
        "belongings": belongings(current, pack, game_of(campaign)),
        "equippable": equippable(character, pack) if may_equip else (),
        "may_edit": may_edit,
        "may_equip": may_equip,
        "may_use": changeable and sees_pack and viewer.may_use_pack(character),
        "has_shop": viewer.is_gm or bool(on_sale(campaign)),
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
    """Turn a key, which may hold any text, into the end of an element's id."""
    return blake2b(key.encode(), digest_size=6).hexdigest()
