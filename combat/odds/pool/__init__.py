"""Odds in the Megazoria system."""

from combat.odds.forecast import FIGHTS, Forecast, Progress, simulate, unwatched
from combat.odds.pool.simulation import Simulator
from combat.rules.pool import State, Tables


def forecast(
    state: State, tables: Tables, fights: int = FIGHTS, progress: Progress = unwatched
) -> Forecast:
    return simulate(Simulator(state, tables), fights, progress)
