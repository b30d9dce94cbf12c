"""One side's chance against a growing number of copies of a foe."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from combat.odds.forecast import Forecaster, OutOfTime, Progress, unwatched
from combat.rules.scene import MAX_FIGHTERS
from combat.rules.steps import Value

FIGHTS = 2500
MAX_COPIES = 30
LEVELS = (0.9, 0.7, 0.5)
# A sweep stops below this chance. It is well under the last level, so the chart shows the drop.
_HOPELESS = 0.2


class Point(Value, frozen=True):
    """The chance of winning against this many copies, with its margin of error."""

    copies: int
    chance: float
    margin: float
    exact: bool


class Sweep(Value, frozen=True):
    """The chances against one copy, two copies and so on. `cut_short` means time ran out."""

    points: tuple[Point, ...]
    cut_short: bool = False

    def first_under(self, level: float) -> int | None:
        """Return the fewest copies that bring the chance under this level, or None."""
        return next((point.copies for point in self.points if point.chance < level), None)


@dataclass(frozen=True)
class Lineup:
    """A fight that has not begun, and one more fighter who can be added any number of times."""

    state: Any
    copy: Any

    @property
    def room(self) -> int:
        """How many copies can be added."""
        return min(MAX_COPIES, MAX_FIGHTERS - len(self.state.fighters))

    def with_copies(self, count: int) -> Any:
        others: Sequence[Any] = self.state.fighters
        last = max((fighter.id for fighter in others), default=0)
        copies = (replace(self.copy, id=last + n) for n in range(1, count + 1))
        return replace(self.state, fighters=(*others, *copies))


def sweep(
    forecast: Forecaster, lineup: Lineup, tables: Any, side: int, progress: Progress = unwatched
) -> Sweep:
    """Forecast a side's chance against more and more copies, until it has little chance.

    If time runs out, the result covers the numbers of copies that were finished.
    """
    points: list[Point] = []
    done = 0.0

    def report(of_this_count: float) -> None:
        progress(done)

    try:
        for count in range(1, lineup.room + 1):
            result = forecast(lineup.with_copies(count), tables, FIGHTS, report)
            chance = result.wins[side]
            points.append(Point(count, chance, result.margin_of_error(chance), result.exact))
            if chance < _HOPELESS:
                break
            done = max(done, count / lineup.room, (1 - chance) / (1 - _HOPELESS))
    except OutOfTime:
        if not points:
            raise
        return Sweep(tuple(points), cut_short=True)
    return Sweep(tuple(points))
