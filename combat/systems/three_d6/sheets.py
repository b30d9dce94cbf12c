"""From a stored character to the rules' sheet, and from that to the sheet page."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from combat.campaign.systems import Gear
from combat.rules.three_d6 import derived
from combat.rules.three_d6.sheet import (
    UNARMED,
    Armour,
    Health,
    Sheet,
    Weapon,
    is_grenade,
)
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import DamageType, Tables

USES = {
    "physique": gettext_lazy("Blows hurt more"),
    "strength": gettext_lazy("Hit and throw"),
    "agility": gettext_lazy("Hit, dodge, act first"),
    "endurance": gettext_lazy("Keep going"),
    "intuition": gettext_lazy("Aim and notice"),
}


def freeze(stats: Mapping[str, Any], gear: Sequence[Gear], tables: Tables) -> Sheet:
    weapons = [each for each in gear if isinstance(each.item, Weapon)]
    return replace(
        msgspec.convert(stats, Sheet),
        weapons=tuple(each.item for each in weapons),
        wielded=next((each.item.key for each in weapons if each.equipped), UNARMED.key),
        armour=next((each.item for each in gear if isinstance(each.item, Armour)), Armour()),
    )


def gear(sheet: Sheet) -> list[Gear]:
    weapons = [Gear(each, each.key == sheet.wielded) for each in sheet.weapons]
    return [*weapons, Gear(sheet.armour, True)] if sheet.armour.name else weapons


def without_worn_keys(sheet: Sheet) -> Sheet:
    return replace(sheet, armour=replace(sheet.armour, key=""))


def remains(fighter: Fighter) -> dict[str, int]:
    grenades = filter(is_grenade, fighter.sheet.weapons)
    return {each.key: fighter.left_of(each) for each in grenades if fighter.fired_from(each)}


def healed(fighter: Fighter) -> Health:
    return Health(exploded=fighter.health.exploded)


def restocked(fighter: Fighter, key: str) -> Health:
    others = tuple(each for each in fighter.health.exploded if each[0] != key)
    return replace(fighter.health, exploded=others)


def health_word(fighter: Fighter, tables: Tables) -> str:
    if not fighter.life:
        return "dying"
    if not fighter.stun:
        return "unconscious"
    if fighter.is_badly_wounded(tables):
        return "badly_wounded"
    if fighter.health.life_lost:
        return "wounded"
    return "bruised" if fighter.health.stun_lost else "unhurt"


def combat_values(sheet: Sheet, tables: Tables) -> list[tuple[str, str, int]]:
    """VAC, VDC, VAD and VDD: the key of each, what it is for, and its value."""
    return [
        ("vac", _("melee attack"), derived.vac(sheet, tables)),
        ("vdc", _("melee defence"), derived.vdc(sheet, tables)),
        ("vad", _("ranged attack"), derived.vad(sheet, tables)),
        ("vdd", _("ranged defence"), derived.vdd(sheet, tables)),
    ]


def context(fighter: Fighter, tables: Tables) -> dict[str, Any]:
    sheet = fighter.sheet
    values = [
        (_("VAC, melee attack"), derived.vac, derived.explain_vac),
        (_("VDC, melee defence"), derived.vdc, derived.explain_vdc),
        (_("VAD, ranged attack"), derived.vad, derived.explain_vad),
        (_("VDD, ranged defence"), derived.vdd, derived.explain_vdd),
        (_("Encumbrance"), derived.encumbrance, derived.explain_encumbrance),
        (_("Social encumbrance"), derived.social_encumbrance, derived.explain_social_encumbrance),
    ]
    return {
        "characteristics": [(key, getattr(sheet, key), use) for key, use in USES.items()],
        "combat_values": combat_values(sheet, tables),
        "derived": [(name, of(sheet, tables), why(sheet, tables)) for name, of, why in values],
        "soak": [step for kind in DamageType for step in derived.explain_soak(sheet, kind)],
    }
