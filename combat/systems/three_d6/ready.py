"""The ready foes and heroes for 3d6. All are house content."""

from typing import Any

from django.utils.translation import gettext as _

from combat.campaign.ready import Ready, ReadyCast
from combat.rules.three_d6.sheet import Characteristic
from combat.rules.three_d6.tables import HERO_SKILLS

_TIMID, _PACK = {"breaking_point": "badly_wounded"}, {"breaking_point": "half_down"}
_SKIRMISH = {"tactic": "skirmish"}
_WILFUL = {"physical": 2, "energy": 2, "mental": 4}


def _stats(scores: str, life: int, stun: int, **levels: int) -> dict[str, Any]:
    """Build a ready character's statistics.

    `scores` are physique, strength, agility, endurance and intuition.
    """
    skills = [
        {"name": _(row.name), "level": levels[row.key]}
        | {"characteristic": row.characteristic, "social": row.social}
        for row in HERO_SKILLS
        if row.key in levels
    ]
    rated = {each.value: int(n) for each, n in zip(Characteristic, scores.split(), strict=True)}
    return rated | {"life": life, "stun": stun, "skills": skills, "tactic": "deadly"}


def _beast(hide: int, speed: int) -> dict[str, Any]:
    return {"natural": {"physical": hide, "energy": hide}, "speed": speed}


def _heroes() -> dict[str, Ready]:
    return {
        "officer": Ready(
            "Oria",
            _("A boarding officer with a sword and a pistol."),
            _stats("13 15 15 12 11", 16, 28, persuasion=3, climbing=2),
            ["sword", "kevlar"],
            ["handgun-.3x"],
            is_hero=True,
        ),
        "mechanic": Ready(
            "Beltrán",
            _("A mechanic with a maul."),
            _stats("18 18 12 15 9", 18, 32, mechanics=4, climbing=3),
            ["maul", "ceramic"],
            ["shotgun-.1x"],
            is_hero=True,
        ),
        "scout": Ready(
            "Sancha",
            _("A scout who shoots from cover."),
            _stats("10 10 15 11 15", 14, 24, stealth=4, perception=4) | _SKIRMISH,
            ["laser-rifle", "kevlar"],
            ["knife"],
            is_hero=True,
        ),
        "medic": Ready(
            "Lope",
            _("A pilot and medic, with a pistol and a stun grenade."),
            _stats("10 11 13 12 15", 14, 24, healing=4, piloting=4),
            ["handgun-.3x", "kevlar"],
            ["stun-grenade"],
            is_hero=True,
        ),
    }


def _people() -> dict[str, Ready]:
    return {
        "rioter": Ready(
            _("Rioter"),
            _("Brave only in a crowd."),
            _stats("10 10 9 10 8", 8, 16) | _PACK | {"tactic": "plain"},
            ["cosh"],
        ),
        "cutpurse": Ready(
            _("Cutpurse"),
            _("Quick with a knife, and quick to run."),
            _stats("9 10 15 9 12", 9, 18, stealth=4) | _TIMID,
            ["knife"],
        ),
        "outlaw": Ready(
            _("Outlaw"),
            _("An axe and a leather coat."),
            _stats("13 14 12 11 9", 11, 20) | _PACK,
            ["axe", "ancient-soft"],
        ),
        "watchman": Ready(
            _("Watchman"),
            _("Would rather make an arrest."),
            _stats("13 14 13 12 11", 12, 24, perception=3) | {"tactic": "subdue"},
            ["mace", "kevlar"],
        ),
        "gunman": Ready(
            _("Gunman"),
            _("A pistol, and no armour."),
            _stats("10 10 11 10 11", 10, 20) | _TIMID,
            ["handgun-.3x"],
        ),
        "soldier": Ready(
            _("Soldier"),
            _("Keeps to cover, and shoots."),
            _stats("12 12 12 12 11", 12, 22) | _PACK | _SKIRMISH,
            ["assault-5,x", "ceramic"],
            ["knife"],
        ),
        "grenadier": Ready(
            _("Grenadier"),
            _("Opens with a grenade."),
            _stats("12 13 11 12 11", 12, 22) | _PACK,
            ["fragmentation-grenade", "kevlar"],
            ["shotgun-.2x"],
        ),
        "sniper": Ready(
            _("Sniper"),
            _("Dangerous at any range."),
            _stats("9 9 14 10 17", 10, 20, stealth=4, perception=4) | _TIMID | _SKIRMISH,
            ["precision-5,x"],
        ),
        "duellist": Ready(
            _("Duellist"),
            _("Hard to touch with a blade."),
            _stats("11 15 19 12 13", 13, 24, persuasion=2),
            ["rapier", "ancient-soft"],
        ),
        "trooper": Ready(
            _("Shock trooper"),
            _("A veteran in good armour."),
            _stats("14 14 13 14 13", 14, 28),
            ["blaster-rifle", "modern-assault"],
        ),
        "psychic": Ready(
            _("Psychic"),
            _("Strikes at the mind, wherever you shelter."),
            _stats("8 8 10 10 16", 9, 18, perception=3) | _TIMID | {"natural": _WILFUL},
            ["mind-blast"],
            ["terror"],
        ),
        "wraith": Ready(
            _("Wraith"),
            _("Fills those who come near with dread."),
            _stats("8 8 14 12 16", 12, 26, stealth=4) | {"natural": _WILFUL},
            ["terror"],
            ["mind-blast"],
        ),
        "robot": Ready(
            _("War robot"),
            _("A match for a whole party."),
            _stats("24 22 10 24 14", 45, 120),
            ["laser-machine-gun", "modern-reinforced"],
        ),
    }


def _beasts() -> dict[str, Ready]:
    """Return the ready beasts. Most fight unarmed, so their harm comes from their physique."""
    return {
        "rat": Ready(
            _("Giant rat"),
            _("Small, and never alone."),
            _stats("10 12 14 8 8", 4, 8) | _beast(0, 8) | _PACK,
        ),
        "viper": Ready(
            _("Giant viper"),
            _("One bite can kill, slowly."),
            _stats("10 12 18 8 12", 6, 12, stealth=4) | _beast(1, 6),
            ["venomous-bite"],
        ),
        "wolf": Ready(
            _("Wolf"),
            _("Fast, and hunts in a pack."),
            _stats("20 16 16 12 14", 9, 18, perception=4) | _beast(2, 12) | _PACK,
        ),
        "bear": Ready(
            _("Bear"),
            _("Thick-skinned, and very strong."),
            _stats("42 26 10 20 10", 26, 45) | _beast(4, 9) | _TIMID,
        ),
        "serpent": Ready(
            _("Giant serpent"),
            _("Too much for one hero, but not for four."),
            _stats("44 26 14 20 10", 40, 70) | _beast(4, 6),
        ),
    }


class ThreeD6Cast(ReadyCast):
    def characters(self) -> dict[str, Ready]:
        return _heroes() | _people() | _beasts()
