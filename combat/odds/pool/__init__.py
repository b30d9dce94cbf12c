"""Odds in the Megazoria system."""

from combat.odds import threat
from combat.odds.engine import Engine
from combat.odds.forecast import FIGHTS, Forecast, Progress, simulate, unwatched
from combat.odds.pool.coverage import covers
from combat.odds.pool.simulation import Simulator
from combat.rules import pool
from combat.rules.pool import State, Tables

__all__ = ["ENGINE", "covers", "forecast", "threats"]

ENGINE = Engine(pool, pool.is_dying)


def forecast(
    state: State, tables: Tables, fights: int = FIGHTS, progress: Progress = unwatched
) -> Forecast:
    if not covers(state, tables):
        return ENGINE.forecast(state, tables, fights, progress)
    return simulate(Simulator(state, tables), fights, progress)


def threats(
    lineups: dict[str, State], tables: Tables, progress: Progress = unwatched
) -> threat.Threats:
    return threat.threats(ENGINE, lineups, tables, progress)
