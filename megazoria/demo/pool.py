from typing import Any

from django.utils.translation import gettext as _

from characters.models import Character, User
from combat.rules.cover import Cover
from combat.rules.field import Place, Point, Shape
from combat.rules.orders import Recruit
from combat.rules.pool.actions import OpenHostilities
from combat.rules.pool.words import COMMON_CHARACTERISTICS
from combat.rules.staging import Begin, Close
from megazoria.demo import between_fights, journal, spoils
from megazoria.demo.builder import CampaignBuilder, enlist, together

NPC, TEMPLATE = Character.Kind.NPC, Character.Kind.TEMPLATE


def _stats(scores: str, style: str = "strength", **skills: int) -> dict[str, Any]:
    """Build a character's statistics.

    `scores` are agility, strength, dexterity, reflexes, endurance, will and charisma.
    """
    characteristics = dict(zip(COMMON_CHARACTERISTICS, map(int, scores.split()), strict=True))
    return {
        "characteristics": characteristics,
        "skills": skills,
        "characteristic": style,
        "tactic": "deadly",
    }


def build(slug: str, gm: User, player: User) -> None:
    builder = CampaignBuilder(
        gm,
        player,
        slug=slug,
        system="megazoria",
        name=_("The Wolf Pass"),
        description=_("Three hired blades see a wool caravan over the mountains before the snow."),
        coin=_("marks"),
        coin_singular=_("mark"),
        gm_notes=_("The bales hide the baron's stolen silver, and he knows it."),
    )
    aldara = builder.character(
        "Aldara",
        ["sword", "round_shield", "mail_shirt", "helmet"],
        ["knife"],
        owner=player,
        stats=_stats("4 3 4 4 4 3 3", "dexterity", fight=3, sword=4, knife=2),
        notes=_("Taught fencing until a pupil's father lost to her."),
        private_notes=_("The baron was that father."),
    )
    gunnar = builder.character(
        "Gunnar",
        ["great_axe", "scale_coat", "leather_cuirass", "greaves"],
        stats=_stats("2 5 3 3 5 3 2", fight=4, axe=3, wrestling=3),
        notes=_("Came south for the weather, and is still looking for it."),
    )
    mencia = builder.character(
        "Mencía",
        ["spear", "leather_cuirass", "helmet"],
        ["knife"],
        stats=_stats("5 3 3 4 3 4 3", "agility", fight=3, spear=3, knife=1),
    )
    baron = builder.character(
        _("Baron Ordoño"),
        ["spiked_mace", "great_shield", "plate_harness"],
        ["sword"],
        kind=NPC,
        stats=_stats("3 4 3 3 4 4 4", fight=4, mace=3, sword=3) | {"mounted": True},
        gm_notes=_("Unhorse him and he will talk terms."),
    )
    chief = builder.character(
        _("Urraca the Red"),
        ["sword", "buckler", "laminar_cuirass"],
        ["knife"],
        kind=NPC,
        reveal=Character.Reveal.NAME,
        stats=_stats("4 3 3 4 4 3 4", "agility", fight=4, sword=4),
        gm_notes=_("Goes all in whenever she can."),
    )
    builder.character(
        _("Sergeant Tello"),
        ["sword", "round_shield", "mail_shirt", "helmet"],
        kind=NPC,
        reveal=Character.Reveal.FULL,
        stats=_stats("3 4 3 4 4 3 3", fight=4, sword=4),
        notes=_("Aldara's old pupil, now in the baron's pay. She knows his every move."),
    )
    brigand = builder.character(
        _("Brigand"),
        ["axe", "leather_cuirass"],
        kind=TEMPLATE,
        stats=_stats("3 3 3 3 3 2 2", fight=3, axe=2) | {"breaking_point": "half_down"},
    )
    guard = builder.character(
        _("Man-at-arms"),
        ["spear", "mail_shirt", "helmet"],
        kind=TEMPLATE,
        stats=_stats("3 3 3 3 3 3 2", fight=3, spear=3),
    )
    poacher = builder.character(
        _("Poacher"), ["staff"], kind=TEMPLATE, stats=_stats("2 1 2 2 1 2 2", "agility", fight=1)
    )

    escort, party = _("The escort"), enlist(aldara, gunnar, mencia, side=0)
    scuffle = builder.encounter(
        _("Thieves in the camp"),
        (escort, _("Poachers")),
        party,
        enlist(poacher, side=1, copies=2),
        Begin(),
    )
    scuffle = builder.play(builder.play_on(scuffle, 30), Close())
    spoils.fill_pool(scuffle, gm, player, [aldara, gunnar, mencia])
    between_fights.play_pool(builder, player, [aldara, gunnar, mencia])
    builder.encounter(
        _("The baron's toll"),
        (escort, _("The baron's men")),
        party,
        enlist(baron, guard, side=1, copies=2),
        notes=_("Look at the forecast before running this one."),
    )
    lair = builder.encounter(
        _("The serpent's cult"),
        (escort, _("The cult")),
        party,
        Recruit(("serpent", "archer"), party_side=0),
        notes=_("The archer keeps to cover, and flees once the serpent falls."),
    )
    altar = Place(_("The altar"), Point(12, 4), 4, 3, cover=Cover.GOOD)
    builder.lay_out(lair, 20, [altar], altar.centre)
    ambush = builder.encounter(
        _("Ambush at the ford"),
        (escort, _("Brigands")),
        party,
        together(
            enlist(chief, brigand, side=1, copies=3),
            Recruit(("archer",), party_side=0, hidden=True),
        ),
    )
    ridge = Place(_("The ridge"), Point(4, -9), 10, 4, cover=Cover.PARTIAL, high=True)
    cart = Place(_("The wool cart"), Point(-9, 7), 3, 3, Shape.CIRCLE, Cover.GOOD)
    ambush = builder.lay_out(ambush, 10, [ridge, cart], ridge.centre)
    builder.play(ambush, Begin(), OpenHostilities(1))
    journal.write_pool(builder.campaign, gm, player)
