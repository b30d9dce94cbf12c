"""The tables and equipment that a new Megazoria campaign starts with, in its language."""

from typing import Any

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from combat.campaign.systems import Additions
from combat.models import Item, PoolArmour, PoolWeapon, Shield
from combat.rules.pool import STOCK, Tables, stock
from combat.rules.pool.sheet import Missile
from combat.rules.pool.tables import FURTHER_CONDITIONS, Skill
from combat.rules.pool.words import SHOOT, THROW

# Each with the characteristic that it is usually rolled with. They are not among the rules' own
# stock, which is what stored tables default to.
EVERYDAY_SKILLS = {
    "climbing": (_("Climbing"), "agility"),
    "healing": (_("Healing"), "dexterity"),
    "perception": (_("Perception"), "reflexes"),
    "persuasion": (_("Persuasion"), "charisma"),
    "riding": (_("Riding"), "agility"),
    "stealth": (_("Stealth"), "agility"),
}

NAMES = [
    *(name for name, _characteristic in EVERYDAY_SKILLS.values()),
    *(_("Agility"), _("Strength"), _("Dexterity"), _("Reflexes"), _("Endurance")),
    *(_("Will"), _("Charisma")),
    *(_("Fight"), _("Wrestling"), _("Boxing"), _("Staff"), _("Sword"), _("Axe")),
    *(_("Mace"), _("Spear"), _("Knife")),
    *(_("Greatsword"), _("Great axe"), _("Spiked mace")),
    *(_("Leather cuirass"), _("Mail shirt"), _("Scale coat"), _("Laminar cuirass")),
    *(_("Plate harness"), _("Helmet"), _("Greaves")),
    *(_("Buckler"), _("Round shield"), _("Great shield")),
    *(_("Natural weapons"), _("Bite"), _("Claws"), _("Horns"), _("Coils"), _("Hide")),
    *(_("Shoot"), _("Throw"), _("Bow"), _("Crossbow"), _("Sling"), _("Javelin"), _("Harpoon")),
    *(_("Simple bow"), _("Composite bow")),
    *(_("Four-legged"), _("Serpent"), _("Winged")),
    *(_("hind legs"), _("belly"), _("flank"), _("forelegs"), _("neck"), _("head")),
    *(_("tail"), _("coils"), _("legs"), _("wings"), _("trunk")),
    *(_("Stunned"), _("Prone"), _("Blinded"), _("Held"), _("Bleeding"), _("Poisoned")),
    *(_("Burning"), _("Frightened"), _("Envenomed"), _("Fevered"), _("Venomous bite")),
]

# House figures, against a starting purse of 100. What is part of a body has no price.
PRICES = {
    "staff": 1, "knife": 3, "spear": 8, "axe": 12, "spiked_mace": 15, "great_axe": 24,
    "sword": 25, "greatsword": 45, "sling": 1, "javelin": 4, "harpoon": 6,
    "simple_bow": 12, "crossbow": 35, "composite_bow": 50,
    "greaves": 10, "helmet": 12, "leather_cuirass": 15, "mail_shirt": 45,
    "scale_coat": 90, "laminar_cuirass": 160, "plate_harness": 600,
    "buckler": 4, "round_shield": 8, "great_shield": 16,
}  # fmt: skip

_SHOTS_AND_BEASTS = Additions(
    items=[weapon.key for weapon in (*stock.MISSILE_WEAPONS, *stock.NATURAL_WEAPONS)],
    rows={
        "skills": [
            *(stock.NATURAL, SHOOT, THROW, "bow", "crossbow", "sling", "javelin", "harpoon"),
            *EVERYDAY_SKILLS,
        ]
    },
)
_VENOM = Additions(
    [stock.VENOMOUS_BITE.key], {"conditions": [row.key for row in FURTHER_CONDITIONS]}
)
ADDITIONS = (_SHOTS_AND_BEASTS, _VENOM)


def stock_tables() -> Tables:
    everyday = (
        Skill(key, row[0], speciality=False, unarmed=False) for key, row in EVERYDAY_SKILLS.items()
    )
    conditions = (*STOCK.conditions, *FURTHER_CONDITIONS)
    english = replace(STOCK, skills=(*STOCK.skills, *everyday), conditions=conditions)
    named = {
        table: tuple(replace(row, name=gettext(row.name)) for row in getattr(english, table))
        for table in ("characteristics", "skills", "bodies", "body_zones", "conditions")
    }
    return replace(STOCK, **named)


def stock_items() -> list[Item]:
    natural = (*stock.NATURAL_WEAPONS, stock.VENOMOUS_BITE)
    weapons = [
        PoolWeapon(
            **_named(weapon.name),
            specialities=list(weapon.specialities),
            nearest=weapon.nearest.value,
            farthest=weapon.farthest.value,
            two_handed=weapon.two_handed,
            faces=msgspec.to_builtins(list(weapon.faces)),
            grip=weapon.grip,
            sturdiness=weapon.sturdiness,
            condition=weapon.condition,
            **_shot(weapon.missile),
        )
        for weapon in (*stock.WEAPONS, *stock.MISSILE_WEAPONS, *natural)
    ]
    armours = [
        PoolArmour(
            **_named(armour.name),
            design=armour.design.value,
            puncture=armour.puncture,
            slash=armour.slash,
            blunt=armour.blunt,
            **dict.fromkeys(armour.covers, True),
        )
        for armour in stock.ARMOURS
    ]
    shields = [
        Shield(**_named(shield.name), block=shield.block, absorption=shield.absorption)
        for shield in stock.SHIELDS
    ]
    return [*weapons, *armours, *shields]


def _named(name: str) -> dict[str, Any]:
    key = stock.key_of(name)
    return {"key": key, "name": gettext(name), "price": PRICES.get(key)}


def _shot(missile: Missile | None) -> dict[str, Any]:
    if missile is None:
        return {}
    return {
        "shot_skill": missile.skill,
        "shot_speciality": missile.speciality,
        "near": missile.near,
        "middle": missile.middle,
        "far": missile.far,
        "shot_kind": missile.kind.value,
        "shot_potency": missile.potency,
        "reload": missile.reload or None,
    }
