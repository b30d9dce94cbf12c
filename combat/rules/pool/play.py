"""Play one action of a Megazoria fight."""

from msgspec.structs import replace

from combat.rules import moving, stunts, tactics
from combat.rules.deeds import Attempt
from combat.rules.dice import Dice
from combat.rules.pool import (
    actions,
    checks,
    declaring,
    deeds,
    defaults,
    harm,
    movement,
    referee,
    resolution,
    revising,
    rolls,
    rounds,
    shooting,
    spending,
)
from combat.rules.pool.actions import Action
from combat.rules.pool.closing import close_declarations
from combat.rules.pool.state import Readiness, RoundPhase, State
from combat.rules.pool.tables import Tables
from combat.rules.rollers import SetRoller
from combat.rules.seam import Outcome, find, who
from combat.rules.steps import Event, IllegalAction, notice


def apply(state: State, action: Action, tables: Tables, dice: Dice) -> Outcome[State]:
    played = _play(state, action, tables, dice)
    return played.then(rounds.settle(played.state, tables, dice))


def play_on(state: State, tables: Tables, dice: Dice) -> State | None:
    action = defaults.default_action(state, tables)
    return apply(state, action, tables, dice).state if action else None


def preview(state: State, tables: Tables, declared: actions.Declare | None = None) -> State:
    """Return the round as it will be rolled: after everyone's moves, targets and changes of weapon.

    With `declared`, it is the round that this declaration would make, or `IllegalAction`.
    """
    if declared:
        # The fighter stays undecided, so that the rolling doesn't start.
        walks = declared.walks
        if walks is None:
            walks = declared.readiness is Readiness.DECIDING
        undecided = replace(declared, readiness=Readiness.DECIDING, walks=walks)
        state = apply(state, undecided, tables, Dice.scripted([])).state
    return close_declarations(state, tables).state if state.round else state


def lane(action: Action) -> int | None:
    match action:
        case actions.Declare() | actions.RollPool() | actions.AllIn() | actions.Check():
            return action.fighter
        case actions.Spend(revising=False) | actions.TypeBlowDice() | moving.Move():
            return action.fighter
        case actions.Evade() | Attempt() | stunts.ProposeStunt() | SetRoller():
            return action.fighter
    return None


def _play(state: State, action: Action, tables: Tables, dice: Dice) -> Outcome[State]:
    match action:
        case actions.RollAll():
            _require_phase(state, tables, RoundPhase.DECLARE, RoundPhase.ROLL)
            closed = close_declarations(state, tables)
            return closed.then(_roll_all(closed.state, action, tables, dice, state.phase))
        case actions.Spend():
            return spending.spend(state, action, tables)
        case actions.Resolve():
            _require_phase(state, tables, RoundPhase.SPEND)
            return _resolve(state, tables, dice)
        case actions.Declare():
            _require_phase(state, tables, RoundPhase.DECLARE)
            dropped = stunts.drop(state, action.fighter)
            return dropped.then(declaring.declare(dropped.state, action, tables))
        case Attempt():
            return deeds.attempt(state, action, tables, dice)
        case stunts.ProposeStunt():
            return deeds.propose(state, action, tables)
        case actions.Stunt():
            return deeds.perform(state, action, tables, dice)
        case actions.CallForRolls():
            _require_phase(state, tables, RoundPhase.DECLARE)
            return close_declarations(state, tables).after(notice("called"))
        case actions.RollPool():
            _require_phase(state, tables, RoundPhase.ROLL)
            if action.fighter not in rolls.yet_to_roll(state):
                raise IllegalAction("roll.not_due", fighter=who(find(state, action.fighter)))
            return rolls.roll(state, [action.fighter], tables, dice)
        case actions.Evade():
            _require_phase(state, tables, RoundPhase.ROLL)
            return shooting.evade(state, find(state, action.fighter), tables, dice)
        case SetRoller():
            return declaring.set_roller(state, action)
        case actions.MendEvasion():
            return revising.mend_evasion(state, action.fighter, tables, dice)
        case actions.MendRoll():
            return revising.mend_roll(state, action.fighter, tables, dice)
        case actions.RollInitiative():
            return rolls.settle_doubt(state, {action.fighter, action.foe}, tables, dice)
        case actions.AllIn():
            return spending.all_in(state, action)
        case actions.TypeBlowDice():
            for name, _text in action.dice:
                dice.use(name, action.fighter)
            return spending.type_blow_dice(state, action)
        case actions.Rule():
            return referee.rule(state, action, tables)
        case actions.ImposeOnAll():
            return referee.impose_on_all(state, action, tables)
        case actions.SetPair():
            return referee.place(state, action, tables, dice)
        case actions.OpenHostilities():
            return referee.open_hostilities(state, action.side)
        case actions.DirectBlow():
            return referee.direct_blow(state, action, tables, dice)
        case moving.Move():
            mover = find(state, action.fighter)
            hindrance = movement.hindrance(state, mover, tables)
            return moving.move(state, action, movement.speed(mover, tables), hindrance)
        case tactics.Flee():
            return tactics.flee(state, action)
        case actions.Check():
            _, event = checks.check(find(state, action.fighter), action.trial, tables, dice)
            return Outcome(state, (event,))


def _roll_all(
    state: State, action: actions.RollAll, tables: Tables, dice: Dice, began_in: RoundPhase
) -> Outcome[State]:
    spared = {*dice.reserved, *[e.id for e in state.fighters if action.sparing and e.rolls_own]}
    if spared:
        rolled = rolls.roll_others(state, spared, tables, dice)
        if rolled.events:
            return rolled
        if began_in is RoundPhase.DECLARE:
            return Outcome(rolled.state, (notice("called"),))
        if action.sparing:
            raise IllegalAction("roll.all_claimed")
    # If only reserved dice are left, rolling them is refused with their fighters' names.
    return rolls.roll(state, rolls.yet_to_roll(state), tables, dice)


def _require_phase(state: State, tables: Tables, *phases: RoundPhase) -> None:
    if not state.round:
        raise IllegalAction("phase.not_begun")
    if state.phase is RoundPhase.DECLARE and not harm.is_contested(state, tables):
        raise IllegalAction(f"phase.{RoundPhase.OVER}")
    if state.phase not in phases:
        raise IllegalAction(f"phase.{state.phase}")


def _resolve(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    events: list[Event] = []
    # After an all-in, the second fighter can plan only once the first has, so repeat.
    while waiting := defaults.spends_due(state, tables):
        for action in waiting.values():
            if isinstance(action, actions.Spend) and not dice.watched:
                state = spending.with_plan(state, action)
                continue
            declared = _play(state, action, tables, dice)
            state = declared.state
            events += declared.events
    landed = resolution.carry_out(state, tables, dice).after(*events)
    return landed.then(rounds.finish_round(landed.state, tables, dice))
