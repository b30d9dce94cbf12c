"""The tables and equipment that a new Megazoria campaign starts with, in its language."""

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from combat.models import Item, PoolArmour, PoolWeapon, Shield
from combat.rules.pool import STOCK, Tables, stock

NAMES = [
    *(_("Agility"), _("Strength"), _("Dexterity"), _("Reflexes"), _("Endurance")),
    *(_("Will"), _("Charisma")),
    *(_("Fight"), _("Wrestling"), _("Boxing"), _("Staff"), _("Sword"), _("Axe")),
    *(_("Mace"), _("Spear"), _("Knife")),
    *(_("Greatsword"), _("Great axe"), _("Spiked mace")),
    *(_("Leather cuirass"), _("Mail shirt"), _("Scale coat"), _("Laminar cuirass")),
    *(_("Plate harness"), _("Helmet"), _("Greaves")),
    *(_("Buckler"), _("Round shield"), _("Great shield")),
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
