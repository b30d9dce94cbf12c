"""Odds in the 3d6 system."""

from msgspec.structs import replace

from combat.odds import threat
from combat.odds.engine import Engine
from combat.odds.forecast import FIGHTS, Forecast, Progress, simulate, unwatched
from combat.odds.three_d6 import tactical
from combat.odds.three_d6.coverage import covers, is_plain
from combat.odds.three_d6.duel import is_duel, solve_duel
from combat.odds.three_d6.simulation import Simulator
from combat.rules import three_d6
from combat.rules.three_d6 import State, Tables

__all__ = ["ENGINE", "covers", "forecast", "threats"]

ENGINE = Engine(three_d6, three_d6.is_dying)


def forecast(
    state: State, tables: Tables, fights: int = FIGHTS, progress: Progress = unwatched
) -> Forecast:
    if not is_plain(state, tables):
        if covers(state, tables):
            return simulate(tactical.Simulator(state, tables), fights, progress)
        return ENGINE.forecast(_crewed(state), tables, fights, progress)
    if is_duel(state):
        return solve_duel(state, tables, progress)
    return simulate(Simulator(state, tables), fights, progress)


def threats(
    lineups: dict[str, State], tables: Tables, progress: Progress = unwatched
) -> threat.Threats:
    return threat.threats(
        ENGINE, {key: _crewed(each) for key, each in lineups.items()}, tables, progress
    )


def _crewed(state: State) -> State:
    """Return the state with a crew for every weapon, as a forecast assumes."""
    return replace(state, fighters=tuple([replace(each, crewed=True) for each in state.fighters]))
