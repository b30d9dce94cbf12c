"""How likely each of many foes is to beat one party, alone and in numbers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from combat.odds.engine import Engine
from combat.odds.forecast import Forecast, OutOfTime, Progress, show, unwatched

FIGHTS = 60
# Every line-up gets this many fights before any gets more, so that all are refined together.
_AT_A_TIME = 2


class Threats(NamedTuple):
    """The chance that the foes win each line-up, by key, and the widest margin of error."""

    chances: dict[str, float]
    margin: float


def threats(
    engine: Engine, lineups: Mapping[str, Any], tables: Any, progress: Progress = unwatched
) -> Threats:
    """Play each line-up, in which the foes are side 1. If time runs out, there are fewer fights."""
    done, result = 0.0, None

    def report() -> None:
        progress(done)

    playing = {key: engine.tallies(state, tables, report) for key, state in lineups.items()}
    try:
        for played in range(_AT_A_TIME, FIGHTS + 1, _AT_A_TIME):
            forecasts: dict[str, Forecast] = {}
            for key, tallies in playing.items():
                *_, tally = (next(tallies) for _ in range(_AT_A_TIME))
                forecasts[key] = tally.forecast()
            margin = max(each.margin_of_error(each.wins[1]) for each in forecasts.values())
            result = Threats({key: each.wins[1] for key, each in forecasts.items()}, margin)
            done = played / FIGHTS
            show(progress, result._replace)
    except OutOfTime:
        if result is None:
            raise
    assert result is not None
    return result
