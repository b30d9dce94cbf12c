"""Every number of Megazoria that a campaign can change. Each field of `Tables` is a table."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta

from combat.rules import conditions, heroes
from combat.rules.bands import check_rising
from combat.rules.conditions import MAX_LISTED, check_table
from combat.rules.pool import life_paths
from combat.rules.pool.words import (
    ENDURANCE,
    FIGHT,
    HUMAN,
    REFLEXES,
    SEVERITIES,
    STRENGTH,
    Consequence,
    Distance,
    Kind,
    Zone,
    is_human,
)
from combat.rules.recovery import Share
from combat.rules.steps import Named, Term, Unplayable, Value
from combat.rules.tactics import Divisor, Percent

MAX_AMOUNT = 100
Key = Annotated[str, Meta(min_length=1, max_length=40, pattern=r"^[a-z0-9_-]+\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
Positive = Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]
Few = Annotated[int, Meta(ge=0, le=5)]
Pips = Annotated[int, Meta(ge=1, le=6)]
Difficulty = Annotated[int, Meta(ge=2, le=6)]
LOWEST_PAIR, HIGHEST_PAIR = 2, 12
ZoneKey = Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,40}(\.[a-z0-9_-]{1,40})?\Z")]


class Characteristic(Value, frozen=True):
    key: Key
    name: Name


class Skill(Value, frozen=True):
    """A skill. A `speciality` is a way of fighting, and an `unarmed` one works with bare hands."""

    key: Key
    name: Name
    speciality: bool
    unarmed: bool


Row = TypeVar("Row", Characteristic, Skill)


class ExchangeRules(Value, frozen=True):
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


_REMOVED_ZONE = ZoneRule(0, limb=False, critical=Consequence.NOTHING)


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


class Body(Value, frozen=True):
    key: Key
    name: Name


class BodyZone(Value, frozen=True):
    """One zone of a body. It takes the rolls above the zone before it, up to `highest`."""

    key: Key
    name: Name
    body: Key
    highest: Annotated[int, Meta(ge=LOWEST_PAIR, le=HIGHEST_PAIR)]
    modifier: Annotated[int, Meta(ge=-20, le=20)]
    limb: bool
    critical: Consequence

    @property
    def zone(self) -> str:
        """What wounds and plans call it."""
        return f"{self.body}.{self.key}"


class LocationChart(NamedTuple):
    """Where blows land on one body: its zones, and the zone for each total of two dice."""

    zones: tuple[str, ...]
    by_total: dict[int, str]


def _chart(rows: Sequence[tuple[int, str]], zones: Sequence[str] = ()) -> LocationChart:
    """Make a chart from each zone's highest roll. Without `zones`, the highest comes first."""
    rising = sorted(rows)
    by_total = {
        total: next(zone for highest, zone in rising if total <= highest)
        for total in range(LOWEST_PAIR, HIGHEST_PAIR + 1)
    }
    return LocationChart(tuple(zones or [zone for _, zone in reversed(rising)]), by_total)


def _check_bodies(bodies: Sequence[Body], zones: Sequence[BodyZone]) -> None:
    """Raise `Unplayable` unless each body that has zones has exactly one for every roll."""
    for body in bodies:
        if body.key == HUMAN:
            raise Unplayable("bodies.human")
        own = [zone for zone in zones if zone.body == body.key]
        bounds = {zone.highest for zone in own}
        if len(bounds) < len(own) or (own and HIGHEST_PAIR not in bounds):
            raise Unplayable("bodies.uncovered", body=Named(body.name), roll=HIGHEST_PAIR)
        if len({zone.key for zone in own}) < len(own):
            raise Unplayable("rows.repeated", name=Named(body.name))


def _stock_zones(body: str, *rows: tuple[str, int, int, Consequence]) -> list[BodyZone]:
    neck_and_head = ("neck", 10, 2, _OUT), ("head", 12, 1, _OUT)
    return [
        BodyZone(name.replace(" ", "_"), name, body, highest, modifier, effect is not _OUT, effect)
        for name, highest, modifier, effect in (*rows, *neck_and_head)
    ]


_OUT, _LAMED = Consequence.OUT, Consequence.LAMED
BODIES = (Body("four_legged", "Four-legged"), Body("serpent", "Serpent"), Body("winged", "Winged"))
BODY_ZONES = (
    *_stock_zones(
        "four_legged",
        ("hind legs", 4, 0, _LAMED),
        ("belly", 5, 1, _OUT),
        ("flank", 7, 0, _OUT),
        ("forelegs", 9, 0, _LAMED),
    ),
    *_stock_zones("serpent", ("tail", 5, 0, _LAMED), ("coils", 9, 0, _OUT)),
    *_stock_zones(
        "winged",
        ("legs", 3, 0, Consequence.DROPS_WEAPON),
        ("wings", 7, 0, Consequence.GROUNDED),
        ("trunk", 9, 1, _OUT),
    ),
)


class BandRule(Value, frozen=True):
    """A range band: the threshold with Shoot or Throw, and with a speciality."""

    general: Difficulty
    speciality: Difficulty
    potency_lost: Few


class Ranges(Value, frozen=True):
    near: BandRule
    middle: BandRule
    far: BandRule


class Shots(Value, frozen=True):
    """The rest of a shot's numbers. `partial`, `good` and `nearly_total` are dice for cover."""

    mounted: Few
    target_in_melee: Few
    evasion: Difficulty
    partial: Annotated[int, Meta(ge=0, le=30)]
    good: Annotated[int, Meta(ge=0, le=30)]
    nearly_total: Annotated[int, Meta(ge=0, le=30)]
    starting_metres: Annotated[int, Meta(ge=1, le=1000)]
    count_ammunition: bool


class Tactics(Value, frozen=True):
    """The thresholds of the breaking points, and of Deadly's spend.

    With a `likely` chance to put the foe out, Deadly takes it and doesn't plan ahead. Otherwise it
    reckons that each die gained on the foe takes `die_worth` percent off its chance to lose.
    """

    side_down: Percent = 50
    wounds_divisor: Divisor = 2
    likely: Percent = 50
    die_worth: Percent = 40


class Experience(Value, frozen=True):
    characteristic: heroes.Rate = 5
    skill: heroes.Rate = 3
    speciality: heroes.Rate = 2


class Recovery(Value, frozen=True):
    """The days of rest that take a wound down from each grade, and how much other days count."""

    mortal: Positive = 20
    critical: Positive = 14
    serious: Positive = 7
    light: Positive = 3
    care: Positive = 2
    travelling: Share = 50


class Condition(conditions.Condition, frozen=True):
    """A condition and its effects.

    At the end of each round its bearer takes `fatigue`, and a blunt blow of potency `blow` that
    goes past shield and armour.
    """

    dice: Annotated[int, Meta(ge=-30, le=30)] = 0
    threshold: Annotated[int, Meta(ge=-4, le=4)] = 0
    holds_back: bool = False
    from_below: bool = False
    cannot_move: bool = False
    cannot_go_all_in: bool = False
    fatigue: Amount = 0
    blow: Amount = 0


CONDITIONS = (
    Condition("stunned", "Stunned", 1, dice=-2, holds_back=True),
    Condition("prone", "Prone", until_standing=True, dice=-2, from_below=True),
    Condition("blinded", "Blinded", 2, threshold=2),
    Condition("held", "Held", dice=-1, cannot_move=True),
    Condition("bleeding", "Bleeding", fatigue=2),
    Condition("poisoned", "Poisoned", 5, dice=-1, fatigue=1),
    Condition("burning", "Burning", 3, blow=1),
    Condition("frightened", "Frightened", 3, dice=-1, cannot_go_all_in=True),
)

# Stored tables default to `CONDITIONS`, so those added since are kept apart.
FURTHER_CONDITIONS = (
    Condition("envenomed", "Envenomed", 3, dice=-1, blow=1),
    Condition("fevered", "Fevered", lasting=True, days=7, dice=-1),
)


class Surprise(Value, frozen=True):
    threshold: Difficulty = 4


class Deeds(Value, frozen=True):
    """The numbers for what is done in place of attacking.

    `help` is dice, and `first_aid` a threshold. A foe whose size is `too_big` can't be wrestled.
    """

    help: Few = 2
    helpers: Few = 2
    too_big: Positive = 2
    first_aid: Difficulty = 4
    first_aid_successes: Positive = 3


class Budget(heroes.Budget, frozen=True):
    """It has `per_added` more points for each characteristic that the campaign adds."""

    per_added: heroes.Level


class Tables(Value, frozen=True, dict=True, gc=True):
    characteristics: Annotated[tuple[Characteristic, ...], Meta(max_length=30)]
    skills: Annotated[tuple[Skill, ...], Meta(max_length=100)]
    exchange: ExchangeRules
    unarmed: Unarmed
    locations: Annotated[tuple[Location, ...], Meta(max_length=11)]
    zones: Zones
    designs: Designs
    wounds: Wounds
    harm: Harm
    fatigue: Fatigue
    bodies: Annotated[tuple[Body, ...], Meta(max_length=12)] = BODIES
    body_zones: Annotated[tuple[BodyZone, ...], Meta(max_length=80)] = BODY_ZONES
    ranges: Ranges = Ranges(BandRule(4, 3, 0), BandRule(5, 4, 0), BandRule(6, 5, 1))
    shots: Shots = Shots(1, 1, 4, 2, 4, 6, 20, count_ammunition=False)
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MAX_LISTED)] = CONDITIONS
    tactics: Tactics = Tactics()
    experience: Experience = Experience()
    recovery: Recovery = Recovery()
    surprise: Surprise = Surprise()
    deeds: Deeds = Deeds()
    budget: Budget = Budget(True, 25, 2, 5, 15, 4, purse=100, per_added=3)
    childhoods: heroes.LifeChoices = life_paths.CHILDHOODS
    youths: heroes.LifeChoices = life_paths.YOUTHS
    trades: heroes.Trades = life_paths.TRADES

    def __post_init__(self) -> None:
        _check_rows(self.characteristics, needed=(STRENGTH, ENDURANCE, REFLEXES))
        _check_rows(self.skills, needed=(FIGHT,))
        for skill in self.skills:
            if skill.key == FIGHT and skill.speciality:
                raise Unplayable("skills.fight_is_general")
            if skill.unarmed and not skill.speciality:
                raise Unplayable("skills.unarmed_needs_speciality", skill=Named(skill.name))
        check_covers([row.up_to for row in self.locations], HIGHEST_PAIR)
        _check_rows(self.bodies, needed=())
        _check_bodies(self.bodies, self.body_zones)
        check_table(self.conditions)

    def characteristic(self, key: str) -> Characteristic | None:
        return by_key(self.characteristics, key)

    def skill(self, key: str) -> Skill | None:
        return by_key(self.skills, key)

    def name_of_characteristic(self, key: str) -> Named:
        row = self.characteristic(key)
        return Named(row.name if row else key)

    def name_of_skill(self, key: str) -> Named:
        row = self.skill(key)
        return Named(row.name if row else key)

    def zone(self, zone: str) -> ZoneRule | BodyZone:
        """Return a zone's rule. A wound in one that was removed counts only for its points."""
        if is_human(zone):
            rule: ZoneRule = getattr(self.zones, zone)
            return rule
        return next((row for row in self.body_zones if row.zone == zone), _REMOVED_ZONE)

    def name_of_zone(self, zone: str) -> Named | Term:
        if is_human(zone):
            return Term(zone)
        names = (row.name for row in self.body_zones if row.zone == zone)
        return Named(next(names, zone.rpartition(".")[2]))

    def chart(self, body: str) -> LocationChart:
        """Return where blows land on a body. One with no zones, or removed, counts as human."""
        return self._charts.get(body) or self._charts[HUMAN]

    # Saves a tenth of a forecast.
    @cached_property
    def _charts(self) -> dict[str, LocationChart]:
        charts = {HUMAN: _chart([(row.up_to, row.zone) for row in self.locations], tuple(Zone))}
        for body in self.bodies:
            if rows := [(row.highest, row.zone) for row in self.body_zones if row.body == body.key]:
                charts[body.key] = _chart(rows)
        return charts


def by_key(rows: Sequence[Row], key: str) -> Row | None:
    for row in rows:
        if row.key == key:
            return row
    return None


def check_reach(nearest: Distance, farthest: Distance) -> None:
    if nearest.rank > farthest.rank:
        raise Unplayable("reach.backwards")


def check_covers(bounds: Sequence[int], highest: int) -> None:
    """Raise `Unplayable` unless these upper bounds rise and end at the highest roll."""
    check_rising(bounds)
    if not bounds or bounds[-1] != highest:
        raise Unplayable("rolls.uncovered", roll=highest)


def _check_rows(rows: Sequence[Characteristic | Skill | Body], needed: Sequence[str]) -> None:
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
