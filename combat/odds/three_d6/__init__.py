"""Odds in the 3d6 system."""

from msgspec.structs import replace

from combat.odds.engine import Engine
from combat.odds.forecast import FIGHTS, Forecast, Progress, simulate, unwatched
from combat.odds.three_d6.coverage import covers as covers
from combat.odds.three_d6.duel import is_duel, solve_duel
from combat.odds.three_d6.simulation import Simulator
from combat.rules import three_d6
from combat.rules.three_d6 import State, Tables

ENGINE = Engine(three_d6, lambda fighter, tables: not fighter.life)


def forecast(
    state: State, tables: Tables, fights: int = FIGHTS, progress: Progress = unwatched
) -> Forecast:
    if not covers(state, tables):
        crewed = tuple([replace(each, crewed=True) for each in state.fighters])
        return ENGINE.forecast(replace(state, fighters=crewed), tables, fights, progress)
    if is_duel(state):
        return solve_duel(state, tables, progress)
    return simulate(Simulator(state, tables), fights, progress)
