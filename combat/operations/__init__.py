"""The only code that writes an encounter."""

from combat.encounters.fight import Fight
from combat.operations.history import MAX_ENTRIES, Stale, chance, play, prepare, redo, undo
from combat.operations.housekeeping import describe, discard
from combat.rules.orders import Enlist
from combat.rules.playing import Auto
from combat.rules.staging import Begin, Close
from combat.rules.steps import IllegalAction

__all__ = [
    "MAX_ENTRIES",
    "Auto",
    "Begin",
    "Close",
    "Enlist",
    "Fight",
    "IllegalAction",
    "Stale",
    "chance",
    "describe",
    "discard",
    "play",
    "prepare",
    "redo",
    "undo",
]
