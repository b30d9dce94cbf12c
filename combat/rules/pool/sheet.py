"""A Megazoria character as the rules see it."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from combat.rules.dice import SIDES
from combat.rules.field import WALKING_SPEED, Speed
from combat.rules.pool.tables import Amount, Pips, Positive, Tables, check_covers, check_reach
from combat.rules.pool.words import (
    COMMON_CHARACTERISTICS,
    STRENGTH,
    Design,
    Distance,
    Kind,
    Severity,
    Zone,
)
from combat.rules.steps import Named, Term, Value

MAX_LEVEL = 30
MAX_LAYERS = 10
MAX_WOUNDS = 100
ORDINARY = 3
UNARMED = "unarmed"


class Rating(Value, frozen=True):
    """A character's level in one characteristic or skill."""

    key: str
    level: Annotated[int, Meta(ge=0, le=MAX_LEVEL)]


class Face(Value, frozen=True):
    """A part of a weapon, such as its edge or point. It strikes on a d6 of `up_to` or less."""

    up_to: Pips
    kind: Kind
    potency: Amount


class Weapon(Value, frozen=True):
    """A weapon. It needs a `grip` to be taken or dropped, and `sturdiness` to be broken."""

    key: str
    name: str
    specialities: tuple[str, ...]
    nearest: Distance
    farthest: Distance
    faces: tuple[Face, ...]
    two_handed: bool = False
    grip: Positive | None = None
    sturdiness: Positive | None = None

    def __post_init__(self) -> None:
        check_reach(self.nearest, self.farthest)
        check_covers([face.up_to for face in self.faces], SIDES)

    @property
    def named(self) -> Named | Term:
        return Term("bare_hands") if self.key == UNARMED else Named(self.name)

    def steps_to_reach(self, distance: Distance) -> int:
        """Return the change in distance that would suit this weapon. Negative is closer."""
        return min(max(distance.rank, self.nearest.rank), self.farthest.rank) - distance.rank


def bare_hands(tables: Tables) -> Weapon:
    rule = tables.unarmed
    suited = tuple([skill.key for skill in tables.skills if skill.unarmed])
    face = Face(SIDES, rule.kind, rule.potency)
    return Weapon(UNARMED, "", suited, rule.nearest, rule.farthest, (face,))


class Armour(Value, frozen=True):
    name: str
    design: Design
    covers: tuple[Zone, ...]
    puncture: Amount
    slash: Amount
    blunt: Amount

    def absorbs(self, kind: Kind) -> int:
        amount: int = getattr(self, kind)
        return amount


class Shield(Value, frozen=True):
    name: str
    block: Pips
    absorption: Amount


class Sheet(Value, frozen=True, dict=True, gc=True):
    """A character's statistics and equipment. `armour` lists the outermost layer first.

    `characteristic`, `skill` and `wielded` are how they usually fight. With no `skill`, they use
    their best one for the weapon.
    """

    characteristics: tuple[Rating, ...] = ()
    skills: tuple[Rating, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    shield: Shield | None = None
    armour: Annotated[tuple[Armour, ...], Meta(max_length=MAX_LAYERS)] = ()
    characteristic: str = STRENGTH
    skill: str = ""
    wielded: str = UNARMED
    mounted: bool = False
    speed: Speed = WALKING_SPEED

    def score(self, characteristic: str) -> int:
        """Return the score in a characteristic, or 0 for an optional one that they lack."""
        return self._scores.get(characteristic, 0)

    def level(self, skill: str) -> int:
        return self._levels.get(skill, 0)

    def weapon(self, key: str) -> Weapon | None:
        return self._weapons.get(key)

    @cached_property
    def _scores(self) -> dict[str, int]:
        rated = {rating.key: rating.level for rating in self.characteristics}
        return rated | {key: max(rated.get(key, ORDINARY), 1) for key in COMMON_CHARACTERISTICS}

    @cached_property
    def _levels(self) -> dict[str, int]:
        return {rating.key: rating.level for rating in self.skills}

    @cached_property
    def _weapons(self) -> dict[str, Weapon]:
        return {weapon.key: weapon for weapon in self.weapons}


class Wound(Value, frozen=True):
    zone: Zone
    severity: Severity


class Health(Value, frozen=True):
    wounds: Annotated[tuple[Wound, ...], Meta(max_length=MAX_WOUNDS)] = ()
