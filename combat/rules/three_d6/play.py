"""Play one action of a 3d6 fight, and choose the default action."""

from combat.rules import conditions, moving, rollers, stunts, tactics
from combat.rules.deeds import Attempt
from combat.rules.dice import Dice
from combat.rules.seam import Choices, Outcome, find, who, with_fighters
from combat.rules.steps import Event, IllegalAction, Named, Origin, notice, step
from combat.rules.three_d6 import attacks, deeds, effects, hurting, shots, totals, turns
from combat.rules.three_d6.actions import (
    Action,
    Aim,
    Attack,
    ChangeWeapon,
    Check,
    DirectDamage,
    Pass,
    Reload,
    Reorder,
    StandUp,
    Stunt,
)
from combat.rules.three_d6.checks import check
from combat.rules.three_d6.defaults import choose
from combat.rules.three_d6.sheet import weapon_name
from combat.rules.three_d6.state import Fighter, State, wield
from combat.rules.three_d6.tables import Tables


def choices(state: State, tables: Tables) -> Choices:
    fighter = state.current
    if fighter is None:
        return Choices()
    action = choose(state, fighter, tables)
    return Choices(action, {fighter.id: action}) if action else Choices()


def apply(state: State, action: Action, tables: Tables, dice: Dice) -> Outcome[State]:
    if isinstance(action, moving.Move):
        return _move(state, action, tables, dice)
    if isinstance(action, rollers.SetRoller):
        return rollers.set_roller(state, action)
    actor = _turn_taker(state, action)
    if actor is None or isinstance(action, stunts.ProposeStunt):
        outcome = _resolve(state, action, tables, dice)
    else:
        begun = Outcome(state) if isinstance(action, Stunt) else stunts.drop(state, actor)
        acted = begun.then(_resolve(turns.begin_turn(begun.state, actor), action, tables, dice))
        outcome = acted.then(turns.end_turn(acted.state, actor, aimed=isinstance(action, Aim)))
    return outcome.then(turns.pass_turn(outcome.state))


def play_on(state: State, tables: Tables, dice: Dice) -> State | None:
    action = choices(state, tables).default
    return apply(state, action, tables, dice).state if action else None


def lane(action: Action) -> int | None:
    """Return the fighter whom the action alone concerns, if any.

    Fighters take turns, so only what takes none can be sent alongside another action.
    """
    return action.fighter if isinstance(action, moving.Move | rollers.SetRoller) else None


def _move(state: State, action: moving.Move, tables: Tables, dice: Dice) -> Outcome[State]:
    """A walk leaves the fighter their turn, and a run spends it."""
    fighter = find(state, action.fighter)
    speed = effects.speed(fighter, tables)
    moved = moving.move(state, action, speed, effects.hindrance(state, fighter, tables))
    if not moving.has_run(moved.state, fighter.id, speed):
        return moved
    passed = apply(moved.state, Pass(fighter.id), tables, dice)
    told = [event for event in passed.events if event.headline.key != "passed"]
    return Outcome(passed.state, (*moved.events, *told))


def _turn_taker(state: State, action: Action) -> int | None:
    """The fighter whose turn this action spends, if it spends one."""
    match action:
        case DirectDamage() | Reorder() | tactics.Flee() | stunts.ProposeStunt(words=""):
            return None
        case Attempt() if deeds.is_free(state, action):
            return None
        case ChangeWeapon(free=True) | Check(free=True):
            return None
        case Stunt() if find(state, action.fighter) is not state.current:
            return None
    fighter: Fighter = find(state, action.fighter)
    if fighter is not state.current:
        raise IllegalAction("turn.not_theirs", fighter=who(fighter))
    if (condition := effects.disabling(fighter)) and not isinstance(action, Pass):
        raise IllegalAction("turn.disabled", fighter=who(fighter), name=Named(condition.name))
    return action.fighter


def _resolve(state: State, action: Action, tables: Tables, dice: Dice) -> Outcome[State]:
    match action:
        case Attack():
            return attacks.attack(state, action, tables, dice)
        case DirectDamage():
            return hurting.direct_damage(state, action)
        case tactics.Flee():
            return tactics.flee(state, action)
        case Aim():
            return shots.aim(state, action)
        case Reload():
            return shots.reload(state, action, tables)
        case StandUp():
            return _stand_up(state, find(state, action.fighter))
        case Reorder():
            return turns.reorder(state, action.fighter, action.position)
        case Check():
            checked = check(find(state, action.fighter), action, tables, dice)
            return Outcome(totals.without_help(state, action.fighter), (checked,))
        case Attempt():
            return deeds.attempt(state, action, tables, dice)
        case stunts.ProposeStunt():
            return stunts.propose(state, action)
        case Stunt():
            return deeds.perform(state, action, tables, dice)
        case ChangeWeapon():
            return _change_weapon(state, action)
        case _:
            return Outcome(state, (notice("passed", fighter=who(find(state, action.fighter))),))


def _change_weapon(state: State, action: ChangeWeapon) -> Outcome[State]:
    fighter: Fighter = find(state, action.fighter)
    weapon = fighter.sheet.weapon(action.weapon)
    if weapon is None or fighter.is_out_of(weapon.key):
        raise IllegalAction("weapon.not_carried", fighter=who(fighter))
    if weapon.key == fighter.in_hand:
        raise IllegalAction("weapon.already_in_hand", fighter=who(fighter))
    headline = step("wields", Origin.HOUSE, fighter=who(fighter), weapon=weapon_name(weapon))
    return Outcome(with_fighters(state, wield(fighter, weapon.key)), (Event(headline),))


def _stand_up(state: State, fighter: Fighter) -> Outcome[State]:
    if not conditions.is_down(fighter):
        raise IllegalAction("stand.needless", fighter=who(fighter))
    told = notice("stands", Origin.HOUSE, fighter=who(fighter))
    return Outcome(with_fighters(state, conditions.stand_up(fighter).state), (told,))
