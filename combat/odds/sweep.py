"""One side's chance against a growing number of copies of a foe."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import Any

from msgspec.structs import replace

from combat.odds.forecast import Forecaster, OutOfTime, Progress, show, unwatched
from combat.rules.dice import Dice
from combat.rules.lines import with_everyone_placed
from combat.rules.scene import MAX_FIGHTERS, Scene
from combat.rules.seam import Outcome
from combat.rules.steps import Value

FIGHTS = 2500
# For each number of copies, where the engine has to play them.
ENGINE_FIGHTS = 200
MAX_COPIES = 30
LEVELS = (0.9, 0.7, 0.5)
# A sweep stops below this chance. It is well under the last level, so the chart shows the drop.
_HOPELESS = 0.2


class WinChance(Value, frozen=True):
    """The chance of winning against this many copies, with its margin of error."""

    copies: int
    chance: float
    margin: float
    exact: bool


class Sweep(Value, frozen=True):
    """The chances against one copy, two copies and so on. `cut_short` means time ran out."""

    points: tuple[WinChance, ...]
    cut_short: bool = False

    def first_under(self, level: float) -> int | None:
        """Return the fewest copies that bring the chance under this level, or None."""
        return next((point.copies for point in self.points if point.chance < level), None)


@dataclass(frozen=True)
class Lineup:
    """A fight, and one more fighter who can be added any number of times.

    `present` has the ids of the copies that are in it already. They count first, each as it stands,
    so that their number gives the very fight that the forecast plays.
    """

    state: Any
    copy: Any
    present: tuple[int, ...] = ()

    @property
    def room(self) -> int:
        """How many copies can be added."""
        return min(MAX_COPIES, MAX_FIGHTERS - len(self.state.fighters) + len(self.present))

    def with_copies(self, count: int) -> Any:
        state, spare = self.state, self.present[count:]
        last = max((fighter.id for fighter in state.fighters), default=0)
        ids = range(last + 1, last + 1 + count - len(self.present))
        kept = (fighter for fighter in state.fighters if fighter.id not in spare)
        state = replace(state, fighters=(*kept, *(replace(self.copy, id=id) for id in ids)))
        for id in spare:
            state = replace(state, field=state.field and state.field.without_token(id))
        return with_everyone_placed(Scene(("", ""), None, state), ids).state


def sweep(
    forecast: Forecaster,
    lineup: Lineup,
    tables: Any,
    side: int,
    progress: Progress = unwatched,
    fights: int = FIGHTS,
    settle: Callable[[Any, Any, Dice], Outcome[Any]] | None = None,
) -> Sweep:
    """Forecast a side's chance against more and more copies, until it has little chance.

    If time runs out, the result covers the numbers of copies that were finished. A fight that has
    begun needs its rules' `settle`, to take the copies in. Those who roll to join roll an average.
    """
    points: list[WinChance] = []
    done = 0.0

    def report(of_this_count: float) -> None:
        progress(done)

    try:
        for count in range(1, lineup.room + 1):
            state = lineup.with_copies(count)
            if settle:
                state = settle(state, tables, Dice(cycle((3, 4)).__next__)).state
            result = forecast(state, tables, fights, report)
            chance = result.wins[side]
            points.append(WinChance(count, chance, result.margin_of_error(chance), result.exact))
            show(progress, partial(Sweep, tuple(points)))
            if chance < _HOPELESS:
                break
            done = max(done, count / lineup.room, (1 - chance) / (1 - _HOPELESS))
    except OutOfTime:
        if not points:
            raise
        return Sweep(tuple(points), cut_short=True)
    return Sweep(tuple(points))
