"""Blows and shots."""

from msgspec.structs import replace

from combat.rules import field, moving, ranges
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.ranges import LineOfFire
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import Event, IllegalAction, Step, Term
from combat.rules.three_d6 import blasts, damage, effects, hurting, shots, totals
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.sheet import UNARMED, Melee, Ranged, Weapon, weapon_name
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


def attack(state: State, action: Attack, tables: Tables, dice: Dice) -> Outcome[State]:
    attacker: Fighter = find(state, action.fighter)
    weapon, shot = require_attack(state, action, tables)
    state = _remember(state, attacker, weapon, action, shot.metres, tables)
    if isinstance(weapon, Ranged) and weapon.radius:
        return blasts.explode(state, action, weapon, shot.metres, tables, dice)
    closed = Outcome(state) if isinstance(weapon, Ranged) else close_in(state, action, tables)
    if isinstance(weapon, Melee) and not reaches(closed.state, action, tables):
        return closed
    return closed.then(_strike(closed.state, action, weapon, shot, tables, dice))


def close_in(state: State, action: Attack, tables: Tables) -> Outcome[State]:
    """On a field, move the attacker towards a target who is beyond their reach."""
    if not field.out_of_reach(state.field, action.fighter, action.target):
        return Outcome(state)
    attacker = find(state, action.fighter)
    if action.within_reach:
        return Outcome(state, (moving.reach_ruling(attacker, find(state, action.target)),))
    speed = effects.speed(attacker, tables)
    return moving.approach(state, moving.Pursuit(action.fighter, action.target, speed))


def reaches(state: State, action: Attack, tables: Tables) -> bool:
    """Whether an attacker who has closed in is near enough, and has time left to strike."""
    if state.field is None or action.within_reach:
        return True
    # The sheet's speed, so that a walk still counts as one if they have been seized since.
    has_run = moving.has_run(state, action.fighter, find(state, action.fighter).sheet.speed)
    return not (has_run or field.out_of_reach(state.field, action.fighter, action.target))


def _strike(
    state: State, action: Attack, weapon: Weapon, shot: LineOfFire, tables: Tables, dice: Dice
) -> Outcome[State]:
    attacker: Fighter = find(state, action.fighter)
    target: Fighter = find(state, action.target)
    margin, rolls, steps = totals.contest(state, action, weapon, shot, tables, dice)
    state = totals.after_attack(state, attacker.id)
    name = weapon_name(weapon) if weapon.name else attacker.sheet.unarmed
    told = {"attacker": who(attacker), "target": who(target), "weapon": name}
    if margin <= 0:
        return Outcome(state, (Event(Step("miss", None, told, rolls), tuple(steps)),))

    shown = steps if dice.watched else None
    taken = damage.of_hit(margin, attacker.sheet, target.sheet, weapon, action.kind, tables, shown)
    headline = Step("hit" if any(taken) else "soaked", None, told | taken._asdict(), rolls)
    hurt = hurting.hurt(state, target.id, taken, headline, steps)
    return hurting.afflict(hurt, target.id, weapon, tables) if any(taken) else hurt


def require_attack(state: State, action: Attack, tables: Tables) -> tuple[Weapon, LineOfFire]:
    """Return an attack's weapon, metres and cover, or raise `IllegalAction` if it can't be made."""
    attacker: Fighter = find(state, action.fighter)
    if action.at is None:
        target: Fighter = find(state, action.target)
        shots.require_target(attacker, target)
    if action.weapon not in (attacker.weapon.key, UNARMED.key):
        raise IllegalAction("attack.not_in_hand", fighter=who(attacker))
    weapon = UNARMED if action.weapon == UNARMED.key else attacker.weapon
    if action.at is None:
        shot = shots.shot_between(state, attacker, target, action.metres, action.cover)
    else:
        here = field.position(state.field, attacker.id)
        if here is None or not (isinstance(weapon, Ranged) and weapon.radius):
            raise IllegalAction("attack.no_point")
        shot = LineOfFire(
            here.metres_to(action.at) if action.metres is None else action.metres, Cover.NONE
        )
    if isinstance(weapon, Ranged):
        shots.require_possible(attacker, weapon, shot.metres, action.crewed, tables)
        if shot.cover is Cover.TOTAL:
            raise IllegalAction("attack.total_cover", target=who(target))
    elif action.kind is not None and action.kind not in weapon.kinds:
        raise IllegalAction("attack.kind", weapon=weapon_name(weapon), kind=Term(action.kind))
    elif not action.within_reach and is_stranded(state, attacker, target, tables):
        raise IllegalAction("attack.out_of_reach", fighter=who(attacker), target=who(target))
    return weapon, shot


def is_stranded(state: State, attacker: Fighter, target: Fighter, tables: Tables) -> bool:
    """Whether the target is beyond the reach of an attacker who can't move."""
    is_far = field.out_of_reach(state.field, attacker.id, target.id)
    return is_far and not effects.speed(attacker, tables)


def _remember(
    state: State, attacker: Fighter, weapon: Weapon, action: Attack, metres: float, tables: Tables
) -> State:
    target = attacker.target if action.at else action.target
    usual = ranges.metres_between(state, attacker.id, action.target)
    is_news = action.typed or metres != (attacker.metres if usual is None else usual)
    attacker = replace(attacker, target=target, bare_handed=weapon is UNARMED)
    if isinstance(weapon, Ranged):
        attacker = replace(attacker, metres=float(metres), crewed=action.crewed)
        if is_news and action.at is None:
            state = ranges.remember(state, attacker.id, action.target, metres)
        attacker = shots.fire(attacker, weapon, tables)
    elif weapon is not UNARMED:
        attacker = replace(attacker, kind=action.kind)
    return with_fighters(state, attacker)
