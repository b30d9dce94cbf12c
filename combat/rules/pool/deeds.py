"""Helping, first aid and stunts in Megazoria, which are declared in place of an attack.

Each takes effect as it is declared, so it is there before anyone rolls, and in every pool that is
shown. Grabbing and knocking down are dominations: see `spending`.
"""

from msgspec.structs import replace

from combat.rules import deeds, stunts
from combat.rules.deeds import Attempt, Deed
from combat.rules.dice import Dice
from combat.rules.pool import checks, effects, exchange, harm, movement, recovery, referee
from combat.rules.pool.actions import DirectBlow, Stunt
from combat.rules.pool.chances.exchange import successes
from combat.rules.pool.plans import Trial
from combat.rules.pool.state import Fighter, Readiness, RoundPhase, State
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import DEXTERITY
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import PUBLIC, IllegalAction, Origin, step

HEALING = "healing"


def is_over(state: State, tables: Tables) -> bool:
    """Whether the fight is over, as far as those in the open can tell."""
    sides = {each.side for each in state.fighters if harm.is_fighting(each, tables)}
    return len(sides) < 2 and state.phase in (RoundPhase.DECLARE, RoundPhase.OVER)


def inability(state: State, fighter: Fighter, tables: Tables) -> str:
    """Return the key of the reason why a fighter can't give this round to a deed, or else ""."""
    if not state.round or not harm.is_fighting(fighter, tables) or is_over(state, tables):
        return "deed.unable"
    if state.phase is not RoundPhase.DECLARE:
        return f"phase.{state.phase}"
    return "deed.unable" if effects.holds_back(replace(fighter, stunt="")) else ""


def refusal(state: State, action: Attempt, tables: Tables) -> str:
    """Return the key of the reason why this can't be tried, or else ""."""
    fighter, other = find(state, action.fighter), find(state, action.target)
    if other.lurking or not deeds.is_present(other):
        return "deed.gone"
    match action.deed:
        case Deed.LET_GO:
            if fighter.grabbing != other.id:
                return "hold.none"
            return "" if state.phase is RoundPhase.DECLARE else f"phase.{state.phase}"
        case Deed.HELP:
            is_standing = harm.is_standing(other, tables)
            refused = deeds.help_refusal(fighter, other, tables) if is_standing else "deed.gone"
        case Deed.FIRST_AID:
            refused = deeds.aid_refusal(fighter, other, is_hurt=recovery.is_dying(other, tables))
            if not exchange.has_characteristic(fighter.sheet, DEXTERITY, tables):
                return "characteristic.lacking"
            if state.round and is_over(state, tables) and harm.is_fighting(fighter, tables):
                return refused
            refused = refused or "aid.engaged" * bool(movement.pinned_by(state, fighter, tables))
        case _:
            return "deed.domination"
    is_near = deeds.is_within_a_walk(state, fighter.id, other.id, _pace(state, fighter, tables))
    return inability(state, fighter, tables) or refused or "deed.too_far" * (not is_near)


def attempt(state: State, action: Attempt, tables: Tables, dice: Dice) -> Outcome[State]:
    fighter, other = find(state, action.fighter), find(state, action.target)
    if refused := refusal(state, action, tables):
        raise IllegalAction(refused, fighter=who(fighter), other=who(other))
    if action.deed is Deed.LET_GO:
        return deeds.let_go(state, fighter)
    done = stunts.drop(state, fighter.id)
    if not is_over(state, tables):
        pace = _pace(state, fighter, tables)
        done = done.then(
            deeds.walk_up(_occupied(done.state, fighter.id), fighter.id, other.id, pace)
        )
    other = find(done.state, other.id)
    if action.deed is Deed.HELP:
        return done.then(deeds.give_help(done.state, fighter, other))
    return done.then(_first_aid(done.state, fighter, other, tables, dice))


def aid_trial(tables: Tables) -> Trial:
    return Trial(DEXTERITY, tables.deeds.first_aid, HEALING if tables.skill(HEALING) else "")


def aid_dice(healer: Fighter, tables: Tables) -> int:
    return exchange.check_pool(healer, DEXTERITY, aid_trial(tables).skill, tables).size()


def chance(state: State, action: Attempt, tables: Tables) -> float | None:
    """Return the chance that a deed works, or None for one that needs no roll."""
    if action.deed is not Deed.FIRST_AID:
        return None
    chances = successes(aid_dice(find(state, action.fighter), tables), tables.deeds.first_aid)
    return sum(chances[tables.deeds.first_aid_successes :])


def propose(state: State, action: stunts.ProposeStunt, tables: Tables) -> Outcome[State]:
    """Have a fighter wait for a ruling. The round waits too, since they aren't ready."""
    fighter: Fighter = find(state, action.fighter)
    if not action.words.strip():
        if fighter.stunt and state.phase is not RoundPhase.DECLARE:
            # The rolls have begun without their attack.
            state = with_fighters(state, replace(fighter, busy=True))
        return stunts.propose(state, action)
    if refused := inability(state, fighter, tables):
        raise IllegalAction(refused, fighter=who(fighter))
    waiting = replace(fighter, readiness=Readiness.DECIDING)
    return stunts.propose(with_fighters(state, waiting), action)


def perform(state: State, stunt: Stunt, tables: Tables, dice: Dice) -> Outcome[State]:
    """Carry out the GM's ruling on a stunt. Once the rolls have begun, a new one is free."""
    fighter: Fighter = find(state, stunt.fighter)
    if not (state.round and harm.is_standing(fighter, tables)):
        raise IllegalAction("deed.unable", fighter=who(fighter))
    if fighter.stunt or (state.phase is RoundPhase.DECLARE and not is_over(state, tables)):
        state = _occupied(state, fighter.id)
    outcome = stunts.begin(state, stunt)
    scored = 1
    if stunt.check:
        scored, check = checks.check(fighter, stunt.check, tables, dice)
        outcome = Outcome(outcome.state, (*outcome.events, check))

    def strike(state: State, id: int) -> Outcome[State]:
        blow = DirectBlow(id, stunt.kind, stunt.potency)
        return referee.direct_blow(state, blow, tables, dice) if stunt.potency else Outcome(state)

    return outcome.then(stunts.finish(outcome.state, stunt, scored > 0, strike))


def _pace(state: State, fighter: Fighter, tables: Tables) -> float:
    return 0 if movement.hindrance(state, fighter, tables) else movement.speed(fighter, tables)


def _occupied(state: State, id: int) -> State:
    """Have a fighter hold back for the rest of the round, with nothing left to declare."""
    fighter: Fighter = find(state, id)
    if fighter.readiness is Readiness.DECIDING:
        fighter = replace(fighter, readiness=Readiness.ROLLING)
    return with_fighters(state, replace(fighter, busy=True))


def _first_aid(
    state: State, healer: Fighter, patient: Fighter, tables: Tables, dice: Dice
) -> Outcome[State]:
    scored, rolled = checks.check(healer, aid_trial(tables), tables, dice)
    needed = tables.deeds.first_aid_successes
    goal = step(
        "aid.needs", Origin.HOUSE, reveals=PUBLIC, face=tables.deeds.first_aid, count=needed
    )
    check = checks.told_roll("rolled", healer, rolled.headline.rolls[0], (*rolled.steps, goal))
    if scored < needed:
        return deeds.aid_failed(state, healer, patient, final=is_over(state, tables)).after(check)
    stable = recovery.stabilised(patient, tables) if recovery.is_dying(patient, tables) else None
    return deeds.aid_given(state, healer, patient, stable).after(check)
