"""Making a fighter from a sheet, and changing what they hold."""

from msgspec.structs import replace

from combat.lib.caches import familiar
from combat.rules import conditions
from combat.rules.pool import harm
from combat.rules.pool.exchange import characteristic_chosen, has_characteristic, knows, usual_skill
from combat.rules.pool.sheet import MAX_WOUNDS, UNARMED, Health, Sheet
from combat.rules.pool.state import MAX_FATIGUE, Fighter, Shot
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import DEXTERITY, Consequence
from combat.rules.seam import Entrant, Outcome, who
from combat.rules.steps import Event, IllegalAction, Origin, notice, step


def enter(entrant: Entrant, tables: Tables) -> Fighter:
    sheet: Sheet = familiar(entrant.sheet)
    fighter = Fighter(entrant.id, entrant.name, entrant.side, sheet, entrant.health, entrant.status)
    fighter = replace(fighter, mounted=sheet.mounted, characteristic=sheet.characteristic)
    return _take_up_usual(conditions.from_sheet(fighter), tables)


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
    if (sheet.wielded, sheet.skill) != (old.wielded, old.skill):
        return _take_up_usual(fighter, tables)
    if not fighter.can_wield(fighter.in_hand):
        return wield(fighter, sheet.wielded, tables)
    if fighter.skill == usual_skill(old, fighter.weapon(tables), tables):
        return wield(fighter, fighter.in_hand, tables)
    return fighter


def correct(fighter: Fighter, health: Health, tables: Tables) -> Outcome[Fighter]:
    if len(health.wounds) > MAX_WOUNDS:
        raise IllegalAction("health.too_many", most=MAX_WOUNDS)
    old, points = (harm.wound_points(each, tables) for each in (fighter.health, health))
    headline = step("corrected", Origin.HOUSE, fighter=who(fighter), old=old, points=points)
    return Outcome(replace(fighter, health=health), (Event(headline),))


def revive(fighter: Fighter, tables: Tables) -> Outcome[Fighter]:
    """Ease the gravest wounds a grade at a time, and the fatigue, until the fighter can stand."""
    health = fighter.health
    while harm.is_out(fighter.sheet, health, tables):
        health = harm.eased(health, tables)
    healed = Outcome(fighter) if health == fighter.health else correct(fighter, health, tables)
    if not harm.is_spent(fighter, tables):
        return healed
    fatigue = harm.spent_at(fighter.sheet, tables) - 1
    rested = step("ruling.fatigue", old=fighter.fatigue, fatigue=fatigue)
    event = Event(step("ruled", fighter=who(fighter)), (rested,))
    return Outcome(replace(healed.state, fatigue=fatigue), (*healed.events, event))


def consequences(
    before: Fighter, old_tables: Tables, after: Fighter, tables: Tables
) -> tuple[Event, ...]:
    was = _afflictions(before, old_tables)
    return tuple(
        notice(key, Origin.HOUSE, fighter=who(after))
        for key, now in _afflictions(after, tables).items()
        if now and not was[key]
    )


def _afflictions(fighter: Fighter, tables: Tables) -> dict[str, bool]:
    dying = harm.is_dying(fighter.health, tables)
    shieldless = harm.suffers(fighter.health, Consequence.LOSES_SHIELD, tables)
    return {
        "loses_shield": shieldless and fighter.sheet.shield is not None,
        "lamed": harm.is_lame(fighter, tables),
        "is_grounded": harm.suffers(fighter.health, Consequence.GROUNDED, tables),
        "dying": dying,
        "out": not dying and harm.is_out(fighter.sheet, fighter.health, tables),
        "spent_out": harm.is_spent(fighter, tables),
    }


def wield(fighter: Fighter, key: str, tables: Tables) -> Fighter:
    """Take up a weapon, or bare hands if it is lost, with the skill that goes with it."""
    fighter = replace(fighter, in_hand=key if fighter.can_wield(key) else UNARMED)
    return replace(fighter, skill=usual_skill(fighter.sheet, fighter.weapon(tables), tables))


def _take_up_usual(fighter: Fighter, tables: Tables) -> Fighter:
    """Put the fighter's usual weapon in hand, ready to shoot if it is shot or thrown."""
    fighter = wield(fighter, fighter.sheet.wielded, tables)
    return replace(fighter, shot=usual_shot(fighter, fighter.in_hand, tables))


def shooting_skills(sheet: Sheet, key: str, tables: Tables) -> list[str]:
    """List the skills with which a character can shoot or throw a weapon, speciality first."""
    weapon = sheet.weapon(key)
    if weapon is None or weapon.missile is None:
        return []
    speciality = weapon.missile.speciality
    return [speciality] * knows(sheet, speciality, tables) + [weapon.missile.skill]


def usual_shot(fighter: Fighter, key: str, tables: Tables) -> Shot | None:
    """Return how they would shoot a weapon, by the same choice of skill as `usual_skill`."""
    sheet = fighter.sheet
    skills = shooting_skills(sheet, key, tables)
    if not skills:
        return None
    skill = max(skills, key=lambda each: sheet.level(each) * (1 if each == skills[-1] else 2))
    if has_characteristic(sheet, DEXTERITY, tables):
        return Shot(key, skill)
    return Shot(key, skill, characteristic_chosen(fighter, tables))


def draw_sidearm(fighter: Fighter, tables: Tables) -> Fighter:
    """Take up the melee weapon that they are best with, if they have one."""
    sheet = fighter.sheet
    arms = [each for each in sheet.weapons if fighter.can_wield(each.key) and not each.is_launcher]
    if not arms:
        return fighter
    best = max(arms, key=lambda each: max(map(sheet.level, each.specialities), default=0))
    return wield(fighter, best.key, tables)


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
