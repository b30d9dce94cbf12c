"""Every number of Megazoria that a campaign can change. Each field of `Tables` is a table."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from combat.rules.pool.words import (
    ENDURANCE,
    FIGHT,
    REFLEXES,
    SEVERITIES,
    STRENGTH,
    Consequence,
    Distance,
    Kind,
    Zone,
)
from combat.rules.steps import Named, Unplayable, Value

MAX_AMOUNT = 100
Key = Annotated[str, Meta(min_length=1, max_length=40, pattern=r"^[a-z0-9_-]+\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
Positive = Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]
Few = Annotated[int, Meta(ge=0, le=5)]
Pips = Annotated[int, Meta(ge=1, le=6)]
Difficulty = Annotated[int, Meta(ge=2, le=6)]
LOWEST_PAIR, HIGHEST_PAIR = 2, 12


class Characteristic(Value, frozen=True):
    key: Key
    name: Name


class Skill(Value, frozen=True):
    """A skill. A `speciality` is a way of fighting, and an `unarmed` one works with bare hands."""

    key: Key
    name: Name
    speciality: bool
    unarmed: bool


class Exchange(Value, frozen=True):
    starting_distance: Distance
    advantage_dice: Few
    dice_per_extra_foe: Few
    initiative_difficulty: Difficulty
    endurance_after_round: Positive


class Unarmed(Value, frozen=True):
    nearest: Distance
    farthest: Distance
    kind: Kind
    potency: Amount

    def __post_init__(self) -> None:
        check_reach(self.nearest, self.farthest)


class Location(Value, frozen=True):
    up_to: Annotated[int, Meta(ge=LOWEST_PAIR, le=HIGHEST_PAIR)]
    zone: Zone


class ZoneRule(Value, frozen=True):
    """How wounds work in one zone of the body. On a `limb`, a mortal wound counts as critical."""

    modifier: Annotated[int, Meta(ge=-20, le=20)]
    limb: bool
    critical: Consequence


class Zones(Value, frozen=True):
    head: ZoneRule
    neck: ZoneRule
    trunk: ZoneRule
    weapon_arm: ZoneRule
    off_arm: ZoneRule
    belly: ZoneRule
    lead_leg: ZoneRule
    rear_leg: ZoneRule


class Bypass(Value, frozen=True):
    """The roll that gets past a design of armour, or None where it always protects."""

    puncture: Pips | None
    slash: Pips | None
    blunt: Pips | None


class Designs(Value, frozen=True):
    solid: Bypass
    laminar: Bypass
    plates: Bypass
    scales: Bypass
    mail: Bypass


class Grade(Value, frozen=True):
    """One severity of wound: the potency at which it starts, and the wound points that it adds."""

    starts_at: Positive
    points: Amount


class Wounds(Value, frozen=True):
    light: Grade
    serious: Grade
    critical: Grade
    mortal: Grade

    def __post_init__(self) -> None:
        check_rising([getattr(self, severity).starts_at for severity in SEVERITIES])


class Harm(Value, frozen=True):
    strength_divisor: Positive
    points_per_die: Positive
    out_per_endurance: Positive
    out_plus: Amount


class Fatigue(Value, frozen=True):
    per_round: Amount
    die_per_endurance: Positive
    spent_per_endurance: Positive
    tiring: Amount


class Tables(Value, frozen=True, dict=True, gc=True):
    characteristics: Annotated[tuple[Characteristic, ...], Meta(max_length=30)]
    skills: Annotated[tuple[Skill, ...], Meta(max_length=100)]
    exchange: Exchange
    unarmed: Unarmed
    locations: Annotated[tuple[Location, ...], Meta(max_length=11)]
    zones: Zones
    designs: Designs
    wounds: Wounds
    harm: Harm
    fatigue: Fatigue

    def __post_init__(self) -> None:
        _check_rows(self.characteristics, needed=(STRENGTH, ENDURANCE, REFLEXES))
        _check_rows(self.skills, needed=(FIGHT,))
        for skill in self.skills:
            if skill.key == FIGHT and skill.speciality:
                raise Unplayable("skills.fight_is_general")
            if skill.unarmed and not skill.speciality:
                raise Unplayable("skills.unarmed_needs_speciality", skill=Named(skill.name))
        check_covers([row.up_to for row in self.locations], HIGHEST_PAIR)

    def characteristic(self, key: str) -> Characteristic | None:
        return self._characteristics.get(key)

    def skill(self, key: str) -> Skill | None:
        return self._skills.get(key)

    def name_of_characteristic(self, key: str) -> Named:
        row = self.characteristic(key)
        return Named(row.name if row else key)

    def name_of_skill(self, key: str) -> Named:
        row = self.skill(key)
        return Named(row.name if row else key)

    def zone(self, zone: Zone) -> ZoneRule:
        rule: ZoneRule = getattr(self.zones, zone)
        return rule

    @cached_property
    def _characteristics(self) -> dict[str, Characteristic]:
        return {row.key: row for row in self.characteristics}

    @cached_property
    def _skills(self) -> dict[str, Skill]:
        return {row.key: row for row in self.skills}


def check_reach(nearest: Distance, farthest: Distance) -> None:
    if nearest.rank > farthest.rank:
        raise Unplayable("reach.backwards")


def check_rising(bounds: Sequence[int]) -> None:
    for previous, bound in pairwise(bounds):
        if bound <= previous:
            raise Unplayable("bands.out_of_order", bound=bound, previous=previous)


def check_covers(bounds: Sequence[int], highest: int) -> None:
    """Raise `Unplayable` unless these upper bounds rise and end at the highest roll."""
    check_rising(bounds)
    if not bounds or bounds[-1] != highest:
        raise Unplayable("rolls.uncovered", roll=highest)


def _check_rows(rows: Sequence[Characteristic | Skill], needed: Sequence[str]) -> None:
    keys: set[str] = set()
    names: set[str] = set()
    for row in rows:
        if row.key in keys or row.name.casefold() in names:
            raise Unplayable("rows.repeated", name=Named(row.name))
        keys.add(row.key)
        names.add(row.name.casefold())
    for key in needed:
        if key not in keys:
            raise Unplayable("rows.needed", row=key)
