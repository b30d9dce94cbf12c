"""Megazoria's ready foes and heroes. All are house content."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from characters.text import folded, free_name
from combat.campaign.ready import Ready, ReadyCast
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import COMMON_CHARACTERISTICS
from combat.systems.pool.stock import stock_tables

_TIMID, _PACK = {"breaking_point": "badly_wounded"}, {"breaking_point": "half_down"}
_SKIRMISH = {"tactic": "skirmish"}


def _stats(scores: str, **skills: int) -> dict[str, Any]:
    """Build a ready character's statistics.

    `scores` are agility, strength, dexterity, reflexes, endurance, will and charisma.
    """
    rated = dict(zip(COMMON_CHARACTERISTICS, map(int, scores.split()), strict=True))
    return stats_of(rated, skills)


def stats_of(rated: Mapping[str, int], skills: Mapping[str, int]) -> dict[str, Any]:
    """Return the `stats` of someone who fights with the best of their bodily characteristics."""
    best = max(("strength", "agility", "dexterity"), key=lambda key: rated.get(key, 0))
    return {"characteristics": rated, "skills": skills, "characteristic": best, "tactic": "deadly"}


def _beast(body: str, hide: int, size: int, speed: int, attacks: int = 1) -> dict[str, Any]:
    return {"body": body, "hide": hide, "size": size, "speed": speed, "attacks": attacks}


def _heroes() -> dict[str, Ready]:
    return {
        "knight": Ready(
            "Oria",
            _("A knight without a lord, with sword, shield and mail."),
            _stats("3 4 4 3 4 3 4", fight=3, sword=4, persuasion=3, riding=3),
            ["sword", "round_shield", "mail_shirt", "helmet"],
            ["knife"],
            is_hero=True,
        ),
        "woodcutter": Ready(
            "Beltrán",
            _("A woodcutter with a great axe."),
            _stats("3 5 3 3 5 3 2", fight=4, axe=3, wrestling=3, climbing=3, perception=2),
            ["great_axe", "scale_coat"],
            is_hero=True,
        ),
        "hunter": Ready(
            "Sancha",
            _("A hunter who shoots from cover."),
            _stats("4 3 5 4 3 3 3", fight=3, shoot=3, bow=4, sword=3, stealth=3, perception=4)
            | _SKIRMISH,
            ["composite_bow", "leather_cuirass"],
            ["sword"],
            is_hero=True,
        ),
        "surgeon": Ready(
            "Lope",
            _("An army surgeon with a spear."),
            _stats("4 3 4 4 3 4 3", fight=3, spear=3, healing=4, persuasion=2),
            ["spear", "leather_cuirass", "helmet"],
            ["knife"],
            is_hero=True,
        ),
    }


def _people() -> dict[str, Ready]:
    return {
        "peasant": Ready(
            _("Angry peasant"),
            _("Brave only in a crowd."),
            _stats("2 3 2 2 3 2 2", fight=1) | _PACK | {"tactic": "plain"},
            ["staff"],
        ),
        "cutpurse": Ready(
            _("Cutpurse"),
            _("Quick with a knife, and quick to run."),
            _stats("4 2 4 4 2 2 3", fight=2, knife=2, stealth=4) | _TIMID,
            ["knife"],
        ),
        "outlaw": Ready(
            _("Outlaw"),
            _("An axe and a leather coat."),
            _stats("3 3 3 3 3 2 2", fight=3, axe=2, stealth=2) | _PACK,
            ["axe", "leather_cuirass"],
        ),
        "archer": Ready(
            _("Archer"),
            _("Keeps to cover, and shoots."),
            _stats("3 3 3 3 3 3 2", fight=2, shoot=2, bow=3, perception=3) | _PACK | _SKIRMISH,
            ["simple_bow", "leather_cuirass"],
            ["knife"],
        ),
        "crossbowman": Ready(
            _("Crossbowman"),
            _("Slow to reload, but pierces armour."),
            _stats("3 3 3 3 3 3 2", fight=3, shoot=2, crossbow=3) | _SKIRMISH,
            ["crossbow", "mail_shirt"],
            ["sword"],
        ),
        "watchman": Ready(
            _("Watchman"),
            _("Would rather make an arrest."),
            _stats("3 3 3 3 3 3 3", fight=3, staff=3, perception=3) | {"tactic": "subdue"},
            ["staff", "leather_cuirass", "helmet"],
        ),
        "mercenary": Ready(
            _("Mercenary"),
            _("A veteran in good armour."),
            _stats("3 4 3 3 4 3 2", fight=4, sword=3) | _TIMID,
            ["sword", "round_shield", "mail_shirt", "helmet"],
        ),
        "champion": Ready(
            _("Mounted champion"),
            _("In plate, and on horseback."),
            _stats("3 5 4 4 5 4 4", fight=5, mace=4, sword=4, riding=4) | {"mounted": True},
            ["spiked_mace", "great_shield", "plate_harness"],
        ),
    }


def _beasts() -> dict[str, Ready]:
    legs = "four_legged"
    return {
        "rat": Ready(
            _("Giant rat"),
            _("Small, and never alone."),
            _stats("3 1 1 3 1 1 1", fight=1, natural=1) | _beast(legs, 0, -1, 8) | _PACK,
            ["bite"],
        ),
        "viper": Ready(
            _("Giant viper"),
            _("One bite can kill, slowly."),
            _stats("5 2 1 5 2 2 1", fight=3, natural=3, stealth=4) | _beast("serpent", 0, -1, 6),
            ["venomous_bite"],
        ),
        "wolf": Ready(
            _("Wolf"),
            _("Fast, and hunts in a pack."),
            _stats("4 3 1 4 3 2 1", fight=2, natural=2, perception=4)
            | _beast(legs, 0, 0, 12)
            | _PACK,
            ["bite"],
        ),
        "boar": Ready(
            _("Wild boar"),
            _("Thick-skinned, and never backs down."),
            _stats("2 4 1 3 4 4 1", fight=2, natural=2) | _beast(legs, 1, 0, 10),
            ["horns"],
        ),
        "bear": Ready(
            _("Bear"),
            _("Mauls two at once."),
            _stats("2 6 1 3 5 3 1", fight=3, natural=2) | _beast(legs, 1, 1, 9, 2) | _TIMID,
            ["claws"],
            ["bite"],
        ),
        "eagle": Ready(
            _("Giant eagle"),
            _("Swoops in from afar."),
            _stats("5 3 1 5 3 3 1", fight=2, natural=2) | _beast("winged", 0, 0, 20) | _TIMID,
            ["claws"],
        ),
        "serpent": Ready(
            _("Giant serpent"),
            _("Too much for one hero, but not for four."),
            _stats("4 6 1 4 6 3 1", fight=3, natural=3) | _beast("serpent", 1, 1, 6),
            ["bite"],
            ["coils"],
        ),
        "wyvern": Ready(
            _("Wyvern"),
            _("A match for a whole party."),
            _stats("4 7 1 4 7 5 1", fight=4, natural=3) | _beast("winged", 2, 2, 16, 2),
            ["claws"],
            ["bite"],
        ),
    }


class PoolCast(ReadyCast):
    def characters(self) -> dict[str, Ready]:
        return _heroes() | _people() | _beasts()

    def tables_for(self, stats: Mapping[str, Any], tables: Tables) -> Tables:
        """Return the tables with any skills that these statistics need.

        A skill whose name the campaign already uses for another row gets a number.
        """
        rows = list(tables.skills)
        for row in stock_tables().skills:
            if row.key in stats.get("skills", ()) and tables.skill(row.key) is None:
                taken = {folded(each.name) for each in rows}
                rows.append(replace(row, name=free_name(row.name, taken)))
        return replace(tables, skills=tuple(rows))
