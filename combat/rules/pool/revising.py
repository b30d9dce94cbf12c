"""Changing a round whose dice are already down: a mended roll, and a lurker who strikes."""

from msgspec.structs import replace

from combat.rules import moving
from combat.rules.dice import Dice
from combat.rules.pool import (
    checks,
    defaults,
    effects,
    exchange,
    harm,
    movement,
    rolls,
    shooting,
    targets,
)
from combat.rules.pool.state import Claim, Fighter, Reading, RoundPhase, State, Throw
from combat.rules.pool.tables import Tables
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import IllegalAction


def mend_roll(state: State, fighter_id: int, tables: Tables, dice: Dice) -> Outcome[State]:
    """Replace a roll, with the same dice and thresholds, and compare it with its foes' again."""
    old: Fighter = find(state, fighter_id)
    if old.throw is None:
        raise IllegalAction("mend.no_roll", fighter=who(old))
    throw, thrown = rolls.throw_pool(old, old.throw.readings, dice)
    foes = state.by_id()
    steps = [rolls.explain_successes(old, foes[e.foe], e) for e in throw.readings if e.foe in foes]
    told = checks.told_roll("mended", old, thrown, steps)
    return _compare_again(state, old, replace(throw, shot=old.loosed), tables, dice).after(told)


def mend_evasion(state: State, shooter_id: int, tables: Tables, dice: Dice) -> Outcome[State]:
    """Replace the roll that evaded a fighter's shot, and compare it with the shot again."""
    shooter: Fighter = find(state, shooter_id)
    size, throw = shooting.dice_evaded_with(state, shooter, tables), shooter.throw
    if not size:
        raise IllegalAction("mend.no_roll", fighter=who(shooter))
    if throw is None or throw.shot is None:
        return shooting.evade_shots(state, [shooter_id], tables, dice)
    target, name = find(state, throw.readings[0].foe), shooting.evasion_name(shooter_id)
    thrown = checks.roll_pool(name, size, tables.shots.evasion, target.id, dice)
    throw = replace(throw, shot=replace(throw.shot, evaded=thrown.total))
    told = checks.told_roll("mended", target, thrown)
    return _compare_again(state, shooter, throw, tables, dice).after(told)


def strike(state: State, fighter_id: int, tables: Tables, dice: Dice) -> Outcome[State]:
    """Give a fighter who has just stopped lurking a target in this round.

    A target who has already rolled keeps those dice, and they are read against the newcomer too.
    """
    fighter: Fighter = replace(find(state, fighter_id), holding=False)
    foes = [e.id for e in state.fighters if e.side != fighter.side and harm.is_fighting(e, tables)]
    if not fighter.shot:
        fighter = replace(fighter, target=moving.nearest(state, fighter_id, foes))
    state = with_fighters(state, fighter)
    if state.phase not in (RoundPhase.ROLL, RoundPhase.SPEND):
        return Outcome(state)
    if fighter.shot:
        return _shoot(state, fighter_id, tables, dice)
    state = defaults.with_targets(state, tables, only=fighter_id)
    fighter = find(state, fighter_id)
    if fighter.target is None:
        return Outcome(state)
    foe: Fighter = find(state, fighter.target)
    if effects.holds_back(fighter):
        return Outcome(with_fighters(state, replace(fighter, idle=True)))
    # The others have made their moves.
    speed = movement.speed(fighter, tables)
    walked = moving.approach(state, moving.Pursuit(fighter.id, foe.id, speed))
    state = walked.state
    has_run = moving.has_run(state, fighter.id, speed)
    if has_run or not movement.in_reach(state, fighter, foe, tables):
        return Outcome(with_fighters(state, replace(fighter, idle=True)), walked.events)
    state = with_fighters(
        state, _also_facing(state, fighter, foe, tables), _also_facing(state, foe, fighter, tables)
    )
    if state.phase is RoundPhase.ROLL:
        return Outcome(state, walked.events)
    rolled = rolls.roll(state, rolls.yet_to_roll(state), tables, dice)
    compared = rolls.compare_pairs(rolled.state, [(fighter.id, foe.id)], tables, dice)
    return walked.then(rolled).then(compared)


def _shoot(state: State, fighter_id: int, tables: Tables, dice: Dice) -> Outcome[State]:
    state = targets.with_usable_shots(state, tables)
    shooter: Fighter = find(state, fighter_id)
    if shooter.shot is None or shooter.throw:
        return Outcome(state)
    state = with_fighters(state, targets.with_shot_target(state, shooter, tables))
    state = targets.without_blocked_shots(state, tables)
    target = find(state, fighter_id).shooting_at
    if state.phase is RoundPhase.ROLL or target is None:
        return Outcome(state)
    rolled = rolls.roll(state, [fighter_id], tables, dice)
    return rolled.then(rolls.compare_pairs(rolled.state, [(fighter_id, target)], tables, dice))


def _also_facing(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> Fighter:
    throw = fighter.throw
    if throw is None or any(each.foe == foe.id for each in throw.readings):
        return fighter
    reading = replace(throw.readings[0], foe=foe.id)
    if foe.surprises(fighter):
        size = min(exchange.surprised_pool(fighter, 1, tables).size(), reading.dice)
        reading = replace(reading, dice=size, threshold=tables.surprise.threshold)
    elif throw.faces:
        distance = state.pair(fighter.id, foe.id, tables).distance
        needed = exchange.threshold_against(fighter, foe, distance, tables)
        reading = Reading(foe.id, min(each.dice for each in throw.readings), needed)
    reading = exchange.read(reading, throw.faces, reading.successes)
    return replace(fighter, throw=replace(throw, readings=(*throw.readings, reading)))


def _compare_again(
    before: State, fighter: Fighter, throw: Throw, tables: Tables, dice: Dice
) -> Outcome[State]:
    """Give a fighter another throw, and compare it again if the old one has been compared."""
    state = with_fighters(before, replace(fighter, throw=throw))
    if state.phase is not RoundPhase.SPEND:
        return Outcome(state)
    # A claim outlasts the target of a fighter who has been felled since the roll.
    every = dict.fromkeys([*state.attacks(), *((each.fighter, each.target) for each in state.owed)])
    present = state.by_id()
    attacks = [
        (id, target)
        for id, target in every
        if target in present
        # An evasion isn't its target's roll.
        and (fighter.id == id or (fighter.id == target and not present[id].loosed))
        and not _is_unchanged(before, state, id, target)
    ]
    cleared = state.owing_only(lambda owed: (owed.fighter, owed.target) not in attacks)
    compared = rolls.compare_pairs(cleared, attacks, tables, dice)
    claims = tuple([_with_old_plan(claim, before) for claim in compared.state.claims])
    return Outcome(replace(compared.state, claims=claims), compared.events)


def _is_unchanged(before: State, after: State, one: int, other: int) -> bool:
    """Whether both still have the same successes. If so, what was made of a tie stands too."""
    was, now = (
        (find(state, one).against(other), find(state, other).against(one), find(state, one).loosed)
        for state in (before, after)
    )
    return was == now


def _with_old_plan(claim: Claim, before: State) -> Claim:
    """Return the claim with the plan that it had before.

    Settling the round then drops the plan if it is no longer legal.
    """
    old = next((e for e in before.claims_of(claim.fighter) if e.target == claim.target), None)
    return replace(claim, plan=old.plan, dice=old.dice) if old else claim
