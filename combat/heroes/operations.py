"""Saving a new hero."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.models import Character, Picture
from combat.campaign.game import game_of
from combat.heroes.making import Hero
from combat.inventory.goods import COIN, OUTSIDE, Holder, Transfer
from combat.inventory.operations import ledger, outfitting
from combat.models import Carried
from combat.operations import sheets
from combat.rules.steps import Event, Term, Who, step

MAX_OWN_CHARACTERS = 20


def require_room_for_own(viewer: Viewer) -> None:
    """Raise ValidationError if a player has all the characters that they may."""
    if not viewer.is_gm and viewer.campaign.characters.filter(owner=viewer.user).count() >= (
        MAX_OWN_CHARACTERS
    ):
        message = _("A player can have up to %(limit)s characters.")
        raise ValidationError(message % {"limit": MAX_OWN_CHARACTERS})


@transaction.atomic
def create(viewer: Viewer, hero: Hero, name: str, emblem: str, face: Picture | None) -> Character:
    """Call it with the campaign locked. Raises ValidationError if there is no room."""
    campaign, game, kit = viewer.campaign, game_of(viewer.campaign), hero.kit
    assert kit
    require_room_for_own(viewer)
    character = campaign.characters.create(
        name=name,
        owner=None if viewer.is_gm else viewer.user,
        stats=hero.stats,
        notes=hero.story,
        emblem=emblem or hero.emblem,
        portrait=face,
    )
    carried = [
        Carried(
            character=character, item_id=item.pk, position=n, equipped=kit.is_equipped(item, game)
        )
        for n, item in enumerate(kit.items)
    ]
    outfitting.start(campaign, viewer.name, {character: carried})
    if kit.coins:
        purse = Transfer(COIN, kit.coins, OUTSIDE, Holder.pack(character))
        ledger.record(campaign, viewer.name, [purse], kind=ledger.Kind.KIT)
    sheets.record(character, viewer.name, Event(step("sheet.created", fighter=Who(1, name))))
    return character


def claim(
    viewer: Viewer, character: Character, name: str, emblem: str, face: Picture | None
) -> Character:
    """Give a player a hero who has none, with all that they have. Call it as you would `create`."""
    require_room_for_own(viewer)
    if name != character.name:
        edited = step("sheet.edited", fighter=Who(1, name), fields=(Term("name"),))
        change = step("sheet.field", field=Term("name"), old=character.name, new=name)
        sheets.record(character, viewer.name, Event(edited, (change,)))
    character.owner, character.name = viewer.user, name
    character.emblem, character.portrait = emblem or character.emblem, face or character.portrait
    character.save()
    return character
