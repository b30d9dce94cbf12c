from combat.models.aftermath import KeptCopy, Recap
from combat.models.checks import CheckRoll, GroupCheck, PlainRoll
from combat.models.days import Interval
from combat.models.encounters import Encounter, Entry, Participant, SheetEntry, Snapshot
from combat.models.equipment import Carried, Item
from combat.models.ledger import Holding, LedgerEntry, LedgerRow, RaiseRequest
from combat.models.pool import PoolArmour, PoolWeapon, Shield
from combat.models.tables import GameTable
from combat.models.three_d6 import Armour, MeleeWeapon, RangedWeapon

__all__ = [
    "Armour",
    "Carried",
    "CheckRoll",
    "Encounter",
    "Entry",
    "GameTable",
    "GroupCheck",
    "Holding",
    "Interval",
    "Item",
    "KeptCopy",
    "LedgerEntry",
    "LedgerRow",
    "MeleeWeapon",
    "Participant",
    "PlainRoll",
    "PoolArmour",
    "PoolWeapon",
    "RaiseRequest",
    "RangedWeapon",
    "Recap",
    "SheetEntry",
    "Shield",
    "Snapshot",
]
