"""Those who aren't striking their target this round: they shoot, close in, reload or wait."""

from typing import NamedTuple

from combat.rules.pool import effects, movement, shots
from combat.rules.pool.shots import PossibleShot
from combat.rules.pool.state import Fighter, RoundPhase, State
from combat.rules.ranges import LineOfFire
from combat.systems.pool.types import VisibleFight


class NotStriking(NamedTuple):
    """What a fighter who isn't striking is doing, and to whom.

    `foe` and `line` are None if the viewer can't see the target. `doing` is a term, or "".
    """

    foe: Fighter | None
    line: LineOfFire | None
    doing: str
    # The shot, until it is rolled.
    aim: PossibleShot | None


def not_striking(visible: VisibleFight, state: State) -> dict[int, NotStriking]:
    """Return what each of those fighters does in the round as it is rolled, by id."""
    return {
        each.id: _of(visible, state, each)
        for each in state.fighters
        if _is_not_striking(each) and visible.sees(each.id)
    }


def _is_not_striking(fighter: Fighter) -> bool:
    return fighter.idle or (fighter.shot is not None and fighter.target is None)


def _of(visible: VisibleFight, state: State, fighter: Fighter) -> NotStriking:
    tables, foe = visible.tables, state.by_id().get(fighter.goal or 0)
    if foe is None:
        return NotStriking(None, None, "", None)
    to_roll = fighter.shooting_at and not fighter.throw and state.phase is not RoundPhase.SPEND
    aim = shots.possible_shot(state, fighter, foe, tables) if to_roll else None
    if not visible.sees(foe.id):
        return NotStriking(None, None, "", aim)
    return NotStriking(
        foe, shots.line_to(state, fighter, foe, tables), _doing(visible, state, fighter, foe), aim
    )


def _doing(visible: VisibleFight, state: State, fighter: Fighter, foe: Fighter) -> str:
    if not fighter.idle:
        return ""
    if effects.holds_back(fighter):
        return "idle.held_back"
    if fighter.shot is None:
        return "idle.closing" if movement.speed(fighter, visible.tables) else "idle.out_of_reach"
    if shots.rounds_to_reload(fighter):
        return "idle.reloading"
    return "idle.no_shot" if shots.obstacle(state, fighter, foe, visible.tables) else "idle.running"
