"""One side's chance in each of several fights, such as a duel before and after a raise."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import partial
from math import sqrt
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.lib.background import Run
from combat.odds.engine import Engine, here
from combat.odds.forecast import Progress, unwatched
from combat.rules.seam import Entrant, Rules
from combat.rules.tactics import BreakingPoint, Tactic

# A comparison is of many fights, so each stops at twice the margin of a forecast.
_SLACK = 2


class Comparison(NamedTuple):
    """The side's chance in each fight, by key, and their widest margin of error."""

    chances: dict[str, float]
    margin: float

    def unclear(self, base: str) -> set[str]:
        """The keys of those that differ from `base` by no more than luck could explain."""
        most = sqrt(2) * self.margin
        return {key for key, each in self.chances.items() if abs(each - self.chances[base]) <= most}


def duel(rules: Rules, tables: Any, *sheets: Any) -> Any:
    """Return a fight with a side for each sheet, where all are unhurt, Plain and never flee."""
    plain = (replace(e, tactic=Tactic.PLAIN, breaking_point=BreakingPoint.NEVER) for e in sheets)
    entrants = (Entrant(side + 1, "", side, e, rules.Health()) for side, e in enumerate(plain))
    return rules.State(fighters=tuple(rules.enter(each, tables) for each in entrants))


def compare(
    engine: Engine, states: Mapping[str, Any], tables: Any, side: int, run: Run
) -> Iterator[Comparison]:
    """Forecast each fight in turn, and yield the comparison so far.

    They all get the same dice, so a change that does nothing gives the very same figure.
    """
    chances: dict[str, float] = {}
    margin = 0.0
    for key, state in states.items():
        enough = _SLACK * engine.pace(state, tables)[1]
        for result in engine.refining(state, tables, run):
            if result.margin <= enough:
                break
        chances[key], margin = result.wins[side], max(margin, result.margin)
        yield Comparison(dict(chances), margin)


def threats(
    engine: Engine, lineups: Mapping[str, Any], tables: Any, progress: Progress = unwatched
) -> Comparison:
    """Return the chance that side 1 wins each line-up, working in this process."""
    run = partial(here, check=lambda: progress(0.0))
    return deque(compare(engine, lineups, tables, 1, run), 1).pop()
