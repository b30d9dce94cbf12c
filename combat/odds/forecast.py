"""How a whole fight is likely to end, in either system."""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from combat.odds.arrays import Flags, Ints
from combat.odds.verdicts import Verdict, verdict_on
from combat.rules.steps import Value

MAX_FIGHTS = 10_000
# A fight still going after this many rounds counts as a draw.
ROUND_LIMIT = 1000
# A forecast with a wider margin than this is no use to choose by.
ROUGH = 0.1
_Z_95 = 1.96

# A callback that receives the share of the work done, from 0 to 1. It may raise `OutOfTime`.
Progress = Callable[[float], None]


class OutOfTime(Exception):
    """Raised by a progress callback to stop the work early."""


def unwatched(done: float = 0) -> None:
    """A progress callback that does nothing."""


class Forecast(Value, frozen=True):
    """The chances of each outcome of a fight, by side, by round and by fighter.

    `fights` is how many were simulated, or 0 when the chances are exact. `endings[n]` is the chance
    that the fight ends in round `n`, counting the current round as 1. It leaves out the fights that
    never end. `losses` is each side's chance of losing anyone who isn't `already_down`.
    """

    fights: int
    wins: dict[int, float]
    endings: tuple[float, ...]
    down: dict[int, float]
    dying: dict[int, float]
    losses: dict[int, float] = {}
    already_down: tuple[int, ...] = ()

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
    def margin(self) -> float:
        """The widest margin of error of any side's chance."""
        return max(map(self.margin_of_error, self.wins.values()))

    @property
    def is_rough(self) -> bool:
        return self.margin > ROUGH

    def verdict(self, side: int) -> Verdict:
        return verdict_on(self.wins.get(side, 0.0))

    def likeliest_to_fall(self, ids: Iterable[int]) -> int | None:
        """Return which of these fighters most often goes down, or None if none ever does."""
        falling = [id for id in ids if self.down[id] and id not in self.already_down]
        return max(falling, key=self.down.__getitem__, default=None)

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
        low, high = self.interval(chance)
        return max(chance - low, high - chance)

    def interval(self, chance: float, z: float = _Z_95) -> tuple[float, float]:
        """Return Wilson's interval, of `z` standard deviations."""
        if self.exact:
            return chance, chance
        pull = z**2 / self.fights
        centre = (chance + pull / 2) / (1 + pull)
        spread = sqrt(max(pull * chance * (1 - chance), 0) + pull**2 / 4) / (1 + pull)
        return centre - spread, centre + spread


class Endings(NamedTuple):
    """How some fights ended, with a column for each fight and a row for each fighter, by id."""

    rounds: Ints
    standing: Flags
    dying: Flags


class Tally:
    """Counts of how simulated fights ended."""

    def __init__(self, fighters: Sequence[Any], already_down: tuple[int, ...]) -> None:
        fighters = sorted(fighters, key=lambda fighter: fighter.id)
        self._ids, self._already_down = [each.id for each in fighters], already_down
        self._sides = sorted({fighter.side for fighter in fighters})
        self._members = np.array(
            [
                [e.side == side and e.id not in already_down for e in fighters]
                for side in self._sides
            ]
        )
        self.fights = 0
        self._wins, self._losses = np.zeros((2, len(self._sides)), int)
        self._down, self._dying = np.zeros((2, len(fighters)), int)
        self._endings = np.zeros(ROUND_LIMIT + 1, int)

    def add(self, ended: Endings) -> None:
        """Count fights that have stopped, whether or not anybody won them."""
        sides = self._members @ ended.standing
        left = sides.sum(axis=0)
        self.fights += len(left)
        self._wins += sides[:, left == 1].sum(axis=1)
        self._losses += (self._members @ ~ended.standing).sum(axis=1)
        self._endings += np.bincount(ended.rounds[left <= 1], minlength=ROUND_LIMIT + 1)
        self._down += (~ended.standing).sum(axis=1)
        self._dying += ended.dying.sum(axis=1)

    def forecast(self) -> Forecast:
        def shares(keys: Iterable[int], counts: Ints) -> dict[int, float]:
            return dict(zip(keys, (counts / self.fights).tolist(), strict=True))

        last = self._endings.nonzero()[0].max(initial=-1)
        return Forecast(
            fights=self.fights,
            wins=shares(self._sides, self._wins),
            endings=tuple((self._endings[: last + 1] / self.fights).tolist()),
            down=shares(self._ids, self._down),
            dying=shares(self._ids, self._dying),
            losses=shares(self._sides, self._losses),
            already_down=self._already_down,
        )
