"""The one reader of stored JSON, for the database and for archives.

Every stored value has a kind and a format number. A field that is added with a default needs no
new format. For any other change, raise `FORMAT` and add to `UPGRADES` a function that turns the
old JSON into the new.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from characters.models.formats import FORMAT


class StoredKind(StrEnum):
    # What was asked for, what was told, and the state that it left: an `Entry`.
    ACTION = "action"
    EVENTS = "events"
    SCENE = "scene"
    # A fighter's sheet, with its equipment, as it entered an encounter.
    SHEET = "sheet"
    # All of a campaign's or an encounter's game tables, by key.
    TABLES = "tables"
    STATS = "stats"
    HEALTH = "health"
    # The fields that an item has because of its kind, by name.
    ITEM = "item"
    # What a check outside a fight tests.
    TRIAL = "trial"


# Takes a value and the key of its rule system, and returns the value in the next format.
Upgrade = Callable[[Any, str], Any]

# By the format that they upgrade from. A kind that isn't listed didn't change in that format.
UPGRADES: dict[int, dict[StoredKind, Upgrade]] = {}


class UnknownFormat(ValueError):
    """The data was written by a newer release."""


def upgraded(data: Any, kind: StoredKind, format: int, system: str) -> Any:
    """Return `data`, which was stored in `format`, as this release would have stored it."""
    if not 1 <= format <= FORMAT:
        raise UnknownFormat(format)
    for older in range(format, FORMAT):
        if upgrade := UPGRADES[older].get(kind):
            data = upgrade(data, system)
    return data
