"""Keeping a copy as a named NPC, and adding a recap. Errors are as in `ledger`.

Call these inside `sheets.changing`, on a closed fight. `reopening` takes them back.
"""

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import sessions
from characters.models import Character, JournalPage
from characters.models.character import require_room_for_characters
from characters.signals import campaign_changed
from characters.text import folded
from combat.campaign.goods import Holder
from combat.fights.fight import Fight
from combat.fights.spoils import Spoils
from combat.models import Encounter, Recap
from combat.operations import holdings, sheets
from combat.rules.conditions import health_for_sheet
from combat.rules.seam import find


def keep(fight: Fight, fighter_id: int, name: str) -> Character:
    """Make an NPC with the template's sheet and the copy's wounds, less what was taken from it."""
    characters, role = fight.campaign.characters, fight.scene.role(fighter_id)
    require_room_for_characters(characters.count())
    if characters.filter(kind=Character.Kind.NPC, folded_name=folded(name)).exists():
        raise ValidationError(_("There is already an NPC called “%(name)s”.") % {"name": name})
    npc = sheets.copy_of(
        characters.get(uid=role.character),
        name=name,
        kind=Character.Kind.NPC,
        health=msgspec.to_builtins(health_for_sheet(find(fight.scene.state, fighter_id))),
        # The players saw them go, but haven't heard their new name.
        reveal=Character.Reveal.HIDDEN,
    )
    for goods in Spoils(fight).taken_from(fighter_id):
        holdings.take_off(fight.campaign, Holder.sheet(npc), goods)
    fight.encounter.kept_copies.create(fighter=fighter_id, character=npc)
    return npc


def add_recap(gm: Viewer, encounter: Encounter, markdown: str) -> JournalPage:
    page = sessions.append_to_session(gm, markdown, about=[encounter])
    Recap.objects.create(encounter=encounter, page=page.key, text=markdown)
    return page


def settle(encounter: Encounter) -> None:
    """Let all that was handed out stand for good, even if the fight is reopened."""
    encounter.ledger.update(encounter=None)
    encounter.kept_copies.all().delete()
    Recap.objects.filter(encounter=encounter).delete()
    campaign_changed.send(Encounter, campaign_id=encounter.campaign_id)
