"""The round as it will be rolled, which every row, form and figure of the board reads."""

from functools import lru_cache

from combat.rules.pool import State, Tables, exchange, play, rolls, shots
from combat.rules.pool.actions import Declare
from combat.rules.pool.state import RoundPhase
from combat.rules.seam import find
from combat.systems.pool.types import VisibleFight


# Each board asks several times, and so does the action that is sent from it.
@lru_cache(maxsize=64)
def preview(state: State, tables: Tables, declared: Declare | None = None) -> State:
    return play.preview(state, tables, declared)


def as_rolled(visible: VisibleFight) -> State:
    return preview(visible.state, visible.tables)


def pool_sizes(visible: VisibleFight) -> dict[int, int]:
    """The dice of everyone who has yet to roll."""
    state = as_rolled(visible)
    fighters, engaged = state.by_id(), state.engagements()
    return {id: aim.reading.dice for id, aim in shots_due(visible).items()} | {
        id: max(
            reading.dice
            for reading in exchange.readings(
                state, fighters[id], [fighters[foe] for foe in engaged[id]], visible.tables
            )
        )
        for id in rolls.yet_to_roll(state)
        if id in engaged
    }


def shots_due(visible: VisibleFight) -> dict[int, shots.PossibleShot]:
    """The shots that have yet to be rolled, by shooter."""
    state = as_rolled(visible)
    return {
        each.id: shots.possible_shot(state, each, find(state, each.shooting_at), visible.tables)
        for each in state.fighters
        if each.shooting_at and not each.throw and state.phase is not RoundPhase.SPEND
    }
