"""What wounds and fatigue do to a fighter."""

from msgspec.structs import replace

from combat.rules.pool.sheet import MAX_WOUNDS, Health, Sheet, Shield, Weapon, Wound
from combat.rules.pool.state import Fighter
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import ENDURANCE, SEVERITIES, Consequence, Severity
from combat.rules.seam import Status

_LAMING = (Consequence.LAMED, Consequence.GROUNDED)


def points(wound: Wound, tables: Tables) -> int:
    amount: int = getattr(tables.wounds, wound.severity).points
    return amount


def wound_points(health: Health, tables: Tables) -> int:
    return sum(points(wound, tables) for wound in health.wounds)


def consequence(wound: Wound, tables: Tables) -> Consequence:
    if is_mortal(wound, tables):
        return Consequence.OUT
    if wound.severity in (Severity.CRITICAL, Severity.MORTAL):
        return tables.zone(wound.zone).critical
    return Consequence.NOTHING


def is_mortal(wound: Wound, tables: Tables) -> bool:
    return wound.severity is Severity.MORTAL and not tables.zone(wound.zone).limb


def makes_drop(wound: Wound, weapon: Weapon, tables: Tables) -> bool:
    effect = consequence(wound, tables)
    return weapon.grip is not None and (
        effect is Consequence.DROPS_WEAPON
        or (effect is Consequence.LOSES_SHIELD and weapon.two_handed)
    )


def suffers(health: Health, effect: Consequence, tables: Tables) -> bool:
    return any(consequence(wound, tables) is effect for wound in health.wounds)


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
    return tables.fatigue.die_per_endurance * sheet.score(ENDURANCE)


def out_at(sheet: Sheet, tables: Tables) -> int:
    """The wound points that put this character out."""
    return tables.harm.out_per_endurance * sheet.score(ENDURANCE) + tables.harm.out_plus


def spent_at(sheet: Sheet, tables: Tables) -> int:
    """The fatigue at which this character is too exhausted to fight."""
    return tables.fatigue.spent_per_endurance * sheet.score(ENDURANCE)


def is_dying(health: Health, tables: Tables) -> bool:
    return any(is_mortal(wound, tables) and not wound.stable for wound in health.wounds)


def is_out(sheet: Sheet, health: Health, tables: Tables) -> bool:
    return bool(health.wounds) and (
        wound_points(health, tables) >= out_at(sheet, tables)
        or suffers(health, Consequence.OUT, tables)
    )


def is_badly_wounded(fighter: Fighter, tables: Tables) -> bool:
    points = wound_points(fighter.health, tables)
    return points * tables.tactics.wounds_divisor >= out_at(fighter.sheet, tables)


def is_spent(fighter: Fighter, tables: Tables) -> bool:
    """Whether the fighter is too exhausted to fight."""
    return fighter.fatigue >= spent_at(fighter.sheet, tables)


def is_standing(fighter: Fighter, tables: Tables) -> bool:
    return (
        fighter.status is Status.IN
        and not is_out(fighter.sheet, fighter.health, tables)
        and not is_spent(fighter, tables)
    )


def is_fighting(fighter: Fighter, tables: Tables) -> bool:
    return not fighter.lurking and is_standing(fighter, tables)


def is_lame(fighter: Fighter, tables: Tables) -> bool:
    return any(consequence(wound, tables) in _LAMING for wound in fighter.health.wounds)


def shield_in_use(fighter: Fighter, tables: Tables) -> Shield | None:
    lost = suffers(fighter.health, Consequence.LOSES_SHIELD, tables)
    return None if lost or fighter.weapon(tables).two_handed else fighter.sheet.shield
