from combat.models.encounters import Encounter, Entry, Participant, SheetEntry, Snapshot
from combat.models.equipment import Carried, Item
from combat.models.pool import PoolArmour, PoolWeapon, Shield
from combat.models.tables import GameTable
from combat.models.three_d6 import Armour, MeleeWeapon, RangedWeapon

__all__ = [
    "Armour",
    "Carried",
    "Encounter",
    "Entry",
    "GameTable",
    "Item",
    "MeleeWeapon",
    "Participant",
    "PoolArmour",
    "PoolWeapon",
    "RangedWeapon",
    "SheetEntry",
    "Shield",
    "Snapshot",
]
