"""How a Megazoria fighter's condition is drawn."""

from collections import Counter
from typing import Any

from django.utils.translation import ngettext

from combat.rules.pool import Health, Sheet, Tables, blows, harm
from combat.rules.pool.state import Fighter
from combat.rules.pool.words import Kind, Zone

# Seen from the front, in a box of 60 by 120.
OUTLINES = {
    Zone.HEAD: "M30 2c5.5 0 8 4 8 9s-3.5 9-8 9-8-4-8-9 2.5-9 8-9z",
    Zone.NECK: "M26 22h8l1.5 4h-11z",
    Zone.TRUNK: "M20 28h20q3 0 3 3l-3 20H20l-3-20q0-3 3-3z",
    Zone.WEAPON_ARM: "M14.5 29l2 12-3 10-4 17q-1 3-4 2t-2-4l3-17 3-15q1-4 5-5z",
    Zone.OFF_ARM: "M45.5 29l-2 12 3 10 4 17q1 3 4 2t2-4l-3-17-3-15q-1-4-5-5z",
    Zone.BELLY: "M20 53h20l2 12-12 4-12-4z",
    Zone.LEAD_LEG: "M18 67.5l11 3.5-2 21-2 22q0 4-4 4h-7q0-3 4-6l-1-20z",
    Zone.REAR_LEG: "M42 67.5 31 71l2 21 2 22q0 4 4 4h7q0-3-4-6l1-20z",
}


def zones_of(sheet: Sheet, health: Health) -> list[dict[str, Any]]:
    """Each zone's outline, with its wounds, the worst first, and the armour over it."""
    found = []
    for zone, outline in OUTLINES.items():
        layers = blows.layers_over(sheet, zone)
        wounds = [wound.severity for wound in health.wounds if wound.zone is zone]
        found.append(
            {
                "key": zone.value,
                "outline": outline,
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
        "wounds": Counter(fighter.health.wounds).most_common(),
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
