from combat.models.aftermath import KeptCopy, Recap
from combat.models.encounters import Encounter, Entry, Participant, SheetEntry, Snapshot
from combat.models.equipment import Carried, Item
from combat.models.ledger import Holding, LedgerEntry, LedgerRow, RaiseRequest
from combat.models.pool import PoolArmour, PoolWeapon, Shield
from combat.models.tables import GameTable
from combat.models.three_d6 import Armour, MeleeWeapon, RangedWeapon

__all__ = [
    "Armour",
    "Carried",
    "Encounter",
    "Entry",
    "GameTable",
    "Holding",
    "Item",
    "KeptCopy",
    "LedgerEntry",
    "LedgerRow",
    "MeleeWeapon",
    "Participant",
    "PoolArmour",
    "PoolWeapon",
    "RaiseRequest",
    "RangedWeapon",
    "Recap",
    "SheetEntry",
    "Shield",
    "Snapshot",
]
