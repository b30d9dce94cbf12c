"""Changing a round whose dice are already down: a mended roll, and a lurker who strikes."""

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.pool import defaults, exchange, rolls
from combat.rules.pool.state import Claim, Fighter, Phase, Reading, State
from combat.rules.pool.tables import Tables
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import Event, IllegalAction, step


def mend_roll(state: State, fighter_id: int, tables: Tables, dice: Dice) -> Outcome[State]:
    """Replace a roll, with the same dice and thresholds, and compare it with its foes' again."""
    old: Fighter = find(state, fighter_id)
    if old.throw is None:
        raise IllegalAction("mend.no_roll", fighter=who(old))
    throw, thrown = rolls.throw_pool(old, old.throw.readings, dice)
    fighter = replace(old, throw=throw)
    headline = step("mended", rolls=(thrown,), fighter=who(old), successes=thrown.total)
    steps = [rolls.explain_successes(old, find(state, each.foe), each) for each in throw.readings]
    mended = Outcome(with_fighters(state, fighter), (Event(headline, tuple(steps)),))
    if state.phase is not Phase.SPEND:
        return mended
    compared = _compare_again(state, mended.state, fighter_id, tables, dice)
    return Outcome(compared.state, mended.events + compared.events)


def strike(state: State, fighter_id: int, tables: Tables, dice: Dice) -> Outcome[State]:
    """Give a fighter who has just stopped lurking a target in this round.

    A target who has already rolled keeps those dice, and they are read against the newcomer too.
    """
    fighter: Fighter = replace(find(state, fighter_id), holding=False)
    state = with_fighters(state, fighter)
    if state.phase not in (Phase.ROLL, Phase.SPEND):
        return Outcome(state)
    state = defaults.with_targets(state, tables, only=fighter_id)
    fighter = find(state, fighter_id)
    if fighter.target is None:
        return Outcome(state)
    foe: Fighter = find(state, fighter.target)
    state = with_fighters(
        state, _also_facing(state, fighter, foe, tables), _also_facing(state, foe, fighter, tables)
    )
    if state.phase is Phase.ROLL:
        return Outcome(state)
    rolled = rolls.roll(state, rolls.yet_to_roll(state), tables, dice)
    compared = rolls.compare_pairs(rolled.state, {fighter.id: foe.id}, tables, dice)
    return Outcome(compared.state, rolled.events + compared.events)


def _also_facing(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> Fighter:
    throw = fighter.throw
    if throw is None or any(each.foe == foe.id for each in throw.readings):
        return fighter
    reading = replace(throw.readings[0], foe=foe.id)
    if throw.faces:
        distance = state.pair(fighter.id, foe.id, tables).distance
        needed = exchange.threshold_against(fighter, foe, distance, tables)
        size = min(each.dice for each in throw.readings)
        reading = Reading(foe.id, size, needed, exchange.successes(throw.faces[:size], needed))
    return replace(fighter, throw=replace(throw, readings=(*throw.readings, reading)))


def _compare_again(
    before: State, state: State, fighter_id: int, tables: Tables, dice: Dice
) -> Outcome[State]:
    # A claim outlasts the target of a fighter who has been felled since the roll.
    targets = state.targets() | {each.fighter: each.target for each in state.owed}
    targets = {
        id: target
        for id, target in targets.items()
        if fighter_id in (id, target) and not _is_unchanged(before, state, id, target)
    }
    cleared = replace(
        state,
        claims=tuple([each for each in state.claims if each.fighter not in targets]),
        ties=tuple([each for each in state.ties if each.fighter not in targets]),
        doubts=tuple([each for each in state.doubts if each.fighter not in targets]),
    )
    compared = rolls.compare_pairs(cleared, targets, tables, dice)
    claims = tuple([_with_old_plan(claim, before) for claim in compared.state.claims])
    return Outcome(replace(compared.state, claims=claims), compared.events)


def _is_unchanged(before: State, after: State, one: int, other: int) -> bool:
    """Whether both still have the same successes. If so, what was made of a tie stands too."""
    was, now = (
        (find(state, one).against(other), find(state, other).against(one))
        for state in (before, after)
    )
    return was == now


def _with_old_plan(claim: Claim, before: State) -> Claim:
    """Settling the round then drops the plan if it is no longer legal."""
    old = before.claim(claim.fighter)
    if old is None or old.target != claim.target:
        return claim
    return replace(claim, plan=old.plan, dice=old.dice)
