"""Forecast a fight by playing it with the rules themselves. It is slow, but leaves nothing out."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from combat.odds.forecast import ROUND_LIMIT, SEED, Forecast, OutOfTime, Progress, Tally, show
from combat.rules.dice import Dice
from combat.rules.seam import Rules, find

# How many fights the pages ask of the engine.
FIGHTS = 1000


class Engine:
    """Plays one system's fights as Auto does. `is_dying` takes a fighter and the tables."""

    def __init__(self, rules: Rules, is_dying: Callable[[Any, Any], bool]) -> None:
        self.rules, self.is_dying = rules, is_dying

    def forecast(self, state: Any, tables: Any, fights: int, progress: Progress) -> Forecast:
        """Forecast a fight by playing it many times with default choices.

        If time runs out, the result covers the fights that were finished.
        """
        done, tally = 0.0, None

        def report() -> None:
            progress(done)

        try:
            for tally in islice(self.tallies(state, tables, report), fights):
                done = tally.fights / fights
                show(progress, tally.forecast)
        except OutOfTime:
            if tally is None:
                raise
        assert tally is not None
        return tally.forecast()

    def tallies(self, state: Any, tables: Any, each_round: Callable[[], None]) -> Iterator[Tally]:
        """Play the fight over and over, and yield the count so far after each time."""
        rules, dice, tally = self.rules, Dice.random(Random(SEED)), Tally(state.fighters)
        fighters = tuple([replace(each, lurking=False, unseen=False) for each in state.fighters])
        start = replace(state, fighters=fighters, round=max(state.round, 1))
        while True:
            end, rounds = self._play_out(start, tables, dice, each_round)
            ended = [find(end, each.id) for each in fighters]
            tally.add(
                rounds,
                np.array([[rules.is_standing(each, tables)] for each in ended]),
                np.array([[self.is_dying(each, tables)] for each in ended]),
            )
            yield tally

    def _play_out(
        self, start: Any, tables: Any, dice: Dice, each_round: Callable[[], None]
    ) -> tuple[Any, int]:
        state, rounds = self.rules.settle(start, tables, dice).state, 0
        while (action := self.rules.choices(state, tables).default) is not None:
            if state.round - start.round >= ROUND_LIMIT:
                break
            if state.round - start.round >= rounds:
                rounds = state.round - start.round + 1
                each_round()
            state = self.rules.apply(state, action, tables, dice).state
        return state, rounds
