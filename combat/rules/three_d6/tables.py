"""Every number of the 3d6 system that a campaign can change. Each field of `Tables` is a table."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from combat.rules import conditions, heroes
from combat.rules.bands import Amount, Bands, bands
from combat.rules.conditions import MAX_LISTED, check_table
from combat.rules.cover import Cover
from combat.rules.recovery import Share
from combat.rules.steps import Value
from combat.rules.tactics import Divisor, Percent
from combat.rules.three_d6 import life_paths

Factor = Annotated[float, Meta(ge=0, le=10)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]


class Size(StrEnum):
    UNARMED = "unarmed"
    SMALL = "small"
    ONE_HANDED = "one_handed"
    TWO_HANDED = "two_handed"


class Kind(StrEnum):
    """The kind of blow that a melee weapon deals."""

    PIERCING = "piercing"
    CUTTING = "cutting"
    BLUNT = "blunt"


class DamageType(StrEnum):
    PHYSICAL = "physical"
    ENERGY = "energy"
    MENTAL = "mental"


class Soak(StrEnum):
    """What reduces damage: armour and natural defence, natural defence alone, or nothing."""

    USUAL = "soak.usual"
    PAST_ARMOUR = "soak.past_armour"
    UNSOAKED = "soak.unsoaked"


class Condition(conditions.Condition, frozen=True):
    """A condition and its effects. Its bearer takes `life` and `stun` at the end of each turn."""

    attack: Bonus = 0
    melee_defence: Bonus = 0
    ranged_defence: Bonus = 0
    checks: Bonus = 0
    loses_turn: bool = False
    cannot_move: bool = False
    life: Amount = 0
    stun: Amount = 0
    damage_type: DamageType = DamageType.PHYSICAL
    soak: Soak = Soak.USUAL


CONDITIONS = (
    Condition("stunned", "Stunned", 1, loses_turn=True),
    Condition("prone", "Prone", until_standing=True, attack=-2, melee_defence=-2, ranged_defence=2),
    Condition("blinded", "Blinded", 2, attack=-6, melee_defence=-4),
    Condition("held", "Held", attack=-2, melee_defence=-4, cannot_move=True),
    Condition("bleeding", "Bleeding", life=1, soak=Soak.UNSOAKED),
    Condition("poisoned", "Poisoned", 5, checks=-2, life=1, stun=3, soak=Soak.PAST_ARMOUR),
    Condition("burning", "Burning", 3, life=2, stun=4, damage_type=DamageType.ENERGY),
    Condition("frightened", "Frightened", 3, attack=-2),
)


# Stored tables default to `CONDITIONS`, so those added since are kept apart.
FURTHER_CONDITIONS = (
    Condition("envenomed", "Envenomed", 3, life=2, stun=4, soak=Soak.PAST_ARMOUR),
    Condition("fevered", "Fevered", lasting=True, days=7, attack=-2, checks=-2),
    Condition("irradiated", "Irradiated", lasting=True, days=14, attack=-1, checks=-2),
)


class Surprise(Value, frozen=True):
    melee_defence: Bonus = -4


class Deeds(Value, frozen=True):
    """The table of numbers for what is done in place of attacking.

    `knock_down` is the margin needed. A foe with `too_big` times one's physique can't be wrestled.
    """

    help: Amount = 2
    helpers: Amount = 2
    knock_down: Amount = 5
    too_big: Amount = 2
    first_aid: Amount = 24
    first_aid_stun: Amount = 3


class Firefights(Value, frozen=True):
    """The table of numbers for shots, cover and blasts.

    `throw` is metres for each point of strength, and `scatter` for each point missed by.
    """

    partial: Amount = 2
    good: Amount = 4
    nearly_total: Amount = 6
    aim: Amount = 2
    throw: Amount = 3
    scatter: Amount = 1
    high_ground: Amount = 0

    def bonus_for(self, cover: Cover) -> int:
        """What cover adds to VDD. Total cover has no figure, since nobody can shoot at it."""
        return 0 if cover in (Cover.NONE, Cover.TOTAL) else int(getattr(self, cover))


class Tactics(Value, frozen=True):
    """The table of thresholds for tactics and breaking points.

    A fighter is badly wounded once a track is down to its maximum over its divisor.
    """

    side_down: Percent = 50
    life_divisor: Divisor = 3
    stun_divisor: Divisor = 4


class Experience(Value, frozen=True):
    characteristic: heroes.Rate = 1
    skill: heroes.Rate = 2


class Recovery(Value, frozen=True):
    """The life that a day of rest gives back, and how much a day of travel counts."""

    life: Amount = 1
    life_with_care: Amount = 2
    travelling: Share = 50


class Sizes(Value, frozen=True):
    unarmed: Amount
    small: Amount
    one_handed: Amount
    two_handed: Amount


class Multiplier(Value, frozen=True):
    life: Factor
    stun: Factor


class Multipliers(Value, frozen=True):
    piercing: Multiplier
    cutting: Multiplier
    blunt: Multiplier


class Options(Value, frozen=True):
    round_down: bool
    encumbrance_in_combat: bool
    social_from_ordinary: bool
    count_ammunition: bool = False


class Budget(heroes.Budget, frozen=True):
    """A new hero's life is `base_life` and half their physique, rounded up."""

    base_life: heroes.Level


class HeroSkill(Value, frozen=True):
    """A skill that new heroes are offered. A sheet can have any other as well."""

    key: heroes.Key
    name: heroes.Name
    characteristic: Literal["physique", "strength", "agility", "endurance", "intuition"]
    social: bool = False


HERO_SKILLS = (
    HeroSkill("climbing", "Climbing", "strength"),
    HeroSkill("computers", "Computers", "intuition"),
    HeroSkill("healing", "Healing", "intuition"),
    HeroSkill("languages", "Languages", "intuition", social=True),
    HeroSkill("mechanics", "Mechanics", "intuition"),
    HeroSkill("perception", "Perception", "intuition"),
    HeroSkill("persuasion", "Persuasion", "intuition", social=True),
    HeroSkill("piloting", "Piloting", "agility"),
    HeroSkill("stealth", "Stealth", "agility"),
    HeroSkill("survival", "Survival", "endurance"),
)


class Tables(Value, frozen=True):
    ranges: Bands
    ranged_defence: Bands
    margin_life: Bands
    margin_stun: Bands
    physique: Bands
    sizes: Sizes
    multipliers: Multipliers
    encumbrance: Bands
    options: Options
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MAX_LISTED)] = CONDITIONS
    firefights: Firefights = Firefights()
    tactics: Tactics = Tactics()
    experience: Experience = Experience()
    recovery: Recovery = Recovery()
    surprise: Surprise = Surprise()
    deeds: Deeds = Deeds()
    budget: Budget = Budget(True, 64, 8, 18, 8, 4, purse=1000, base_life=9)
    childhoods: heroes.LifeChoices = life_paths.CHILDHOODS
    youths: heroes.LifeChoices = life_paths.YOUTHS
    trades: heroes.Trades = life_paths.TRADES
    hero_skills: Annotated[tuple[HeroSkill, ...], Meta(max_length=60)] = HERO_SKILLS

    def __post_init__(self) -> None:
        check_table(self.conditions)

    def scaled(self, number: int, factor: float) -> int:
        """Return `number` times `factor`, rounded to the nearest (halves up), or down by option."""
        # Convert through text, so that a GM's 0.7 is exactly seven tenths.
        top, bottom = Decimal(str(factor)).as_integer_ratio()
        half = 0 if self.options.round_down else bottom
        return (2 * number * top + half) // (2 * bottom)


_KM = 1000

STOCK = Tables(
    ranges=bands(
        {4: 12, 8: 14, 16: 16, 32: 18, 64: 20, 128: 23, 256: 26, 512: 29}
        | {_KM: 32, 2 * _KM: 35, 4 * _KM: 38, 8 * _KM: 42, 16 * _KM: 46}
        | {32 * _KM: 50, 64 * _KM: 55, 128 * _KM: 60, 256 * _KM: 65, 512 * _KM: 70},
        every=2,
        adds=10,
        doubling=True,
    ),
    ranged_defence=bands({6: 0, 12: 1, 18: 2, 24: 3, 30: 4}, every=6, adds=1),
    margin_life=bands({10: 1, 20: 2, 30: 3, 40: 4, 50: 5}, every=10, adds=1),
    margin_stun=bands({5: 1, 10: 2, 15: 3, 20: 4, 25: 5, 30: 6}, every=5, adds=1),
    physique=bands({0: 0, 6: 1, 12: 2, 18: 3, 24: 4}, every=6, adds=1),
    sizes=Sizes(unarmed=0, small=2, one_handed=3, two_handed=4),
    multipliers=Multipliers(
        piercing=Multiplier(1.5, 0.5), cutting=Multiplier(1.0, 1.0), blunt=Multiplier(0.5, 1.5)
    ),
    encumbrance=bands(
        {3: 0, 6: 1, 9: 2, 11: 3, 13: 4, 15: 6, 17: 7, 19: 8, 20: 9}, every=1, adds=1
    ),
    options=Options(round_down=False, encumbrance_in_combat=False, social_from_ordinary=False),
)
