"""Play one action of a 3d6 fight, and choose the default action."""

from collections import Counter

from msgspec.structs import replace

from combat.rules import moving
from combat.rules.dice import Dice
from combat.rules.seam import Choices, Outcome, find, who, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, step
from combat.rules.three_d6 import attacks, movement, turns
from combat.rules.three_d6.actions import (
    Action,
    Attack,
    ChangeWeapon,
    Check,
    DirectDamage,
    Pass,
    Reorder,
)
from combat.rules.three_d6.checks import check
from combat.rules.three_d6.sheet import UNARMED, Melee, weapon_name
from combat.rules.three_d6.state import Fighter, State, wield
from combat.rules.three_d6.tables import Tables


def choices(state: State, tables: Tables) -> Choices:
    fighter = state.current
    if fighter is None:
        return Choices()
    target = default_target(state, fighter)
    if target is None:
        return Choices()
    action = default_attack(fighter, target.id)
    return Choices(action, {fighter.id: action})


def default_target(state: State, fighter: Fighter) -> Fighter | None:
    """Return the last target if still standing, else the foe with fewest attackers.

    On a tie it is the foe who joined the fight first. Unseen foes count only if all are unseen.
    """
    foes = [foe for foe in state.fighters if foe.side != fighter.side and foe.fighting]
    foes = [foe for foe in foes if not foe.unseen] or foes
    for foe in foes:
        if foe.id == fighter.target:
            return foe
    attackers = Counter(
        ally.target for ally in state.fighters if ally.side == fighter.side and ally.fighting
    )
    return min(foes, key=lambda foe: (attackers[foe.id], foe.id), default=None)


def default_attack(fighter: Fighter, target: int) -> Attack:
    """The fighter's last attack again, or a first one with the weapon in hand."""
    weapon = UNARMED if fighter.bare_handed else fighter.weapon
    if isinstance(weapon, Melee):
        kind = fighter.kind if fighter.kind in weapon.kinds else weapon.kinds[0]
        return Attack(fighter.id, target, weapon.key, kind)
    return Attack(fighter.id, target, weapon.key, metres=fighter.metres, crewed=fighter.crewed)


def apply(state: State, action: Action, tables: Tables, dice: Dice) -> Outcome[State]:
    if isinstance(action, moving.Move):
        return _move(state, action, tables, dice)
    actor = _turn_taker(state, action)
    outcome = _resolve(state, action, tables, dice)
    state = outcome.state
    if actor is not None:
        state = with_fighters(state, replace(find(state, actor), acted=True))
    passed = turns.pass_turn(state)
    return Outcome(passed.state, outcome.events + passed.events)


def lane(action: Action) -> int | None:
    """Fighters take turns, so only a move can run alongside another action: the GM's own moves."""
    return action.fighter if isinstance(action, moving.Move) else None


def _move(state: State, action: moving.Move, tables: Tables, dice: Dice) -> Outcome[State]:
    """A walk leaves the fighter their turn, and a run spends it."""
    fighter = find(state, action.fighter)
    if hindrance := movement.hindrance(state, fighter, tables):
        raise IllegalAction(hindrance, fighter=who(fighter))
    speed = movement.speed(fighter, tables)
    moved = moving.move(state, action, speed)
    if not moving.has_run(moved.state, fighter.id, speed):
        return moved
    passed = apply(moved.state, Pass(fighter.id), tables, dice)
    told = [event for event in passed.events if event.headline.key != "passed"]
    return Outcome(passed.state, (*moved.events, *told))


def _turn_taker(state: State, action: Action) -> int | None:
    """The fighter whose turn this action spends, if it spends one."""
    match action:
        case DirectDamage() | Reorder() | ChangeWeapon(free=True) | Check(free=True):
            return None
    fighter = find(state, action.fighter)
    if fighter is not state.current:
        raise IllegalAction("turn.not_theirs", fighter=who(fighter))
    return action.fighter


def _resolve(state: State, action: Action, tables: Tables, dice: Dice) -> Outcome[State]:
    match action:
        case Attack():
            return attacks.attack(state, action, tables, dice)
        case DirectDamage():
            return attacks.direct_damage(state, action)
        case Reorder():
            return turns.reorder(state, action.fighter, action.position)
        case Check():
            return Outcome(state, (check(find(state, action.fighter), action, tables, dice),))
        case ChangeWeapon():
            return _change_weapon(state, action)
        case _:
            passer = who(find(state, action.fighter))
            return Outcome(state, (Event(step("passed", reveals=PUBLIC, fighter=passer)),))


def _change_weapon(state: State, action: ChangeWeapon) -> Outcome[State]:
    fighter: Fighter = find(state, action.fighter)
    weapon = fighter.sheet.weapon(action.weapon)
    if weapon is None:
        raise IllegalAction("weapon.not_carried", fighter=who(fighter))
    if weapon.key == fighter.weapon.key:
        raise IllegalAction("weapon.already_in_hand", fighter=who(fighter))
    headline = step("wields", Origin.HOUSE, fighter=who(fighter), weapon=weapon_name(weapon))
    return Outcome(with_fighters(state, wield(fighter, weapon.key)), (Event(headline),))
