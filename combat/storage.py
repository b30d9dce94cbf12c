"""Scenes and events as stored JSON.

A scene is stored without its tables and sheets. Each of those is stored once per encounter as a
`Snapshot`, and referred to by a digest of its content.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.caching import BoundedCache
from combat.models import Entry, Snapshot
from combat.rules.scene import Scene
from combat.rules.seam import Rules
from combat.rules.steps import Event

FORMAT = 1

# A digest names its content, so these never go stale. Each system reads that content its own way.
_thawed: BoundedCache[tuple[Rules, str], Any] = BoundedCache(4096)


class UnknownFormat(ValueError):
    """The data was written by a newer release."""


def digest_of(data: Any) -> str:
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=4096)
def digest(frozen: Any) -> str:
    return digest_of(msgspec.to_builtins(frozen))


def frozen_parts(scene: Scene[Any]) -> dict[str, Any]:
    parts = (scene.tables, *(fighter.sheet for fighter in scene.state.fighters))
    return {digest(part): part for part in parts}


def dump_scene(scene: Scene[Any]) -> Any:
    fighters = [replace(each, sheet=digest(each.sheet)) for each in scene.state.fighters]
    state = replace(scene.state, fighters=fighters)
    return msgspec.to_builtins(replace(scene, tables=digest(scene.tables), state=state))


def digests_in(data: Any) -> set[str]:
    return {data["tables"], *(each["sheet"] for each in data["state"].get("fighters", ()))}


def store_snapshots(encounter_id: int, scene: Scene[Any], digests: Iterable[str]) -> None:
    parts = frozen_parts(scene)
    snapshots = [
        Snapshot(
            encounter_id=encounter_id,
            digest=key,
            format=FORMAT,
            data=msgspec.to_builtins(parts[key]),
        )
        for key in digests
    ]
    Snapshot.objects.bulk_create(snapshots, ignore_conflicts=True)


def load_scene(entry: Entry, rules: Rules) -> Scene[Any]:
    require_known(entry.format)
    parts = {key: _thawed.get((rules, key)) for key in digests_in(entry.scene)}
    if missing := [key for key, part in parts.items() if part is None]:
        for row in Snapshot.objects.filter(encounter=entry.encounter_id, digest__in=missing):
            require_known(row.format)
            kind = rules.Tables if row.digest == entry.scene["tables"] else rules.Sheet
            parts[row.digest] = part = msgspec.convert(row.data, kind)
            # Shared between campaigns, so only when the name is true to the content.
            if digest(part) == row.digest:
                _thawed[rules, row.digest] = part
    return assemble_scene(entry.scene, parts, rules)


def assemble_scene(data: Any, parts: Mapping[str, Any], rules: Rules) -> Scene[Any]:
    fighters = [
        each | {"sheet": parts[each["sheet"]]} for each in data["state"].get("fighters", ())
    ]
    whole = data | {
        "tables": parts[data["tables"]],
        "state": data["state"] | {"fighters": fighters},
    }
    return msgspec.convert(whole, Scene[rules.State])  # type: ignore[name-defined]


def load_events(data: Any, format: int) -> tuple[Event, ...]:
    require_known(format)
    return msgspec.convert(data, tuple[Event, ...])


def decode_events(text: str | bytes, format: int) -> tuple[Event, ...]:
    require_known(format)
    return msgspec.json.decode(text, type=tuple[Event, ...])


def require_known(format: int) -> None:
    if format != FORMAT:
        raise UnknownFormat(format)
