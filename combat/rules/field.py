"""The field: a plan in metres, with named places and a token for each fighter who stands on it.

A system's `State.field` is None in an encounter that has no field. The functions here take that
too, and return None for anything that the field can't tell, so that the typed value is used.
"""

from enum import StrEnum
from functools import cached_property
from math import hypot
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.cover import COVERS, Cover
from combat.rules.scene import MAX_FIGHTERS
from combat.rules.steps import Value

# No point is farther than this from the centre, along either axis.
MAX_COORDINATE = 5000
MAX_PLACES = 30
MAX_PLACE_NAME = 80
MAX_SPEED = 100
WALKING_SPEED = 6
# Melee needs the two within this many metres.
REACH = 3

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[float, Meta(ge=0.1, le=2 * MAX_COORDINATE)]
Speed = Annotated[int, Meta(ge=0, le=MAX_SPEED)]


class Point(Value, frozen=True, array_like=True):
    """Metres east and south of the field's centre."""

    x: Coordinate
    y: Coordinate

    def metres_to(self, other: "Point") -> float:
        """The straight line to another point, to the nearest 0.1 m."""
        metres = hypot(other.x - self.x, other.y - self.y)
        tenths = round(metres * 10)
        # Rounding to decimals is slow, and gives another answer only next to a half.
        return tenths / 10 if abs(metres * 10 - tenths) < 0.499 else round(metres, 1)

    def towards(self, other: "Point", metres: float) -> "Point":
        """The point that lies so many metres towards another, or away from it if negative."""
        gap = hypot(other.x - self.x, other.y - self.y)
        east, south = ((other.x - self.x) / gap, (other.y - self.y) / gap) if gap else (1, 0)
        return point(self.x + east * metres, self.y + south * metres)


def point(x: float, y: float) -> Point:
    """The nearest point that a field can hold: within its bounds, and to the centimetre."""
    if max(abs(x), abs(y)) > MAX_COORDINATE:
        x, y = (min(max(each, -MAX_COORDINATE), MAX_COORDINATE) for each in (x, y))
    return Point(round(x, 2) + 0.0, round(y, 2) + 0.0)


class Shape(StrEnum):
    CIRCLE = "circle"
    RECTANGLE = "rectangle"


class Look(StrEnum):
    """How a place is drawn. The rules take no notice of it."""

    PLAIN = "plain"
    ROCKS = "rocks"
    TREES = "trees"
    WATER = "water"
    ROAD = "road"
    WALL = "wall"
    BUILDING = "building"


class Place(Value, frozen=True):
    """A named area. A circle's diameter is its `width`.

    Players never see a `secret` one, and it counts for nothing until they do.
    """

    name: Annotated[str, Meta(min_length=1, max_length=MAX_PLACE_NAME)]
    centre: Point
    width: Length
    height: Length
    shape: Shape = Shape.RECTANGLE
    cover: Cover = Cover.NONE
    high: bool = False
    secret: bool = False
    look: Look = Look.PLAIN

    def contains(self, spot: Point) -> bool:
        east, south = abs(spot.x - self.centre.x), abs(spot.y - self.centre.y)
        if self.shape is Shape.CIRCLE:
            return round(hypot(east, south), 2) <= self.width / 2
        return round(east, 2) <= self.width / 2 and round(south, 2) <= self.height / 2


class Token(Value, frozen=True):
    """Where a fighter stands. If they moved in round `round`, `start` is where they began it."""

    fighter: int
    at: Point
    start: Point | None = None
    round: int = 0

    def began(self, round: int) -> Point:
        """Where they stood as this round began. A round's move is measured from there."""
        return self.start if self.start and self.round == round else self.at

    def walked(self, round: int) -> float:
        return self.start.metres_to(self.at) if self.start and self.round == round else 0.0

    def carried_to(self, spot: Point) -> "Token":
        """Return the token on another spot, having walked as far this round as it had."""
        east, south = spot.x - self.at.x, spot.y - self.at.y
        start = self.start and point(self.start.x + east, self.start.y + south)
        return Token(self.fighter, spot, start, self.round)

    def walking_to(self, spot: Point, round: int) -> "Token":
        return Token(self.fighter, spot, self.began(round), round)


class Backdrop(Value, frozen=True):
    """An uploaded picture, by its key, centred on the field. Its size is in metres."""

    picture: Annotated[str, Meta(pattern="^[0-9a-f]{12}$")]
    width: Length
    height: Length


class Field(Value, frozen=True, dict=True, gc=True):
    """The plan of a fight, in metres: its places, its tokens and its picture.

    `apart` is the distance between the lines on which the sides enter.
    """

    apart: Length = 10.0
    places: Annotated[tuple[Place, ...], Meta(max_length=MAX_PLACES)] = ()
    tokens: Annotated[tuple[Token, ...], Meta(max_length=MAX_FIGHTERS)] = ()
    backdrop: Backdrop | None = None

    # Saves a tenth of an action.
    @cached_property
    def by_fighter(self) -> dict[int, Token]:
        return {token.fighter: token for token in self.tokens}

    @property
    def known_places(self) -> tuple[Place, ...]:
        return tuple([place for place in self.places if not place.secret])

    def with_tokens(self, *changed: Token) -> "Field":
        tokens = self.by_fighter | {token.fighter: token for token in changed}
        return replace(self, tokens=tuple(tokens.values()))

    def without_token(self, fighter: int) -> "Field":
        return replace(self, tokens=tuple(each for each in self.tokens if each.fighter != fighter))

    def cover_at(self, spot: Point, source: Point) -> Cover:
        """The best cover among the places that hold `spot` and don't hold `source`."""
        covers = [
            place.cover
            for place in self.known_places
            if place.contains(spot) and not place.contains(source)
        ]
        return max(covers, key=COVERS.index) if covers else Cover.NONE

    def is_high(self, spot: Point) -> bool:
        return any(place.high and place.contains(spot) for place in self.known_places)


def position(field: Field | None, fighter: int) -> Point | None:
    token = field.by_fighter.get(fighter) if field else None
    return token.at if token else None


def metres_between(field: Field | None, one: int, other: int) -> float | None:
    tokens = field.by_fighter if field else {}
    return tokens[one].at.metres_to(tokens[other].at) if one in tokens and other in tokens else None


def out_of_reach(field: Field | None, one: int, other: int) -> bool:
    """Whether both stand on the field, too far apart for melee."""
    return (metres_between(field, one, other) or 0) > REACH


def cover_against(field: Field | None, target: int, shooter: int) -> Cover | None:
    if not (field and target in (tokens := field.by_fighter) and shooter in tokens):
        return None
    return field.cover_at(tokens[target].at, tokens[shooter].at) if field.places else Cover.NONE


def elevation(field: Field | None, fighter: int, foe: int) -> int:
    """Return 1 if only the fighter is on high ground, -1 if only the foe is, and otherwise 0."""
    if not (field and field.places):
        return 0
    here, there = position(field, fighter), position(field, foe)
    return field.is_high(here) - field.is_high(there) if here and there else 0


def within(field: Field, centre: Point, radius: float) -> list[int]:
    """The fighters whose tokens are at most `radius` metres from a point."""
    return [token.fighter for token in field.tokens if centre.metres_to(token.at) <= radius]
