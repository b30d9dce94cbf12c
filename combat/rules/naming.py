"""Give every fighter a name of their own, and number the copies of a template."""

from collections import Counter
from collections.abc import Container
from itertools import count
from typing import Any

from msgspec.structs import replace

from combat.rules.scene import Phase, Role, Scene
from combat.rules.seam import find, with_fighters


def name_in_role(name: str, role: Role) -> str:
    """Return what the character of that name is called in this role."""
    return role.name or (f"{name} {role.number}" if role.number and not role.alone else name)


def comparable(name: str) -> str:
    return " ".join(name.casefold().split())


def with_distinct_names(scene: Scene[Any]) -> Scene[Any]:
    """Rename whoever has the name of an earlier fighter.

    Those with a `provisional` name go last, and the copies among them take the numbers after the
    rest, so that players find no gap. A number that players have seen in play is never dropped.
    """
    is_prepared = scene.phase is Phase.PREPARED
    unseen = {role.id for role in scene.roles if is_prepared or role.alone or role.provisional}
    return _with_lone_copies(_numbered(_with_lone_copies(scene, ())), unseen)


def _with_lone_copies(scene: Scene[Any], ids: Container[int]) -> Scene[Any]:
    """Drop the number of each of these who is the only copy, and give any other copy its own."""
    copies = Counter(role.character for role in scene.roles)
    final = Counter(role.character for role in scene.roles if not role.provisional)
    for role in [each for each in scene.roles if each.number == 1 and not each.name]:
        fighter = find(scene.state, role.id)
        stem = fighter.name if role.alone else fighter.name.removesuffix(" 1")
        rivals = [e for e in scene.roles if role.provisional or not e.provisional]
        taken = {comparable(find(scene.state, e.id).name) for e in rivals if e.id != role.id}
        is_only = (copies if role.provisional else final)[role.character] == 1
        role = replace(role, alone=role.id in ids and is_only and comparable(stem) not in taken)
        state = with_fighters(scene.state, replace(fighter, name=name_in_role(stem, role)))
        scene = replace(scene.with_role(role), state=state)
    return scene


def _numbered(scene: Scene[Any]) -> Scene[Any]:
    fighters = {fighter.id: fighter for fighter in scene.state.fighters}
    taken: set[str] = set()
    last: dict[str, int] = {}
    for role in scene.roles:
        if not role.provisional:
            last[role.character] = max(last.get(role.character, 0), role.number)
    roles = {}
    for old in sorted(scene.roles, key=lambda role: role.provisional):
        role, name = old, fighters[old.id].name
        if role.provisional or comparable(name) in taken:
            role, name = _first_free(role, name, last.get(role.character, 0), taken)
            last[role.character] = max(last.get(role.character, 0), role.number)
            fighters[role.id] = replace(fighters[role.id], name=name)
        taken.add(comparable(name))
        roles[role.id] = role
    return replace(
        scene,
        roles=tuple([roles[role.id] for role in scene.roles]),
        state=with_fighters(scene.state, *fighters.values()),
    )


def with_final_name(scene: Scene[Any], role: Role) -> Scene[Any]:
    """Make a provisional name final. A copy takes the next number that players would expect."""
    if not role.provisional:
        return scene
    final = [each for each in scene.roles if not each.provisional]
    waiting = [each for each in scene.roles if each.provisional and each.id != role.id]
    named = with_distinct_names(replace(scene, roles=(*final, role, *waiting)))
    roles = [named.role(each.id) for each in scene.roles]
    lone = {role.id, *(each.id for each in roles if each.alone)}
    named = replace(named, roles=tuple(roles))
    return _with_lone_copies(named.with_role(replace(named.role(role.id), provisional=False)), lone)


def with_name_withdrawn(scene: Scene[Any], role: Role) -> Scene[Any]:
    """Make a name provisional before anyone has seen it. Later copies move up to close the gap."""
    later = [
        each
        for each in scene.roles
        if each.character == role.character and each.number > role.number and not each.provisional
    ]
    for each in (role, *later):
        scene = scene.with_role(replace(each, provisional=True))
    for each in later:
        scene = with_final_name(scene, scene.role(each.id))
    return with_distinct_names(scene)


def _first_free(role: Role, name: str, last: int, taken: set[str]) -> tuple[Role, str]:
    if role.number and not role.name:
        stem = name.removesuffix(f" {role.number}")
        number = next(n for n in count(last + 1) if comparable(f"{stem} {n}") not in taken)
        return replace(role, number=number), f"{stem} {number}"
    if role.number and role.provisional:
        role = replace(role, number=last + 1)
    if comparable(name) not in taken:
        return role, name
    number = next(n for n in count(2) if comparable(f"{name} ({n})") not in taken)
    return replace(role, name=f"{name} ({number})"), f"{name} ({number})"
