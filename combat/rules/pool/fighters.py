"""Making a fighter from a sheet, and changing what they hold."""

from msgspec.structs import replace

from combat.rules.pool import harm
from combat.rules.pool.exchange import usual_skill
from combat.rules.pool.sheet import MAX_WOUNDS, UNARMED, Health, Sheet
from combat.rules.pool.state import MAX_FATIGUE, Fighter
from combat.rules.pool.tables import Tables
from combat.rules.seam import Entrant, Outcome, who
from combat.rules.steps import Event, IllegalAction, Origin, step


def enter(entrant: Entrant, tables: Tables) -> Fighter:
    sheet: Sheet = entrant.sheet
    fighter = Fighter(
        entrant.id,
        entrant.name,
        entrant.side,
        sheet,
        entrant.health,
        entrant.status,
        mounted=sheet.mounted,
        characteristic=sheet.characteristic,
    )
    return wield(fighter, sheet.wielded, tables)


def refit(fighter: Fighter, sheet: Sheet, tables: Tables) -> Fighter:
    """Update a fighter's sheet. Their declaration stays unless their usual style changed."""
    old = fighter.sheet
    fighter = replace(
        fighter,
        sheet=sheet,
        dropped=tuple(key for key in fighter.dropped if sheet.weapon(key)),
        broken=tuple(key for key in fighter.broken if sheet.weapon(key)),
    )
    if sheet.mounted != old.mounted:
        fighter = replace(fighter, mounted=sheet.mounted)
    if sheet.characteristic != old.characteristic:
        fighter = replace(fighter, characteristic=sheet.characteristic)
    restyled = (sheet.wielded, sheet.skill) != (old.wielded, old.skill)
    if restyled or not fighter.can_wield(fighter.in_hand):
        return wield(fighter, sheet.wielded, tables)
    if fighter.skill == usual_skill(old, fighter.weapon(tables), tables):
        return wield(fighter, fighter.in_hand, tables)
    return fighter


def correct(fighter: Fighter, health: Health, tables: Tables) -> Outcome[Fighter]:
    if len(health.wounds) > MAX_WOUNDS:
        raise IllegalAction("health.too_many", most=MAX_WOUNDS)
    headline = step(
        "corrected",
        Origin.HOUSE,
        fighter=who(fighter),
        old=harm.wound_points(fighter.health, tables),
        points=harm.wound_points(health, tables),
    )
    return Outcome(replace(fighter, health=health), (Event(headline),))


def wield(fighter: Fighter, key: str, tables: Tables) -> Fighter:
    """Take up a weapon, or bare hands if it is lost, with the skill that goes with it."""
    fighter = replace(fighter, in_hand=key if fighter.can_wield(key) else UNARMED)
    return replace(fighter, skill=usual_skill(fighter.sheet, fighter.weapon(tables), tables))


def lose(fighter: Fighter, key: str, tables: Tables, *, broken: bool = False) -> Fighter:
    if key in fighter.broken:
        return fighter
    others = tuple(each for each in fighter.dropped if each != key)
    if broken:
        fighter = replace(fighter, dropped=others, broken=(*fighter.broken, key))
    else:
        fighter = replace(fighter, dropped=(*others, key))
    return wield(fighter, UNARMED, tables) if fighter.in_hand == key else fighter


def pick_up(fighter: Fighter, key: str, tables: Tables) -> Fighter:
    others = tuple(each for each in fighter.dropped if each != key)
    return wield(replace(fighter, dropped=others), key, tables)


def tire(fighter: Fighter, amount: int) -> Fighter:
    return replace(fighter, fatigue=min(fighter.fatigue + amount, MAX_FATIGUE))
