"""Weapons, armour and fights that the 3d6 tests share."""

from msgspec.structs import replace

from combat.rules import three_d6
from combat.rules.dice import Dice
from combat.rules.seam import Entrant
from combat.rules.three_d6 import STOCK, Health, State
from combat.rules.three_d6.sheet import Armour, Melee, Protection, Ranged, Sheet
from combat.rules.three_d6.tables import DamageType, Kind, Size

KNIFE = Melee("knife", "Knife", Size.SMALL, (Kind.PIERCING, Kind.CUTTING))
SWORD = Melee("sword", "Sword", Size.ONE_HANDED, (Kind.CUTTING, Kind.PIERCING))
MAUL = Melee("maul", "Maul", Size.TWO_HANDED, (Kind.BLUNT,))
PISTOL = Ranged("pistol", "Pistol", 5, 3)
BLASTER = Ranged("blaster", "Blaster rifle", 4, 8, DamageType.ENERGY)
CANNON = Ranged("cannon", "Cannon", 15, 10, needs_crew=True)
GRENADE = Ranged("grenade", "Grenade", 6, 6, radius=4, thrown=True)
GAS = Ranged("gas", "Gas", 0, 0, radius=5, thrown=True, condition="poisoned")


def armour(physical, energy=0, mental=0):
    return Armour("Armour", Protection(physical, energy, mental))


def armed(*weapons, **scores):
    return Sheet(weapons=weapons, wielded=weapons[0].key, **scores)


def with_options(tables=STOCK, **options):
    return replace(tables, options=replace(tables.options, **options))


def prepared(*sides):
    """A fight that has not begun. Each side is a list of sheets; ids and sides count from 1."""
    sheets = [(side, sheet) for side, sheets in enumerate(sides, 1) for sheet in sheets]
    entrants = [
        Entrant(n, f"Fighter {n}", side, sheet, Health())
        for n, (side, sheet) in enumerate(sheets, 1)
    ]
    return State(tuple(three_d6.enter(entrant, STOCK) for entrant in entrants))


def begun(*sides):
    """The first round, with the fighters acting in the order given."""
    fighters = prepared(*sides).fighters
    return State(tuple(replace(each, initiative=30 - each.id) for each in fighters), round=1)


def changed(state, fighter_id, **fields):
    fighters = (
        replace(each, **fields) if each.id == fighter_id else each for each in state.fighters
    )
    return replace(state, fighters=tuple(fighters))


def play(state, action, tables=STOCK, **totals):
    """Apply an action with each roll's total given by name."""
    typed = {name: str(total) for name, total in totals.items()}
    return three_d6.apply(state, action, tables, Dice.scripted([], typed))


def headlines(outcome):
    return [event.headline.key for event in outcome.events]
