"""What each possible raise does to a character's chance in a duel."""

from collections.abc import Mapping
from functools import partial
from math import sqrt
from typing import Any, NamedTuple

from combat.odds.forecast import Forecaster, OutOfTime, Progress, show, unwatched


class Duels(NamedTuple):
    """The chance that side 0 wins each duel, by key, and their widest margin of error."""

    chances: dict[str, float]
    margin: float

    def unclear(self, base: str) -> set[str]:
        """The keys of those that differ from `base` by no more than luck could explain."""
        most = sqrt(2) * self.margin
        return {key for key, each in self.chances.items() if abs(each - self.chances[base]) <= most}


def duels(
    forecast: Forecaster,
    states: Mapping[str, Any],
    tables: Any,
    fights: int,
    progress: Progress = unwatched,
) -> Duels:
    """Forecast each duel in turn. If time runs out, the last ones are left out.

    They all get the same dice, so a raise that changes nothing gives the very same figure.
    """
    chances: dict[str, float] = {}
    margin = 0.0

    def report(of_this_duel: float) -> None:
        progress(len(chances) / len(states))

    try:
        for key, state in states.items():
            result = forecast(state, tables, fights, report)
            if 0 < result.fights < fights:
                raise OutOfTime
            chances[key] = result.wins[0]
            margin = max(margin, result.margin_of_error(result.wins[0]))
            show(progress, partial(Duels, dict(chances), margin))
    except OutOfTime:
        if not chances:
            raise
    return Duels(chances, margin)
