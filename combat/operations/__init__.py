"""The only code that writes an encounter."""

from combat.operations.history import MAX_ENTRIES, Stale, chance, play, prepare, redo, undo
from combat.operations.housekeeping import describe, discard

__all__ = [
    "MAX_ENTRIES",
    "Stale",
    "chance",
    "describe",
    "discard",
    "play",
    "prepare",
    "redo",
    "undo",
]
