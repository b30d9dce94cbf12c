"""Keeping a copy as a named NPC, and adding a recap. Errors are as in `ledger`.

Call these inside `Campaign.changing`, on a closed fight. `reopening` takes them back.
"""

from collections.abc import Collection, Mapping

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import sessions
from characters.models import Character, JournalPage
from characters.models.character import require_room_for_characters
from characters.signals import campaign_changed
from characters.text import folded
from combat.campaign.systems import SYSTEMS
from combat.encounters.fight import Fight
from combat.inventory.queries.spoils import Spoils
from combat.models import Carried, Encounter, Item, Recap
from combat.operations import sheets
from combat.rules.conditions import health_for_sheet
from combat.rules.seam import find


def keep(fight: Fight, fighter_id: int, name: str) -> Character:
    """Make an NPC with the template's statistics, and the copy's wounds and remaining gear."""
    characters, role = fight.campaign.characters, fight.scene.role(fighter_id)
    require_room_for_characters(characters.count())
    if characters.filter(kind=Character.Kind.NPC, folded_name=folded(name)).exists():
        raise ValidationError(_("There is already an NPC called “%(name)s”.") % {"name": name})
    fighter = find(fight.scene.state, fighter_id)
    npc = sheets.copy_of(
        characters.get(uid=role.character),
        name=name,
        kind=Character.Kind.NPC,
        health=msgspec.to_builtins(health_for_sheet(fighter)),
        # The players saw them go, but haven't heard their new name.
        reveal=Character.Reveal.HIDDEN,
    )
    spoils = Spoils(fight)
    taken = [item.key for item in spoils.taken_from(fighter)]
    Carried.objects.bulk_create(_kit(npc, spoils.gear(fighter), taken))
    fight.encounter.kept_copies.create(fighter=fighter_id, character=npc, taken=taken)
    return npc


def _kit(npc: Character, gear: Mapping[Item, bool], taken: Collection[str]) -> list[Carried]:
    """Return what a kept copy carries. If the weapon in hand was taken, they take up the next."""
    worn = SYSTEMS[npc.campaign.system].worn
    left = [item for item in gear if item.key not in taken]
    weapons = [item for item in left if type(item) not in worn]
    disarmed = any(gear[item] and type(item) not in worn for item in gear if item not in left)
    in_use = {item for item in left if gear[item]} | set(weapons[:1] if disarmed else ())
    return [
        Carried(character=npc, item=item, position=position, equipped=item in in_use)
        for position, item in enumerate(left)
    ]


def add_recap(gm: Viewer, encounter: Encounter, markdown: str) -> JournalPage:
    page = sessions.append_to_session(gm, markdown, about=[encounter])
    Recap.objects.create(encounter=encounter, page=page.key, text=markdown)
    return page


def settle(encounter: Encounter) -> None:
    """Let all that was handed out stand for good, even if the fight is reopened."""
    for rows in encounter.ledger, encounter.kept_copies, Recap.objects.filter(encounter=encounter):
        rows.update(settled=True)
    campaign_changed.send(Encounter, campaign_id=encounter.campaign_id)
