"""What a place looks like: SVG paths in metres, about the place's centre."""

from collections.abc import Iterator
from math import cos, sin, sqrt, tau
from random import Random

from combat.rules.field import Look, Place, Point, Shape

# A place has at most this many trees, rocks or ripples. In a large one, each is larger.
MOST = 40


def paths(place: Place) -> list[tuple[str, str]]:
    """Return the class and the `d` of each path, from the lowest up."""
    chance = Random(place.name)
    match place.look:
        case Look.TREES:
            crowns = list(_scattered(place, 2.6, chance))
            return [
                ("crown", "".join(_ring(x, y, r * 0.62, 11, 0.1, chance) for x, y, r in crowns)),
                ("lit", "".join(_lit(x, y, r, 9, chance) for x, y, r in crowns)),
            ]
        case Look.ROCKS:
            rocks = list(_scattered(place, 1.6, chance))
            return [
                ("rock", "".join(_ring(x, y, r * 0.55, 6, 0.2, chance) for x, y, r in rocks)),
                ("lit", "".join(_lit(x, y, r * 0.8, 5, chance) for x, y, r in rocks)),
            ]
        case Look.WATER:
            ripples = (
                f"M{x - r / 4:.2f} {y:.2f}q{r / 8:.2f} {-r / 10:.2f} {r / 4:.2f} 0t{r / 4:.2f} 0"
                for x, y, r in _scattered(place, 2, chance)
            )
            return [("ripple", "".join(ripples))]
        case Look.WALL | Look.BUILDING if place.shape is Shape.RECTANGLE:
            draw = _joints if place.look is Look.WALL else _roof
            return [("joint", draw(place.width / 2, place.height / 2))]
    return []


def _scattered(place: Place, usual: float, chance: Random) -> Iterator[tuple[float, float, float]]:
    """Yield the centre and the width of each of the things that fill a place."""
    width, height = place.width, place.width if place.shape is Shape.CIRCLE else place.height
    size = max(min(usual, width, height), sqrt(width * height / MOST), max(width, height) / MOST)
    columns, rows = max(round(width / size), 1), max(round(height / size), 1)
    for column in range(columns):
        for row in range(rows):
            x = (column + chance.uniform(0.3, 0.7)) * width / columns - width / 2
            y = (row + chance.uniform(0.3, 0.7)) * height / rows - height / 2
            if place.contains(Point(place.centre.x + x, place.centre.y + y)):
                yield x, y, min(size, width, height) * chance.uniform(0.75, 1.1)


def _ring(x: float, y: float, radius: float, corners: int, rough: float, chance: Random) -> str:
    turn = chance.random()
    reaches = [(radius * chance.uniform(1 - rough, 1 + rough), n + turn) for n in range(corners)]
    points = (
        f"{x + reach * cos(tau * n / corners):.2f} {y + reach * sin(tau * n / corners):.2f}"
        for reach, n in reaches
    )
    return f"M{' '.join(points)}z"


def _lit(x: float, y: float, size: float, corners: int, chance: Random) -> str:
    """The side of a tree or a rock that the light falls on."""
    return _ring(x - size / 10, y - size / 10, size * 0.33, corners, 0.15, chance)


def _joints(right: float, down: float) -> str:
    """The joints between a wall's stones, across its shorter side."""
    length = max(right, down)
    count = min(round(2 * length), MOST)
    joints = [length * (2 * n / count - 1) for n in range(1, count)]
    if right >= down:
        return "".join(f"M{at:.2f} {-down:g}V{down:g}" for at in joints)
    return "".join(f"M{-right:g} {at:.2f}H{right:g}" for at in joints)


def _roof(right: float, down: float) -> str:
    """A ridge along the longer side, and a hip from it to each corner."""
    x, y = max(right - down, 0), max(down - right, 0)
    hips = (f"M{i * right:g} {j * down:g}L{i * x:g} {j * y:g}" for i in (-1, 1) for j in (-1, 1))
    return f"M{-x:g} {-y:g}L{x:g} {y:g}{''.join(hips)}"
