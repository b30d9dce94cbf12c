"""Forecast a fight by playing it many times with the rules themselves.

Fights are played in numbered batches, each with dice of its own, and counted in that order. So one
position gets one answer, however many processes share the batches.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from random import Random
from typing import Any, cast

import numpy as np
from msgspec.structs import replace

from combat.lib.background import Run, Task
from combat.lib.caches import familiar
from combat.odds.forecast import (
    MAX_FIGHTS,
    ROUND_LIMIT,
    Endings,
    Forecast,
    OutOfTime,
    Progress,
    Tally,
    unwatched,
)
from combat.rules import cues
from combat.rules.dice import SIDES, Dice
from combat.rules.scene import Phase, Reveal, Role, Scene
from combat.rules.seam import Rules, with_fighters
from combat.rules.staging import taken_by_surprise

SEED = 1
Check = Callable[[], None]


@dataclass(frozen=True)
class Engine:
    """Plays the fights of the system whose rules are in `package`, as Auto does."""

    package: str

    @property
    def rules(self) -> Rules:
        return cast("Rules", import_module(self.package))

    def forecast(
        self, state: Any, tables: Any, fights: int | None = None, progress: Progress = unwatched
    ) -> Forecast:
        """Forecast a fight in this process. If time runs out, it covers the batches finished."""
        result = None

        def check() -> None:
            progress(result.fights / (fights or MAX_FIGHTS) if result else 0.0)

        try:
            for each in self.refining(state, tables, partial(here, check=check), fights):
                result = each
        except OutOfTime:
            if result is None:
                raise
        assert result is not None
        return result

    def refining(
        self, state: Any, tables: Any, run: Run, fights: int | None = None, seed: int = SEED
    ) -> Iterator[Forecast]:
        """Yield the forecast after each batch, until it is precise or has exactly `fights`."""
        size, precision = self.pace(state, tables)
        most = fights or MAX_FIGHTS
        # The first batches are small, so that a first answer comes soon.
        firsts = sorted({0, size // 8, size // 4, size // 2, *range(size, most, size), most})
        batches = (
            partial(self.play, state, tables, last - first, seed * MAX_FIGHTS + first)
            for first, last in itertools.pairwise(firsts)
            if last <= most
        )
        down = [each.id for each in state.fighters if not self.rules.is_standing(each, tables)]
        tally = Tally(state.fighters, tuple(down))
        for endings in run(batches):
            tally.add(endings)
            yield (result := tally.forecast())
            if not fights and result.margin <= precision:
                return

    def pace(self, state: Any, tables: Any) -> tuple[int, float]:
        """Return how many fights make a batch, and the margin of error at which to stop."""
        return max(96 // len(state.fighters), 1), 0.025

    def play(self, state: Any, tables: Any, count: int, seed: int, check: Check) -> Endings:
        rules, tables, dice = self.rules, familiar(tables), quick_dice(seed)
        start = self.opening(state, tables)
        ends = [self.play_out(start, tables, dice, check) for _ in range(count)]
        fighters = [sorted(end.fighters, key=lambda fighter: fighter.id) for end, _ in ends]
        return Endings(
            np.array([rounds for _, rounds in ends]),
            np.array([[rules.is_standing(each, tables) for each in row] for row in fighters]).T,
            np.array([[rules.is_dying(each, tables) for each in row] for row in fighters]).T,
        )

    def opening(self, state: Any, tables: Any) -> Any:
        """Return the state that every fight starts from, settled if that takes no dice."""
        fighters, rolled = tuple(map(self.entering, state.fighters)), itertools.count()
        begun = replace(state, fighters=fighters, round=max(state.round, 1))
        settled = self.rules.settle(begun, tables, Dice(lambda: next(rolled) % SIDES + 1)).state
        return begun if next(rolled) or settled.round != begun.round else settled

    def play_out(
        self, state: Any, tables: Any, dice: Dice, check: Check, limit: int = ROUND_LIMIT
    ) -> tuple[Any, int]:
        """Play a fight from its `opening`. Return its last state, and the rounds that it took."""
        rules, first, rounds = self.rules, state.round, 0
        state = rules.settle(state, tables, dice).state
        has_cues = any(each.cue for each in state.fighters)
        while state.round - first < limit:
            if has_cues:
                state = _with_cues_taken(rules, state, tables, dice)
            if (after := rules.play_on(state, tables, dice)) is None:
                break
            if state.round - first >= rounds:
                rounds = state.round - first + 1
                check()
            state = after
        return state, rounds

    def entering(self, fighter: Any) -> Any:
        """A forecast counts hidden fighters in from the start, unless they have a cue."""
        return replace(_revealed(fighter), sheet=familiar(fighter.sheet))


def position(rules: Rules, scene: Scene[Any]) -> Any:
    """Return the state with the surprise that is planned, and with lurkers in unless on a cue.

    Those who roll to join roll an average.
    """
    state = with_fighters(scene.state, *taken_by_surprise(scene, scene.surprised, rules))
    state = with_fighters(state, *map(_revealed, state.fighters))
    return rules.settle(state, scene.tables, Dice.scripted(itertools.cycle((3, 4)))).state


def _revealed(fighter: Any) -> Any:
    return replace(fighter, lurking=fighter.lurking and bool(fighter.cue), unseen=False)


def here(tasks: Iterable[Task[Any]], check: Check = unwatched) -> Iterator[Any]:
    """Run tasks in this process."""
    return (task(check) for task in tasks)


def quick_dice(seed: int) -> Dice:
    handfuls = iter(partial(Random(seed).choices, range(1, SIDES + 1), k=500), None)
    dice = Dice(itertools.chain.from_iterable(handfuls).__next__)
    dice.watched = False
    return dice


def _with_cues_taken(rules: Rules, state: Any, tables: Any, dice: Dice) -> Any:
    """Bring in those who are due, and reveal those who have struck, as a GM would."""
    if seen := [replace(e, unseen=False) for e in state.fighters if e.unseen and not e.ambushing]:
        state = rules.settle(with_fighters(state, *seen), tables, dice).state
    if not cues.due(rules, state, tables):
        return state
    roles = tuple([Role(each.id, "", reveal=Reveal.HIDDEN) for each in state.fighters])
    scene = Scene(("", ""), tables, state, roles, Phase.RUNNING)
    return cues.take_cues(scene, rules, dice).state.state
