from typing import Any

from django.utils.translation import gettext as _

from characters.models import Character, User
from combat.rules.cover import Cover
from combat.rules.field import Place, Point, Shape
from combat.rules.orders import Recruit
from combat.rules.staging import Begin, Close
from megazoria.demo import between_fights, journal, spoils
from megazoria.demo.builder import CampaignBuilder, enlist, together

NPC, TEMPLATE = Character.Kind.NPC, Character.Kind.TEMPLATE


def _stats(scores: str, life: int, stun: int, *skills: dict[str, Any]) -> dict[str, Any]:
    names = ("physique", "strength", "agility", "endurance", "intuition")
    numbers = dict(zip(names, map(int, scores.split()), strict=True))
    return {**numbers, "life": life, "stun": stun, "skills": list(skills), "tactic": "deadly"}


def _skill(name: str, level: int, characteristic: str, social: bool = False) -> dict[str, Any]:
    return {"name": name, "level": level, "characteristic": characteristic, "social": social}


def build(slug: str, gm: User, player: User) -> None:
    builder = CampaignBuilder(
        gm,
        player,
        slug=slug,
        system="3d6",
        name=_("The Cinder Road"),
        description=_(
            "A freighter's crew hauls salt between colonies where a sword still settles as many "
            "quarrels as a blaster."
        ),
        coin=_("crowns"),
        coin_singular=_("crown"),
        gm_notes=_("The harbour master is selling the crew's route to the raiders."),
    )
    inigo = builder.character(
        "Íñigo",
        ["sword", "ancient-metal"],
        ["handgun-.3x", "dagger"],
        owner=player,
        stats=_stats(
            "13 15 14 12 10",
            14,
            26,
            _skill(_("Climbing"), 3, "strength"),
            _skill(_("Persuasion"), 2, "intuition", social=True),
        ),
        notes=_("A boarding officer who lost his commission and kept the sword."),
        private_notes=_("I still owe Captain Zarza three hundred crowns."),
    )
    nuria = builder.character(
        "Nuria",
        ["laser-pistol", "kevlar"],
        ["knife"],
        stats=_stats("9 9 15 10 16", 11, 20, _skill(_("Piloting"), 5, "agility")),
        notes=_("The pilot. Shoots first."),
    )
    bruno = builder.character(
        "Bruno",
        ["maul", "ceramic"],
        ["shotgun-.1x"],
        stats=_stats("18 18 10 15 8", 16, 30, _skill(_("Mechanics"), 4, "intuition")),
        notes=_("Mends the engine and breaks everything else."),
    )
    zarza = builder.character(
        _("Captain Zarza"),
        ["rapier", "ancient-metal"],
        ["blaster-pistol"],
        kind=NPC,
        reveal=Character.Reveal.NAME,
        stats=_stats("12 13 16 12 14", 14, 26),
        gm_notes=_("Surrenders once her bandits are down."),
    )
    sniper = builder.character(
        _("The Heron"),
        ["precision-5,x", "kevlar"],
        kind=NPC,
        stats=_stats("9 9 13 10 17", 10, 20),
        gm_notes=_("Watches from the crane. The crew has never seen his face."),
    )
    builder.character(
        _("Sergeant Tello"),
        ["sword", "ancient-metal"],
        kind=NPC,
        reveal=Character.Reveal.FULL,
        stats=_stats("13 15 14 13 10", 14, 26),
        notes=_("Served under Íñigo, and now guards the quay. They have a duel pending."),
    )
    bandit = builder.character(
        _("Bandit"),
        ["spear", "ancient-soft"],
        kind=TEMPLATE,
        stats=_stats("13 14 13 10 9", 10, 18) | {"breaking_point": "half_down"},
    )
    brawler = builder.character(
        _("Dock brawler"), ["cosh"], kind=TEMPLATE, stats=_stats("10 9 7 10 7", 8, 10)
    )
    guard = builder.character(
        _("Colony guard"),
        ["blaster-rifle", "space-combat"],
        kind=TEMPLATE,
        stats=_stats("11 11 10 11 10", 10, 20),
    )

    crew, party = _("The crew"), enlist(inigo, nuria, bruno, side=0)
    brawl = builder.encounter(
        _("Brawl at the Salt Lamp"),
        (crew, _("Dockers")),
        party,
        enlist(brawler, side=1, copies=2),
        Begin(),
    )
    brawl = builder.play(builder.play_on(brawl, 30), Close())
    spoils.fill_3d6(brawl, gm, player, [inigo, nuria, bruno])
    between_fights.play_3d6(builder, player, [inigo, nuria, bruno])
    builder.encounter(
        _("The customs house"),
        (crew, _("The garrison")),
        party,
        enlist(guard, side=1, copies=2),
        enlist(sniper, side=1, hidden=True),
        notes=_("Look at the forecast before running this one."),
    )
    depot = builder.encounter(
        _("Firefight at the salt depot"),
        (crew, _("Raiders")),
        party,
        Recruit(("soldier", "grenadier"), party_side=0),
        notes=_("The soldier keeps to cover, and the grenadier opens with a grenade."),
    )
    sacks = Place(_("Salt sacks"), Point(13, 4), 4, 3, cover=Cover.GOOD)
    wagon = Place(_("The wagon"), Point(-12, -4), 5, 3, cover=Cover.PARTIAL)
    builder.lay_out(depot, 24, [sacks, wagon], sacks.centre)
    ambush = builder.encounter(
        _("Ambush on the quay"),
        (crew, _("Raiders")),
        party,
        together(enlist(zarza, bandit, side=1, copies=4), enlist(sniper, side=1, hidden=True)),
    )
    crane = Place(_("The crane"), Point(8, -9), 4, 4, Shape.CIRCLE, Cover.PARTIAL, high=True)
    crates = Place(_("Crates"), Point(-8, 6), 4, 2, cover=Cover.GOOD)
    ambush = builder.lay_out(ambush, 8, [crane, crates], crane.centre)
    builder.play_on(builder.play(ambush, Begin()), 3)
    journal.write_3d6(builder.campaign, gm, player)
