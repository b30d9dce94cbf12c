"""Puts a system's adventure into a new campaign, with the ready heroes as its party."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import adventures
from characters.journal.importing.files import Files, Reader
from characters.journal.importing.saving import Import
from characters.models import Campaign, Character, JournalPage
from combat import operations
from combat.campaign import recruiting
from combat.campaign.systems import SYSTEMS
from combat.encounters.fight import Fight
from combat.rules.orders import Enlist, Recruit
from combat.rules.placing import LayOut, Put, SetPlace
from combat.rules.playing import Several
from combat.rules.scene import Cue
from combat.rules.staging import SetCue, SetStep
from megazoria.starters.maps import sketch
from megazoria.starters.plans import PLANS, Battle, Foe

NPC = Character.Kind.NPC
STRIKES = Cue(round=2, strikes=True)


@transaction.atomic
def start(gm: Viewer) -> list[Fight]:
    """Write it in the campaign's language, and return its fights in order."""
    campaign = gm.campaign
    with translation.override(campaign.language):
        plan = PLANS[campaign.system]()
        known = Character.Reveal.NAME
        _make(
            campaign, plan.patron, name="Tomé", kind=NPC, reveal=known, health=plan.patrons_health
        )
        # Lists show the newest first, so the first to be played is made last.
        fights = [_prepare(gm, battle) for battle in reversed(plan.battles)][::-1]
        folder = Path(__file__).parent / campaign.system / campaign.language
        import_pages(gm, folder, {"map.png": lambda: sketch(plan.is_in_hills)})
        campaign.coin, campaign.coin_singular = plan.coin
        campaign.gm_notes = _(
            "Read [[%(adventure)s]] first. It has the secret of the story, and how to seat your "
            "players."
        ) % {"adventure": adventure_of(campaign).name}
        campaign.save(update_fields=["coin", "coin_singular", "gm_notes"])
    return fights


def adventure_of(campaign: Campaign) -> JournalPage:
    return adventures.of_campaign(campaign).get()


def ready_heroes(campaign: Campaign) -> Recruit:
    cast = SYSTEMS[campaign.system].cast.characters()
    return Recruit(tuple(key for key, ready in cast.items() if ready.is_hero), party_side=0)


def import_pages(gm: Viewer, folder: Path, pictures: Mapping[str, Reader]) -> None:
    # With their folders in their paths, they are never taken for files that a GM imports.
    notes: dict[str, Reader] = {
        "/".join(path.parts[-4:]): path.read_bytes for path in sorted(folder.glob("*.md"))
    }
    Import(gm, Files(notes, dict(pictures))).run()


def _prepare(gm: Viewer, battle: Battle) -> Fight:
    heroes = ready_heroes(gm.campaign)
    fight = operations.prepare(
        gm.campaign, gm.name, battle.name, (_("The party"), battle.foes_side)
    )
    joining = heroes, *(_joining(gm, foe) for foe in battle.foes)
    fight = operations.play(fight, fight.seq, gm.name, Several(joining))

    foes = [foe for foe in battle.foes for _copy in range(foe.copies)]
    staging: list[Any] = [LayOut(battle.metres_apart), *map(SetPlace, battle.places)]
    for role, foe in zip(fight.scene.roles[len(heroes.ready) :], foes, strict=True):
        staging.append(SetStep(role.id, foe.step))
        if foe.lurks_at:
            staging += Put(role.id, foe.lurks_at), SetCue(role.id, STRIKES)
    # Played together with what is public, none of it makes a secret entry.
    return operations.play(fight, fight.seq, gm.name, Several(tuple(staging)))


def _joining(gm: Viewer, foe: Foe) -> Enlist | Recruit:
    if foe.name:
        kind = NPC if foe.copies == 1 else Character.Kind.TEMPLATE
        made = _make(gm.campaign, foe.ready, name=foe.name, kind=kind, emblem=foe.emblem)
        return Enlist((str(made.uid),), side=1, copies=foe.copies)
    return Recruit((foe.ready,), party_side=0, copies=foe.copies, hidden=bool(foe.lurks_at))


def _make(campaign: Campaign, ready: str, **fields: Any) -> Character:
    """A new character with the sheet of that ready foe."""
    character = Character(campaign=campaign, **fields)
    recruiting.save_as(character, SYSTEMS[campaign.system].cast.characters()[ready])
    return character
