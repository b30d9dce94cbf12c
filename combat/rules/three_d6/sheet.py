"""A 3d6 character as the rules see it."""

from enum import StrEnum
from typing import Annotated, TypeGuard

from msgspec import Meta

from combat.rules.bands import Amount
from combat.rules.field import WALKING_SPEED, Speed
from combat.rules.recovery import Share
from combat.rules.scene import MAX_CONDITIONS
from combat.rules.steps import Arg, Named, Term, Value
from combat.rules.tactics import BreakingPoint, Tactic
from combat.rules.three_d6.tables import Condition, DamageType, Kind, Size

MAX_SCORE = 200
MAX_TRACK = 1000
Score = Annotated[int, Meta(ge=0, le=MAX_SCORE)]
Track = Annotated[int, Meta(ge=1, le=MAX_TRACK)]
Conditions = Annotated[tuple[Condition, ...], Meta(max_length=MAX_CONDITIONS)]


class Characteristic(StrEnum):
    PHYSIQUE = "physique"
    STRENGTH = "strength"
    AGILITY = "agility"
    ENDURANCE = "endurance"
    INTUITION = "intuition"


class Protection(Value, frozen=True):
    physical: Amount = 0
    energy: Amount = 0
    mental: Amount = 0

    def against(self, damage_type: DamageType) -> int:
        amount: int = getattr(self, damage_type)
        return amount


class Armour(Value, frozen=True):
    name: str = ""
    protection: Protection = Protection()
    # Which of the campaign's items it is. No rule reads it, and older fights lack it.
    key: str = ""


class Melee(Value, frozen=True, tag="melee"):
    key: str
    name: str
    size: Size
    kinds: Annotated[tuple[Kind, ...], Meta(min_length=1)]
    # The key of the condition that it puts on whoever it hurts.
    condition: str = ""


class Ranged(Value, frozen=True, tag="ranged"):
    """A gun holds so many `shots`. Of a `thrown` weapon, that is how many are carried."""

    key: str
    name: str
    life: Amount
    stun: Amount
    damage_type: DamageType = DamageType.PHYSICAL
    needs_crew: bool = False
    shots: Track | None = None
    radius: Track | None = None
    thrown: bool = False
    condition: str = ""
    # The most metres at which it works, for one that has such a limit.
    reach: Track | None = None
    ignores_cover: bool = False


Weapon = Melee | Ranged
UNARMED = Melee("unarmed", "", Size.UNARMED, (Kind.BLUNT,))


def is_grenade(weapon: Weapon) -> TypeGuard[Ranged]:
    """Whether a weapon is used up by being thrown. Any other can be picked up again."""
    return isinstance(weapon, Ranged) and weapon.thrown and bool(weapon.radius)


def weapon_name(weapon: Weapon) -> Arg:
    return Named(weapon.name) if weapon.name else Term("bare_hands")


class Skill(Value, frozen=True):
    name: str
    level: Score
    characteristic: Characteristic
    social: bool = False


class Sheet(Value, frozen=True):
    """A character's statistics and equipment. The defaults are an ordinary person's."""

    physique: Score = 10
    strength: Score = 10
    agility: Score = 10
    endurance: Score = 10
    intuition: Score = 10
    life: Track = 10
    stun: Track = 20
    natural: Protection = Protection(2, 2, 0)
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    wielded: str = UNARMED.key
    armour: Armour = Armour()
    speed: Speed = WALKING_SPEED
    tactic: Tactic = Tactic.PLAIN
    breaking_point: BreakingPoint = BreakingPoint.NEVER

    def weapon(self, key: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.key == key:
                return weapon
        return UNARMED if key == UNARMED.key else None

    @property
    def unarmed(self) -> Term:
        """What their unarmed attack is called. One who owns no weapon may well have no hands."""
        return Term("bare_hands" if self.weapons else "no_weapon")


class Health(Value, frozen=True):
    """The life and stun lost. Storing the loss lets a maximum rise without causing a wound.

    `exploded` counts the grenades used up, by the weapon's key. Like a wound, it outlasts a fight.
    """

    life_lost: Amount = 0
    stun_lost: Amount = 0
    conditions: Conditions = ()
    # The hundredths of a point of life that rest has given back so far.
    mended: Share = 0
    exploded: tuple[tuple[str, Amount], ...] = ()
