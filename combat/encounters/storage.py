"""Scenes and events as stored JSON.

A scene is stored without its tables and sheets. Each of those is stored once per encounter as a
`Snapshot`, and referred to by a digest of its content.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from characters.models.formats import FORMAT, digest_of
from combat.campaign.systems import System
from combat.encounters.formats import StoredKind, upgraded
from combat.lib.caches import familiar
from combat.models import Entry, Snapshot
from combat.rules.scene import Scene
from combat.rules.steps import Event

# A digest names its content, so these never go stale. Each system reads that content its own way.
# They save a tenth of an Undo.
_snapshots: LRUCache[tuple[str, str], Any] = LRUCache(4096)
_lock = Lock()


# Saves a fifth of an action among 100 fighters.
@lru_cache(maxsize=4096)
def _digested(value: Any) -> tuple[str, Any]:
    """A digest, and the value that it was taken from, which is the one to store under it.

    Equal values can differ as JSON: a field that equals its default isn't always left out.
    """
    return digest_of(msgspec.to_builtins(value), FORMAT), value


def digest(value: Any) -> str:
    """The digest of one of the rules' values, such as a sheet."""
    return _digested(value)[0]


def dump_scene(scene: Scene[Any]) -> Any:
    fighters = [replace(each, sheet=digest(each.sheet)) for each in scene.state.fighters]
    state = replace(scene.state, fighters=fighters)
    return msgspec.to_builtins(replace(scene, tables=digest(scene.tables), state=state))


def digests_in(data: Any) -> set[str]:
    """The snapshots that a stored scene refers to."""
    return {data["tables"], *(each["sheet"] for each in data["state"].get("fighters", ()))}


def snapshots_of(encounter_id: int, scene: Scene[Any], digests: Iterable[str]) -> list[Snapshot]:
    """Unsaved rows for those of the scene's tables and sheets that have these digests."""
    parts = {digest(each.sheet): (StoredKind.SHEET, each.sheet) for each in scene.state.fighters}
    parts[digest(scene.tables)] = StoredKind.TABLES, scene.tables
    return [
        Snapshot(
            encounter_id=encounter_id,
            digest=key,
            kind=parts[key][0],
            format=FORMAT,
            data=msgspec.to_builtins(_digested(parts[key][1])[1]),
        )
        for key in digests
    ]


def load_scene(entry: Entry, system: System) -> Scene[Any]:
    def snapshots(digests: set[str]) -> dict[str, Any]:
        with _lock:
            parts = {key: _snapshots.get((system.key, key)) for key in digests}
        if missing := [key for key, part in parts.items() if part is None]:
            for row in Snapshot.objects.filter(encounter=entry.encounter_id, digest__in=missing):
                part = read_snapshot(row.data, row.kind, row.format, system)
                parts[row.digest] = part = familiar(part)
                # Shared between campaigns, so only when the name is true to the content.
                if digest_of(row.data, row.format) == row.digest:
                    with _lock:
                        _snapshots[system.key, row.digest] = part
        return parts

    return read_scene(entry.scene, entry.format, system, snapshots)


def read_scene(
    data: Any, format: int, system: System, snapshots: Callable[[set[str]], dict[str, Any]]
) -> Scene[Any]:
    """Turn stored JSON into a scene.

    `snapshots` finds the tables and sheets that have some digests.
    """
    data = upgraded(data, StoredKind.SCENE, format, system.key)
    parts = snapshots(digests_in(data))
    fighters = [
        each | {"sheet": parts[each["sheet"]]} for each in data["state"].get("fighters", ())
    ]
    whole = data | {
        "tables": parts[data["tables"]],
        "state": data["state"] | {"fighters": fighters},
    }
    return msgspec.convert(whole, Scene[system.rules.State])  # type: ignore[name-defined]


def read_snapshot(data: Any, kind: str, format: int, system: System) -> Any:
    shape = {StoredKind.SHEET: system.rules.Sheet, StoredKind.TABLES: system.rules.Tables}[
        StoredKind(kind)
    ]
    return msgspec.convert(upgraded(data, StoredKind(kind), format, system.key), shape)


def read_events(data: Any, format: int, system: System) -> tuple[Event, ...]:
    return msgspec.convert(upgraded(data, StoredKind.EVENTS, format, system.key), tuple[Event, ...])
