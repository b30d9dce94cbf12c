"""The tables and equipment that a new Megazoria campaign starts with, in its language."""

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as N_
from msgspec.structs import replace

from combat.models import Item, PoolArmour, PoolWeapon, Shield
from combat.rules.pool import STOCK, Tables, stock

NAMES = [
    *(N_("Agility"), N_("Strength"), N_("Dexterity"), N_("Reflexes"), N_("Endurance")),
    *(N_("Will"), N_("Charisma")),
    *(N_("Fight"), N_("Wrestling"), N_("Boxing"), N_("Staff"), N_("Sword"), N_("Axe")),
    *(N_("Mace"), N_("Spear"), N_("Knife")),
    *(N_("Greatsword"), N_("Great axe"), N_("Spiked mace")),
    *(N_("Leather cuirass"), N_("Mail shirt"), N_("Scale coat"), N_("Laminar cuirass")),
    *(N_("Plate harness"), N_("Helmet"), N_("Greaves")),
    *(N_("Buckler"), N_("Round shield"), N_("Great shield")),
]


def stock_tables() -> Tables:
    return replace(
        STOCK,
        characteristics=tuple(
            replace(row, name=gettext(row.name)) for row in STOCK.characteristics
        ),
        skills=tuple(replace(row, name=gettext(row.name)) for row in STOCK.skills),
    )


def stock_items() -> list[Item]:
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
        )
        for weapon in stock.WEAPONS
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


def _named(name: str) -> dict[str, str]:
    return {"key": stock.key_of(name), "name": gettext(name)}
