"""Forecasts in the 3d6 system."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace

from combat.lib.background import Run
from combat.odds import comparing
from combat.odds.engine import SEED, Check, Engine
from combat.odds.forecast import Endings, Forecast, Progress, unwatched
from combat.odds.three_d6.coverage import covers, is_plain
from combat.odds.three_d6.duel import is_duel, solve_duel
from combat.odds.three_d6.simulation import Simulator
from combat.rules.three_d6 import State, Tables

__all__ = ["ENGINE", "QUICKEST", "covers", "forecast", "threats"]

# A round's work grows with the square of the fighters, and a first batch should come quickly.
_CELLS = 400_000


class _Crewed(Engine):
    def entering(self, fighter: Any) -> Any:
        """A forecast assumes a crew for every weapon."""
        return replace(super().entering(fighter), crewed=True)


class _Quickest(_Crewed):
    """Solves a Plain duel, and gives the simulator the fights that it covers."""

    def refining(
        self, state: Any, tables: Any, run: Run, fights: int | None = None, seed: int = SEED
    ) -> Iterator[Forecast]:
        if not fights and _is_solvable(state, tables):
            return run([partial(solve_duel, state, tables)])
        return super().refining(state, tables, run, fights, seed)

    def pace(self, state: Any, tables: Any) -> tuple[int, float]:
        if covers(state, tables):
            return min(_CELLS // len(state.fighters) ** 2, 2000), 0.01
        return super().pace(state, tables)

    def play(self, state: Any, tables: Any, count: int, seed: int, check: Check) -> Endings:
        if covers(state, tables):
            return Simulator(state, tables).play(count, np.random.default_rng(seed), check)
        return super().play(state, tables, count, seed, check)


ENGINE, QUICKEST = _Crewed("combat.rules.three_d6"), _Quickest("combat.rules.three_d6")
threats = partial(comparing.threats, QUICKEST)


def forecast(
    state: State, tables: Tables, fights: int | None = None, progress: Progress = unwatched
) -> Forecast:
    """Forecast a fight in this process. A Plain duel is exact, whatever the number of `fights`."""
    fights = None if _is_solvable(state, tables) else fights
    return QUICKEST.forecast(state, tables, fights, progress)


def _is_solvable(state: State, tables: Tables) -> bool:
    return is_duel(state) and is_plain(state, tables)
