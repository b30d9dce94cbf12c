"""Play one action of a Megazoria fight."""

from msgspec.structs import replace

from combat.rules import moving
from combat.rules.dice import Dice
from combat.rules.pool import (
    actions,
    checks,
    defaults,
    exchange,
    harm,
    movement,
    referee,
    resolution,
    revising,
    rolls,
    rounds,
    spending,
)
from combat.rules.pool.actions import Action
from combat.rules.pool.state import Fighter, Phase, State
from combat.rules.pool.tables import Tables
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import PUBLIC, Arg, Event, IllegalAction, Origin, step


def apply(state: State, action: Action, tables: Tables, dice: Dice) -> Outcome[State]:
    played = _play(state, action, tables, dice)
    settled = rounds.settle(played.state, tables, dice)
    return Outcome(settled.state, played.events + settled.events)


def lane(action: Action) -> int | None:
    match action:
        case actions.Declare() | actions.RollPool() | actions.AllIn() | actions.Check():
            return action.fighter
        case actions.Spend(revising=False) | actions.TypeBlowDice() | moving.Move():
            return action.fighter
    return None


def _play(state: State, action: Action, tables: Tables, dice: Dice) -> Outcome[State]:
    match action:
        case actions.Declare():
            _require_phase(state, tables, Phase.DECLARE)
            return _declare(state, action, tables)
        case actions.CallForRolls():
            _require_phase(state, tables, Phase.DECLARE)
            called = Event(step("called", reveals=PUBLIC))
            return Outcome(replace(state, phase=Phase.ROLL), (called,))
        case actions.RollPool():
            _require_phase(state, tables, Phase.ROLL)
            if action.fighter not in rolls.yet_to_roll(state):
                raise IllegalAction("roll.not_due", fighter=who(find(state, action.fighter)))
            return rolls.roll(state, [action.fighter], tables, dice)
        case actions.RollAll():
            _require_phase(state, tables, Phase.DECLARE, Phase.ROLL)
            state = replace(state, phase=Phase.ROLL)
            rollers = rolls.unclaimed(state, dice) if action.sparing else rolls.yet_to_roll(state)
            return rolls.roll(state, rollers, tables, dice)
        case actions.MendRoll():
            return revising.mend_roll(state, action.fighter, tables, dice)
        case actions.RollInitiative():
            return rolls.settle_doubt(state, {action.fighter, action.foe}, tables, dice)
        case actions.AllIn():
            return spending.all_in(state, action)
        case actions.Spend():
            return spending.spend(state, action, tables)
        case actions.TypeBlowDice():
            return spending.type_blow_dice(state, action)
        case actions.Resolve():
            _require_phase(state, tables, Phase.SPEND)
            return _resolve(state, tables, dice)
        case actions.Rule():
            return referee.rule(state, action, tables)
        case actions.ImposeOnAll():
            return referee.impose_on_all(state, action, tables)
        case actions.Place():
            return referee.place(state, action, tables, dice)
        case actions.OpenHostilities():
            return referee.open_hostilities(state, action.side)
        case actions.DirectBlow():
            return referee.direct_blow(state, action, tables, dice)
        case moving.Move():
            mover = find(state, action.fighter)
            if hindrance := movement.hindrance(state, mover, tables):
                raise IllegalAction(hindrance, fighter=who(mover))
            return moving.move(state, action, movement.speed(mover, tables))
        case actions.Check():
            _, event = checks.check(find(state, action.fighter), action.trial, tables, dice)
            return Outcome(state, (event,))


def _require_phase(state: State, tables: Tables, *phases: Phase) -> None:
    if not state.round:
        raise IllegalAction("phase.not_begun")
    if state.phase is Phase.DECLARE:
        sides = {each.side for each in state.fighters if harm.is_fighting(each, tables)}
        if len(sides) < 2:
            raise IllegalAction(f"phase.{Phase.OVER}")
    if state.phase not in phases:
        raise IllegalAction(f"phase.{state.phase}")


def _declare(state: State, action: actions.Declare, tables: Tables) -> Outcome[State]:
    old: Fighter = find(state, action.fighter)
    fighter = replace(
        old,
        target=action.target,
        holding=action.target is None,
        characteristic=action.characteristic,
        skill=action.skill,
        in_hand=action.weapon,
        readiness=action.readiness,
    )
    if not harm.is_standing(old, tables):
        raise IllegalAction("declare.out", fighter=who(old))
    if old.lurking:
        raise IllegalAction("lurking", fighter=who(old))
    _require_style(fighter, tables)
    told: dict[str, Arg] = {
        "fighter": who(fighter),
        "characteristic": tables.name_of_characteristic(action.characteristic),
        "skill": tables.name_of_skill(action.skill),
        "weapon": fighter.weapon(tables).named,
    }
    if action.target is not None:
        foe: Fighter = find(state, action.target)
        if foe.side == fighter.side or not harm.is_standing(foe, tables):
            raise IllegalAction("declare.no_foe")
        if foe.lurking:
            raise IllegalAction("lurking", fighter=who(foe))
        told["foe"] = who(foe)

    usual = defaults.declaration(old, tables)
    if replace(action, readiness=usual.readiness) == usual:
        # Keep the stored skill, so that a forbidden speciality returns when the GM allows it.
        return Outcome(with_fighters(state, replace(old, readiness=action.readiness)))
    headline = step("declared" if "foe" in told else "holds_back", Origin.TEXT, reveals=(old.id,))
    return Outcome(with_fighters(state, fighter), (Event(replace(headline, args=told)),))


def _require_style(fighter: Fighter, tables: Tables) -> None:
    if not fighter.can_wield(fighter.in_hand):
        raise IllegalAction("declare.weapon", fighter=who(fighter))
    if not exchange.has_characteristic(fighter.sheet, fighter.characteristic, tables):
        raise IllegalAction("characteristic.lacking", fighter=who(fighter))
    if not exchange.knows(fighter.sheet, fighter.skill, tables):
        raise IllegalAction("declare.untrained", fighter=who(fighter))
    weapon = fighter.weapon(tables)
    if not exchange.suits(fighter.skill, weapon, fighter.ruling):
        key = "declare.unsuited" if fighter.ruling.speciality is None else "declare.forbidden"
        raise IllegalAction(key, skill=tables.name_of_skill(fighter.skill), weapon=weapon.named)


def _resolve(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    events: list[Event] = []
    # After an all-in, the second fighter can plan only once the first has, so repeat.
    while waiting := defaults.choices(state, tables).waiting:
        for action in waiting.values():
            declared = _play(state, action, tables, dice)
            state = declared.state
            events += declared.events
    landed = resolution.carry_out(state, tables, dice)
    ended = rounds.end_round(landed.state, tables)
    return Outcome(ended.state, (*events, *landed.events, *ended.events))
