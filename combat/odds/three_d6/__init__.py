"""Odds in the 3d6 system."""

from combat.odds.forecast import FIGHTS, Forecast, Progress, simulate, unwatched
from combat.odds.three_d6.coverage import covers as covers
from combat.odds.three_d6.duel import is_duel, solve_duel
from combat.odds.three_d6.simulation import Simulator
from combat.rules.three_d6 import State, Tables


def forecast(
    state: State, tables: Tables, fights: int = FIGHTS, progress: Progress = unwatched
) -> Forecast:
    if is_duel(state):
        return solve_duel(state, tables, progress)
    return simulate(Simulator(state, tables), fights, progress)
