"""From a stored character to the rules' sheet, and from that to the sheet page."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
from django.utils.translation import gettext_lazy as _
from msgspec import Meta
from msgspec.structs import replace

from combat.campaign.systems import Gear
from combat.rules.field import WALKING_SPEED, Speed
from combat.rules.pool import checks, exchange, fighters, harm, shots
from combat.rules.pool.blows import strength_bonus
from combat.rules.pool.sheet import (
    MAX_LAYERS,
    MAX_LEVEL,
    QUIVER,
    UNARMED,
    Ammunition,
    Armour,
    Attacks,
    Rating,
    Sheet,
    Shield,
    Size,
    Weapon,
)
from combat.rules.pool.state import Fighter
from combat.rules.pool.tables import Amount, Key, Tables
from combat.rules.pool.words import DEXTERITY, FIGHT, HUMAN, SHOOT, STRENGTH, THROW
from combat.rules.steps import Value
from combat.rules.tactics import BreakingPoint, Tactic
from combat.systems.pool.stock import EVERYDAY_SKILLS
from combat.systems.pool.terms import named

Level = Annotated[int, Meta(ge=0, le=MAX_LEVEL)]
# The sheet's page shows these only where they differ from a person's.
_FIGURES = ("hide", "size", "attacks")
# What each of the stock characteristics is good for.
USES = {
    "agility": _("Climb, ride, sneak"),
    "strength": _("Hit harder"),
    "dexterity": _("Shoot and heal"),
    "reflexes": _("Dodge and notice"),
    "endurance": _("Bear wounds"),
    "will": _("Keep your nerve"),
    "charisma": _("Win people over"),
}


class Stats(Value, frozen=True):
    """The shape of `Character.stats`. Levels are by key, and a new character has Fight 3."""

    characteristics: dict[Key, Level] = {}
    skills: dict[Key, Level] = msgspec.field(default_factory=lambda: {FIGHT: 3})
    characteristic: str = STRENGTH
    skill: str = ""
    mounted: bool = False
    body: Key = HUMAN
    hide: Amount = 0
    size: Size = 0
    attacks: Attacks = 1
    ammunition: Ammunition = QUIVER
    speed: Speed = WALKING_SPEED
    tactic: Tactic = Tactic.PLAIN
    breaking_point: BreakingPoint = BreakingPoint.NEVER


def freeze(stats: Mapping[str, Any], gear: Sequence[Gear], tables: Tables) -> Sheet:
    own = msgspec.convert(stats, Stats)
    weapons = [each for each in gear if isinstance(each.item, Weapon)]
    return Sheet(
        characteristics=tuple(Rating(*each) for each in sorted(own.characteristics.items())),
        skills=tuple(Rating(*each) for each in sorted(own.skills.items())),
        weapons=tuple(each.item for each in weapons),
        shield=next((each.item for each in gear if isinstance(each.item, Shield)), None),
        armour=tuple(each.item for each in gear if isinstance(each.item, Armour))[:MAX_LAYERS],
        characteristic=own.characteristic,
        skill=own.skill,
        wielded=next((each.item.key for each in weapons if each.equipped), UNARMED),
        mounted=own.mounted,
        body=own.body,
        hide=own.hide,
        size=own.size,
        attacks=own.attacks,
        ammunition=own.ammunition,
        speed=own.speed,
        tactic=own.tactic,
        breaking_point=own.breaking_point,
    )


def gear(sheet: Sheet) -> list[Gear]:
    weapons = [Gear(each, each.key == sheet.wielded) for each in sheet.weapons]
    return weapons + [Gear(each, True) for each in (sheet.shield, *sheet.armour) if each]


def without_worn_keys(sheet: Sheet) -> Sheet:
    armour = tuple(replace(layer, key="") for layer in sheet.armour)
    return replace(sheet, armour=armour, shield=sheet.shield and replace(sheet.shield, key=""))


def health_word(fighter: Fighter, tables: Tables) -> str:
    if harm.is_dying(fighter.health, tables):
        return "dying"
    if harm.is_out(fighter.sheet, fighter.health, tables):
        return "out"
    if harm.is_spent(fighter, tables):
        return "spent"
    if harm.is_badly_wounded(fighter, tables):
        return "badly_wounded"
    return "wounded" if fighter.health.wounds else "unhurt"


def scores(sheet: Sheet, tables: Tables) -> dict[str, tuple[str, int]]:
    """The name and score of each characteristic that this character has, by key."""
    names = named(tables.characteristics)
    return {key: (name, score) for key, name in names.items() if (score := sheet.score(key))}


class Attack(NamedTuple):
    pool: exchange.Pool
    characteristic: str
    skill: str


def attack_of(fighter: Fighter, tables: Tables) -> Attack:
    """What they roll with what is in hand: a bow's dice are those of a shot."""
    if shot := fighter.shot:
        return Attack(shots.shooting_pool(fighter, shot, tables), shot.characteristic, shot.skill)
    return Attack(
        exchange.fighting_pool(fighter, 1, tables),
        exchange.characteristic_in_use(fighter, tables),
        exchange.skill_in_use(fighter, tables),
    )


def context(fighter: Fighter, tables: Tables) -> dict[str, Any]:
    sheet, skills, attack = fighter.sheet, named(tables.skills), attack_of(fighter, tables)
    unusual = [name for name in _FIGURES if getattr(sheet, name) != getattr(Sheet(), name)]
    return {
        "characteristics": scores(sheet, tables),
        "uses": USES,
        "skills": [
            (row.key, skills[row.key], sheet.level(row.key))
            for row in sorted(tables.skills, key=lambda row: -sheet.level(row.key))
            # Anyone can try a general skill.
            if sheet.level(row.key) or not row.speciality
        ],
        "attack": attack,
        "pool": checks.explain_pool(fighter, *attack, tables),
        "body": named(tables.bodies).get(sheet.body),
        "figures": {name: getattr(sheet, name) for name in unusual},
        "strength_bonus": strength_bonus(sheet, tables),
    }


def paired_with(fighter: Fighter, skill: str, tables: Tables) -> str:
    """The characteristic that a tapped skill is rolled with, or "" if the player must choose."""
    shots_known = (fighters.usual_shot(fighter, each.key, tables) for each in fighter.sheet.weapons)
    for shot in (fighter.shot, *shots_known):
        if shot and shot.skill == skill:
            return shot.characteristic
    if skill in (SHOOT, THROW):
        return DEXTERITY
    row = tables.skill(skill)
    if skill == FIGHT or (row and row.speciality):
        return fighter.characteristic
    return EVERYDAY_SKILLS[skill][1] if skill in EVERYDAY_SKILLS else ""
