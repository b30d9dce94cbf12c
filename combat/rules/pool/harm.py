"""What wounds and fatigue do to a fighter."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from combat.rules.pool.sheet import MAX_WOUNDS, Health, Sheet, Shield, Weapon, Wound
from combat.rules.pool.state import Fighter, State
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import SEVERITIES, Consequence, Severity
from combat.rules.seam import Status
from combat.rules.steps import Value

_LAMING = (Consequence.LAMED, Consequence.GROUNDED)
# Looking up an enum's member is slow, and this one is needed hundreds of times in a fight.
_IN = Status.IN


class _Toll(Value, frozen=True):
    """What someone's wounds add up to."""

    points: int
    consequences: frozenset[Consequence]
    puts_out: bool
    is_dying: bool


# Saves a sixth of an action in a fight of thirty.
@lru_cache(maxsize=4096)
def _toll(health: Health, tables: Tables) -> _Toll:
    effects = frozenset([consequence(wound, tables) for wound in health.wounds])
    dying = any(is_mortal(wound, tables) and not wound.stable for wound in health.wounds)
    total = sum([points(wound, tables) for wound in health.wounds])
    return _Toll(total, effects, Consequence.OUT in effects, dying)


def points(wound: Wound, tables: Tables) -> int:
    amount: int = getattr(tables.wounds, wound.severity).points
    return amount


def wound_points(health: Health, tables: Tables) -> int:
    return _toll(health, tables).points if health.wounds else 0


def consequence(wound: Wound, tables: Tables) -> Consequence:
    if is_mortal(wound, tables):
        return Consequence.OUT
    if wound.severity in (Severity.CRITICAL, Severity.MORTAL):
        return tables.zone(wound.zone).critical
    return Consequence.NOTHING


def is_mortal(wound: Wound, tables: Tables) -> bool:
    return wound.severity is Severity.MORTAL and not tables.zone(wound.zone).limb


def makes_drop(effect: Consequence, weapon: Weapon) -> bool:
    loses_both_hands = weapon.two_handed and effect is Consequence.LOSES_SHIELD
    return weapon.grip is not None and (effect is Consequence.DROPS_WEAPON or loses_both_hands)


def suffers(health: Health, effect: Consequence, tables: Tables) -> bool:
    return effect in _toll(health, tables).consequences


def with_wound(health: Health, wound: Wound) -> Health:
    wounds = [*health.wounds, wound]
    if len(wounds) > MAX_WOUNDS:
        wounds.remove(min(wounds, key=lambda each: each.severity.rank))
    return replace(health, wounds=tuple(wounds))


def eased(health: Health, tables: Tables) -> Health:
    """Return the health with its gravest wound one grade lighter, or gone if that was light."""
    wounds = list(health.wounds)
    worst = max(
        wounds, key=lambda each: (consequence(each, tables) is Consequence.OUT, each.severity.rank)
    )
    index, rank = wounds.index(worst), worst.severity.rank
    wounds[index : index + 1] = [Wound(worst.zone, SEVERITIES[rank - 1])] if rank else []
    return replace(health, wounds=tuple(wounds))


def dice_lost_to_wounds(total: int, tables: Tables) -> int:
    return total // tables.harm.points_per_die


def dice_lost_to_fatigue(fatigue: int, sheet: Sheet, tables: Tables) -> int:
    return fatigue // fatigue_per_die(sheet, tables)


def fatigue_per_die(sheet: Sheet, tables: Tables) -> int:
    return tables.fatigue.die_per_endurance * sheet.endurance


def out_at(sheet: Sheet, tables: Tables) -> int:
    """The wound points that put this character out."""
    return tables.harm.out_per_endurance * sheet.endurance + tables.harm.out_plus


def spent_at(sheet: Sheet, tables: Tables) -> int:
    """The fatigue at which this character is too exhausted to fight."""
    return tables.fatigue.spent_per_endurance * sheet.endurance


def is_dying(health: Health, tables: Tables) -> bool:
    return _toll(health, tables).is_dying


def is_out(sheet: Sheet, health: Health, tables: Tables) -> bool:
    if not health.wounds:
        return False
    toll = _toll(health, tables)
    return toll.puts_out or toll.points >= out_at(sheet, tables)


def is_badly_wounded(fighter: Fighter, tables: Tables) -> bool:
    points = wound_points(fighter.health, tables)
    return points * tables.tactics.wounds_divisor >= out_at(fighter.sheet, tables)


def is_spent(fighter: Fighter, tables: Tables) -> bool:
    """Whether the fighter is too exhausted to fight."""
    return fighter.fatigue >= spent_at(fighter.sheet, tables)


def is_standing(fighter: Fighter, tables: Tables) -> bool:
    sheet, health = fighter.sheet, fighter.health
    is_up = fighter.status is _IN and fighter.fatigue < spent_at(sheet, tables)
    return is_up and not (health.wounds and is_out(sheet, health, tables))


def is_fighting(fighter: Fighter, tables: Tables) -> bool:
    return not fighter.lurking and is_standing(fighter, tables)


_last_fighting: tuple[object, object, dict[int, Fighter]] = None, None, {}


def fighting(state: State, tables: Tables) -> Mapping[int, Fighter]:
    """Return those who are fighting, by id. Keeping the last answer saves a tenth of a forecast."""
    global _last_fighting
    fighters, under, found = _last_fighting
    if fighters is not state.fighters or under is not tables:
        found = {e.id: e for e in state.fighters if not e.lurking and is_standing(e, tables)}
        _last_fighting = state.fighters, tables, found
    return found


def is_contested(state: State, tables: Tables) -> bool:
    return len({each.side for each in fighting(state, tables).values()}) > 1


def is_lame(fighter: Fighter, tables: Tables) -> bool:
    return not _toll(fighter.health, tables).consequences.isdisjoint(_LAMING)


def shield_in_use(fighter: Fighter, tables: Tables) -> Shield | None:
    if fighter.sheet.shield is None:
        return None
    lost = suffers(fighter.health, Consequence.LOSES_SHIELD, tables)
    return None if lost or fighter.weapon(tables).two_handed else fighter.sheet.shield
