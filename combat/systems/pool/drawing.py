"""How a Megazoria fighter's condition is drawn."""

from collections import Counter
from typing import Any

from django.utils.translation import ngettext

from combat.rules.pool import Health, Sheet, Tables, blows, harm
from combat.rules.pool.sheet import Wound
from combat.rules.pool.state import Fighter
from combat.rules.pool.words import Kind
from combat.systems.pool import figures


def zones_of(sheet: Sheet, health: Health, tables: Tables) -> list[dict[str, Any]]:
    """Each zone's outline, with its wounds, the worst first, and the armour over it.

    A wound in a zone that the body no longer has is listed too, with no outline.
    """
    found, outlines = [], figures.outlines(tables.chart(sheet.body).zones)
    for zone in dict.fromkeys([*outlines, *(wound.zone for wound in health.wounds)]):
        layers = blows.layers_over(sheet, zone)
        wounds = [wound.severity for wound in health.wounds if wound.zone == zone]
        found.append(
            {
                "name": tables.name_of_zone(zone),
                "outline": outlines.get(zone),
                "wounds": sorted(wounds, key=lambda severity: -severity.rank),
                "layers": layers,
                "absorbs": "/".join(str(sum(each.absorbs(k) for each in layers)) for k in Kind),
            }
        )
    return found


def condition_of(fighter: Fighter, tables: Tables) -> dict[str, Any]:
    points = harm.wound_points(fighter.health, tables)
    return {
        "points": points,
        "out_at": harm.out_at(fighter.sheet, tables),
        "spent_at": harm.spent_at(fighter.sheet, tables),
        "dice_for_wounds": harm.dice_lost_to_wounds(points, tables),
        "dice_for_fatigue": harm.dice_lost_to_fatigue(fighter.fatigue, fighter.sheet, tables),
        "wounds": Counter(Wound(w.zone, w.severity) for w in fighter.health.wounds).most_common(),
    }


def kit_of(fighter: Fighter, tables: Tables) -> dict[str, Any]:
    return {
        "weapon": fighter.weapon(tables).named,
        "shield": harm.shield_in_use(fighter, tables),
        "lame": harm.is_lame(fighter, tables),
    }


def successes(count: int) -> str:
    wording = ngettext("%(successes)s success", "%(successes)s successes", count)
    return wording % {"successes": count}
