"""Closing the declarations, which gives the round as it will be rolled.

Until then, the state holds only what was declared. Closing uses no dice, so the pages show its
result ahead of time, and rolling starts from that same result.
"""

from functools import lru_cache

from msgspec.structs import replace

from combat.rules import moving
from combat.rules.pool import effects, harm, movement, targets
from combat.rules.pool.state import Fighter, Readiness, RoundPhase, State
from combat.rules.pool.tables import Tables
from combat.rules.seam import Outcome, find
from combat.rules.tactics import Tactic, skirmish_move, tactic_of


# Saves a twentieth of a forecast on a field, whose fights all begin alike.
@lru_cache(maxsize=16)
def close_declarations(state: State, tables: Tables) -> Outcome[State]:
    """Make everyone's moves, and settle whom each attacks and with what."""
    if state.phase is not RoundPhase.DECLARE:
        return Outcome(state)
    walked = _skirmish(state, tables)
    moved = movement.close_in(targets.with_open_targets(walked.state, tables), tables)
    closed = targets.with_every_target(replace(moved.state, phase=RoundPhase.ROLL), tables)
    return Outcome(closed, walked.events + moved.events + targets.changes(state, closed, tables))


def keeps_distance(fighter: Fighter) -> bool:
    """Whether they walk to cover, or away from a foe, before they shoot."""
    if fighter.shot is None or tactic_of(fighter) is not Tactic.SKIRMISH:
        return False
    return fighter.readiness is Readiness.DECIDING if fighter.walks is None else fighter.walks


def skirmish_walk(state: State, fighter: Fighter, tables: Tables) -> moving.Move | None:
    """Return the walk that would keep a shooter's cover and distance, if they are free to."""
    if not state.field or effects.holds_back(fighter):
        return None
    standing = list(harm.fighting(state, tables).values())
    move = skirmish_move(state, fighter, standing, movement.speed(fighter, tables))
    return None if move is None or movement.hindrance(state, fighter, tables) else move


def _skirmish(state: State, tables: Tables) -> Outcome[State]:
    walkers = [e for e in state.fighters if e.shot and keeps_distance(e) and not e.lurking]
    moves = [move for each in walkers if (move := skirmish_walk(state, each, tables))]
    walked = Outcome(state)
    for move in moves:
        speed = movement.speed(find(state, move.fighter), tables)
        walked = walked.then(moving.move(walked.state, move, speed))
    return walked
