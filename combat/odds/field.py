"""The field's geometry on arrays, for many fights at once. It follows `combat.rules.moving`.

A spot is a complex number: its real part is metres east, and its imaginary part metres south.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from combat.odds.arrays import Flags, Floats, Ints
from combat.rules.cover import COVERS, Cover
from combat.rules.field import MAX_COORDINATE, REACH, Field, Place, Point, Shape
from combat.rules.moving import ARMS_LENGTH

Spots: TypeAlias = NDArray[np.complex128]

# Arrays hold a degree of cover as its index in `COVERS`.
TOTAL = COVERS.index(Cover.TOTAL)


def spot(point: Point) -> complex:
    return complex(point.x, point.y)


def metres(here: Spots, there: Spots) -> Floats:
    return np.abs(there - here).round(1)


def towards(here: Spots, there: Spots, length: Floats) -> Spots:
    gap = np.abs(there - here)
    heading = np.divide(there - here, gap, out=np.ones(gap.shape, complex), where=gap > 0)
    end = (here + heading * length).round(2)
    bounds = -MAX_COORDINATE, MAX_COORDINATE
    return np.asarray(end.real.clip(*bounds) + 1j * end.imag.clip(*bounds))


def cover_at(field: Field, spots: Spots, sources: Spots) -> Ints:
    best = np.zeros(spots.shape, int)
    for place in field.known_places:
        if place.cover is not Cover.NONE:
            shelters = _contains(place, spots) & ~_contains(place, sources)
            best = np.maximum(best, shelters * COVERS.index(place.cover))
    return best


def is_high(field: Field, spots: Spots) -> Flags:
    high = np.zeros(spots.shape, bool)
    for place in field.known_places:
        if place.high:
            high |= _contains(place, spots)
    return high


def turns_away(length: Floats, speed: Floats) -> Floats:
    return np.asarray(np.ceil((length - speed - REACH).clip(0) / np.maximum(2 * speed, 1)))


def approach(began: Spots, here: Spots, goal: Spots, speed: Floats) -> Spots:
    """Where fighters end up who walk into reach of a foe, or run if a walk isn't enough."""
    gap = metres(began, goal)
    most = np.where(gap - speed <= REACH, speed, 2 * speed)
    length = np.floor(np.minimum(most, gap - ARMS_LENGTH) * 100) / 100
    return np.where(metres(here, goal) <= REACH, here, towards(began, goal, length.clip(0)))


def skirmish_spot(field: Field, here: Spots, nearest: Spots, speed: Floats) -> Spots:
    """Where shooters walk: to the best cover from the nearest foe, or else away from them."""
    centres = (np.full_like(here, spot(place.centre)) for place in field.known_places)
    walks = (towards(here, each, np.minimum(speed, metres(here, each))) for each in centres)
    spots = np.array([here, *walks])
    covers = cover_at(field, spots, nearest)
    covers[covers == TOTAL] = 0
    away = np.where(metres(here, nearest) <= speed + REACH, towards(here, nearest, -speed), here)
    return np.where(covers.any(axis=0), spots[covers.argmax(axis=0), np.arange(len(here))], away)


def _contains(place: Place, spots: Spots) -> Flags:
    offset = spots - spot(place.centre)
    if place.shape is Shape.CIRCLE:
        return np.asarray(np.abs(offset).round(2) <= place.width / 2)
    east, south = np.abs(offset.real).round(2), np.abs(offset.imag).round(2)
    return np.asarray((east <= place.width / 2) & (south <= place.height / 2))
