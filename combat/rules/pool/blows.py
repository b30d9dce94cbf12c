"""The arithmetic of a blow and of a disarm, given how the dice fell."""

from collections.abc import Callable, Sequence
from itertools import combinations

from combat.rules.pool.plans import Disarm
from combat.rules.pool.sheet import Armour, Face, Sheet, Weapon, Wound
from combat.rules.pool.tables import HIGHEST_PAIR, Tables
from combat.rules.pool.words import HUMAN, SEVERITIES, STRENGTH, Height, Kind, Severity


def face_at(faces: Sequence[Face], roll: int) -> Face:
    return next(face for face in faces if roll <= face.up_to)


def strength_bonus(sheet: Sheet, tables: Tables) -> int:
    return sheet.score(STRENGTH) // tables.harm.strength_divisor


def location_dice(precision: int, height: Height) -> int:
    return 2 + precision + (height is not Height.LEVEL)


def zone_at(total: int, tables: Tables, body: str = HUMAN) -> str:
    return tables.chart(body).by_total[total]


def aimed_at(zone: str, tables: Tables, body: str) -> str:
    """Return the zone that a hit aims at. On a body that lacks `zone`, it is the highest."""
    return zone if zone in tables.chart(body).zones else zone_at(HIGHEST_PAIR, tables, body)


def open_pairs(faces: Sequence[int], height: Height) -> dict[int, tuple[int, int]]:
    """Map each total that two of a location roll's dice can make to those dice's positions."""
    pairs = list(combinations(range(len(faces)), 2))
    if height is not Height.LEVEL:
        forced = faces.index(max(faces) if height is Height.ABOVE else min(faces))
        pairs = [pair for pair in pairs if forced in pair]
    return {faces[first] + faces[second]: (first, second) for first, second in pairs}


def preference(aim: str, tables: Tables, body: str) -> Callable[[int], tuple[int, int]]:
    """Return a key that sorts totals by how near they are to `aim`, the higher first on a tie."""
    zone = aimed_at(aim, tables, body)
    wanted = [total for total, struck in tables.chart(body).by_total.items() if struck == zone]
    return lambda total: (min([abs(total - each) for each in wanted], default=0), -total)


def kept_pair(
    faces: Sequence[int], aim: str, height: Height, tables: Tables, body: str = HUMAN
) -> tuple[int, ...]:
    """Return the positions of the two dice that decide a location roll."""
    if len(faces) == 2:
        return 0, 1
    offered = open_pairs(faces, height)
    return offered[min(offered, key=preference(aim, tables, body))]


def bypassed_on(layer: Armour, kind: Kind, tables: Tables) -> int | None:
    """Return the lowest roll that gets past this layer, or None if it always protects."""
    needed: int | None = getattr(getattr(tables.designs, layer.design), kind)
    return needed


def layers_over(sheet: Sheet, zone: str) -> list[Armour]:
    return [layer for layer in sheet.layers if layer.protects(zone)]


def less_size(total: int, size: int, tables: Tables) -> int:
    """Take a creature's size off a wound's total. What was a wound stays at least a light one."""
    return max(total - size, min(total, tables.wounds.light.starts_at))


def wound(left: int, zone: str, tables: Tables, size: int = 0) -> Wound | None:
    """Return the wound, if any, caused by the potency `left` after shield and armour."""
    if left <= 0:
        return None
    rule = tables.zone(zone)
    total = less_size(left + rule.modifier, size, tables)
    for severity in reversed(SEVERITIES):
        if total >= getattr(tables.wounds, severity).starts_at:
            spared = rule.limb and severity is Severity.MORTAL
            return Wound(zone, Severity.CRITICAL if spared else severity)
    return None


def resistance(weapon: Weapon, disarm: Disarm) -> int | None:
    """Return the number that d6 + improvements must reach, or None if the disarm can't work."""
    return weapon.sturdiness if disarm.breaking else weapon.grip
