"""A Megazoria character as the rules see it."""

from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from combat.rules.dice import SIDES
from combat.rules.field import WALKING_SPEED, Speed
from combat.rules.pool.tables import (
    MAX_AMOUNT,
    Amount,
    Condition,
    Pips,
    Positive,
    Tables,
    ZoneKey,
    check_covers,
    check_reach,
)
from combat.rules.pool.words import (
    COMMON_CHARACTERISTICS,
    ENDURANCE,
    HUMAN,
    STRENGTH,
    THROW,
    Design,
    Distance,
    Kind,
    RangeBand,
    Severity,
    Zone,
    zone_key,
)
from combat.rules.recovery import WHOLE
from combat.rules.scene import MAX_CONDITIONS
from combat.rules.steps import Named, Term, Unplayable, Value
from combat.rules.tactics import BreakingPoint, Tactic

MAX_LEVEL = 30
MAX_LAYERS = 10
MAX_WOUNDS = 100
ORDINARY = 3
UNARMED = "unarmed"
HIDE = "Hide"
SMALLEST, LARGEST = -1, 4
MAX_ATTACKS = 6
MAX_RANGE = 10_000
MAX_RELOAD = 10
MAX_AMMUNITION = 999
QUIVER = 20
Size = Annotated[int, Meta(ge=SMALLEST, le=LARGEST)]
Attacks = Annotated[int, Meta(ge=1, le=MAX_ATTACKS)]
Ammunition = Annotated[int, Meta(ge=0, le=MAX_AMMUNITION)]
Conditions = Annotated[tuple[Condition, ...], Meta(max_length=MAX_CONDITIONS)]
Bound = Annotated[int, Meta(ge=1, le=MAX_RANGE)]


class Rating(Value, frozen=True):
    """A character's level in one characteristic or skill."""

    key: str
    level: Annotated[int, Meta(ge=0, le=MAX_LEVEL)]


class Face(Value, frozen=True):
    """A part of a weapon, such as its edge or point. It strikes on a d6 of `up_to` or less."""

    up_to: Pips
    kind: Kind
    potency: Amount


class Missile(Value, frozen=True):
    """How a weapon is shot or thrown. `skill` is Shoot or Throw, and the bounds are in metres."""

    skill: str
    speciality: str
    near: Bound
    middle: Bound
    far: Bound
    kind: Kind
    potency: Amount
    reload: Annotated[int, Meta(ge=0, le=MAX_RELOAD)] = 0

    def __post_init__(self) -> None:
        if not self.near <= self.middle <= self.far:
            raise Unplayable("reach.backwards")

    @property
    def thrown(self) -> bool:
        return self.skill == THROW

    def band(self, metres: float) -> RangeBand | None:
        """Return the range band, or None past the far bound."""
        if metres <= self.middle:
            return RangeBand.NEAR if metres <= self.near else RangeBand.MIDDLE
        return RangeBand.FAR if metres <= self.far else None


class Weapon(Value, frozen=True):
    """A weapon. It needs a `grip` to be taken or dropped, and `sturdiness` to be broken.

    `condition` is the key of the condition that it puts on whoever it wounds.
    """

    key: str
    name: str
    specialities: tuple[str, ...]
    nearest: Distance
    farthest: Distance
    faces: tuple[Face, ...]
    two_handed: bool = False
    grip: Positive | None = None
    sturdiness: Positive | None = None
    missile: Missile | None = None
    condition: str = ""

    def __post_init__(self) -> None:
        check_reach(self.nearest, self.farthest)
        check_covers([face.up_to for face in self.faces], SIDES)

    @property
    def named(self) -> Named | Term:
        return Term("bare_hands") if self.key == UNARMED else Named(self.name)

    @property
    def is_launcher(self) -> bool:
        """Whether it is shot, like a bow, and so is put away for melee."""
        return self.missile is not None and not self.missile.thrown

    def steps_to_reach(self, distance: Distance) -> int:
        """Return the change in distance that would suit this weapon. Negative is closer."""
        rank = distance.rank
        return min(max(rank, self.nearest.rank), self.farthest.rank) - rank


# With `exchange._usable` and `spends._injuries`, it saves a fifteenth of a forecast.
@lru_cache(maxsize=32)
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
    # Which of the campaign's items it is. No rule reads it, and older fights lack it.
    key: str = ""

    def absorbs(self, kind: Kind) -> int:
        amount: int = getattr(self, kind)
        return amount

    def protects(self, zone: str) -> bool:
        """Whether it covers this zone.

        On another body, it covers the zones with a human's key, or all if it covers all.
        """
        return zone.rpartition(".")[2] in self.covers or len(self.covers) == len(Zone)


class Shield(Value, frozen=True):
    name: str
    block: Pips
    absorption: Amount
    key: str = ""


class Sheet(Value, frozen=True, dict=True, gc=True):
    """A character's statistics and equipment. `armour` lists the outermost layer first.

    `characteristic`, `skill` and `wielded` are how they usually fight. With no `skill`, they use
    their best one for the weapon. `body` is a key of the campaign's bodies, and `ammunition` the
    arrows and stones that they bring to a fight.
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
    body: str = HUMAN
    hide: Amount = 0
    size: Size = 0
    attacks: Attacks = 1
    ammunition: Ammunition = QUIVER
    tactic: Tactic = Tactic.PLAIN
    breaking_point: BreakingPoint = BreakingPoint.NEVER

    def score(self, characteristic: str) -> int:
        """Return the score in a characteristic, or 0 for an optional one that they lack."""
        return self._scores.get(characteristic, 0)

    def level(self, skill: str) -> int:
        return self._levels.get(skill, 0)

    def weapon(self, key: str) -> Weapon | None:
        return self._weapons.get(key)

    @property
    def layers(self) -> tuple[Armour, ...]:
        """Return the armour that they wear, and under it their hide."""
        if not self.hide:
            return self.armour
        return *self.armour, Armour(
            HIDE, Design.SOLID, tuple(Zone), self.hide, self.hide, self.hide
        )

    # These four look-ups save a fifth of a forecast between them.
    @cached_property
    def endurance(self) -> int:
        return self.score(ENDURANCE)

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
    """A wound in one zone. `mended` is its rest so far at this grade, in hundredths of a day.

    A mortal wound that is `stable` no longer leaves its bearer dying.
    """

    zone: ZoneKey
    severity: Severity
    mended: Annotated[int, Meta(ge=0, le=MAX_AMOUNT * WHOLE)] = 0
    stable: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "zone", zone_key(self.zone))


class Health(Value, frozen=True):
    wounds: Annotated[tuple[Wound, ...], Meta(max_length=MAX_WOUNDS)] = ()
    conditions: Conditions = ()
