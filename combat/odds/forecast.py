"""How a whole fight is likely to end, in either system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any, Protocol

import numpy as np

from combat.odds.sampling import Flags, Ints
from combat.rules.steps import Value

FIGHTS = 10_000
# A fight still going after this many rounds counts as a draw.
ROUND_LIMIT = 1000
SEED = 1
_Z_95 = 1.96

# A callback that receives the share of the work done, from 0 to 1. It may raise `OutOfTime`.
Progress = Callable[[float], None]


class OutOfTime(Exception):
    """Raised by a progress callback to stop the work early."""


def unwatched(done: float) -> None:
    """A progress callback that does nothing."""


class Watcher(ABC):
    """A progress callback that also takes the result so far, for a page to show meanwhile."""

    @abstractmethod
    def __call__(self, done: float) -> None: ...

    @abstractmethod
    def offer(self, result: Callable[[], Any]) -> None:
        """Take a function that gives the result so far, and call it if a report is due."""


def show(progress: Progress, result: Callable[[], Any]) -> None:
    """Offer the result so far to a progress callback, if it is one that wants it."""
    if isinstance(progress, Watcher):
        progress.offer(result)


class Forecast(Value, frozen=True):
    """The chances of each outcome of a fight, by side, by round and by fighter.

    `fights` is how many were simulated, or 0 when the chances are exact. `endings[n]` is the chance
    that the fight ends in round `n`, counting the current round as 1. It leaves out the fights that
    never end.
    """

    fights: int
    wins: dict[int, float]
    endings: tuple[float, ...]
    down: dict[int, float]
    dying: dict[int, float]

    @property
    def exact(self) -> bool:
        return not self.fights

    @property
    def draw(self) -> float:
        rest = 1 - sum(self.wins.values())
        return rest if rest > 1e-12 else 0.0

    @property
    def mean_rounds(self) -> float | None:
        ended = sum(self.endings)
        total = sum(rounds * chance for rounds, chance in enumerate(self.endings))
        return total / ended if ended else None

    @property
    def widest_margin(self) -> float:
        """A margin that holds for any chance. With few fights, it isn't the one at 50%."""
        return max(self.margin_of_error(percent / 100) for percent in range(51))

    def rounds_within(self, share: float) -> int:
        """Return how many rounds it takes for this share of the fights that end to do so."""
        running = np.cumsum(self.endings)
        return int(running.searchsorted(share * running[-1]))

    def margin_of_error(self, chance: float) -> float:
        """Return the wider side of Wilson's 95% interval, which is above 0 even at 0% or 100%."""
        if self.exact:
            return 0.0
        pull = _Z_95**2 / self.fights
        centre = (chance + pull / 2) / (1 + pull)
        spread = sqrt(max(pull * chance * (1 - chance), 0) + pull**2 / 4) / (1 + pull)
        return abs(centre - chance) + spread


class Forecaster(Protocol):
    """The `forecast` that each system's package exports."""

    def __call__(
        self, state: Any, tables: Any, fights: int = ..., progress: Progress = ...
    ) -> Forecast: ...


class Tally:
    """Counts of how simulated fights ended."""

    def __init__(self, fighters: Sequence[Any]) -> None:
        self._ids = [fighter.id for fighter in fighters]
        self._sides = sorted({fighter.side for fighter in fighters})
        self._members = np.array([[each.side == side for each in fighters] for side in self._sides])
        self.fights = 0
        self._wins = np.zeros(len(self._sides), int)
        self._endings = np.zeros(ROUND_LIMIT + 1, int)
        self._down = np.zeros(len(fighters), int)
        self._dying = np.zeros(len(fighters), int)

    def sides_standing(self, standing: Flags) -> Flags:
        """Turn an array of fighters by fights into one of sides by fights."""
        return np.array([standing[members].any(axis=0) for members in self._members])

    def add(self, rounds: int, standing: Flags, dying: Flags) -> None:
        """Count fights that stopped in this round, whether or not anybody won them."""
        sides = self.sides_standing(standing)
        left: Ints = sides.sum(axis=0)
        self.fights += len(left)
        self._wins += sides[:, left == 1].sum(axis=1)
        self._endings[rounds] += (left <= 1).sum()
        self._down += (~standing).sum(axis=1)
        self._dying += dying.sum(axis=1)

    def forecast(self) -> Forecast:
        def shares(counts: Ints) -> list[float]:
            return [int(count) / self.fights for count in counts]

        return Forecast(
            fights=self.fights,
            wins=dict(zip(self._sides, shares(self._wins), strict=True)),
            endings=tuple(shares(np.trim_zeros(self._endings, "b"))),
            down=dict(zip(self._ids, shares(self._down), strict=True)),
            dying=dict(zip(self._ids, shares(self._dying), strict=True)),
        )


class Fights(Protocol):
    """Many copies of one fight, played side by side.

    Arrays have a row for each of `fighters` and a column for each fight.
    """

    def play_round(self) -> None: ...

    def standing(self) -> Flags: ...

    def dying(self) -> Flags: ...

    def stuck(self) -> Flags:
        """Flag the fights in which nothing can ever change again."""

    def keep(self, fights: Flags) -> None:
        """Keep the flagged fights and drop the rest."""


class Simulator(Protocol):
    """Holds what all the copies of a fight share, and starts batches of them."""

    @property
    def fighters(self) -> Sequence[Any]: ...

    @property
    def batch(self) -> int:
        """How many fights to play at a time. This limits the memory used."""

    def begin(self, count: int, rng: np.random.Generator) -> Fights: ...


def simulate(
    simulator: Simulator, fights: int = FIGHTS, progress: Progress = unwatched, seed: int = SEED
) -> Forecast:
    """Play the fight many times. If time runs out, the result covers the finished batches."""
    rng = np.random.default_rng(seed)
    tally = Tally(simulator.fighters)
    finished = None
    try:
        while tally.fights < fights:
            batch = simulator.begin(min(simulator.batch, fights - tally.fights), rng)
            _play_out(batch, tally, lambda: progress(tally.fights / fights))
            # Half a batch would be a biased sample: its short fights are the first to end.
            finished = tally.forecast()
            show(progress, tally.forecast)
    except OutOfTime:
        if finished is None:
            raise
    assert finished is not None
    return finished


def _play_out(batch: Fights, tally: Tally, report: Callable[[], None]) -> None:
    for rounds in range(ROUND_LIMIT + 1):
        if rounds:
            batch.play_round()
        standing = batch.standing()
        over = (tally.sides_standing(standing).sum(axis=0) <= 1) | batch.stuck()
        over |= rounds == ROUND_LIMIT
        if over.any():
            tally.add(rounds, standing[:, over], batch.dying()[:, over])
            if over.all():
                return
            batch.keep(~over)
        report()
