"""Find the counts and steps of the chosen foes that give a fight the verdict that the GM wants.

It tries other counts first, in the GM's proportions. If one foe more or less goes too far, it
tries steps. Each line-up is played only until it is clear on which side of the verdict it falls.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.lib.background import Run
from combat.odds.engine import Engine, position
from combat.odds.forecast import ROUND_LIMIT, Forecast
from combat.odds.verdicts import BANDS, Verdict
from combat.rules.dice import Dice
from combat.rules.naming import name_in_role
from combat.rules.scene import MAX_FIGHTERS, MAX_STEP, Scene
from combat.rules.seam import Entrant, Rules, find, with_fighters
from combat.rules.staging import Join, Leave, with_step

# It adds no foes beyond so many for each hero, or so many in all. A crowd is slow to play.
FOES_PER_HERO, MAX_FOES = 4, 24
# A line-up fits once its chance is within the verdict by this many standard deviations.
_SURE = 2.6
# It is passed over once it is likely to be outside the verdict or this near to its edge, or when
# so many fights have left it in doubt.
_LIKELY, _EDGE = 1.6, 0.025
_MOST_FIGHTS = 500
# The work for the search, and then for seeing whether the nearest line-up will do. It is counted in
# rounds of one fighter.
_BUDGET, _LAST_LOOK = 70_000, 15_000
# A batch bigger than this is played by a simulator, for about a tenth of the work.
_SIMULATED = 100
# With how many different counts it tries steps.
_TRIES = 5


class Kind(NamedTuple):
    """The ids of the fighters of one kind. Without `copies`, only their step may change."""

    fighters: tuple[int, ...]
    copies: bool = True


class Refusal(StrEnum):
    # Even one of each kind, three steps weaker, is too much for the party.
    TOO_STRONG = "too_strong"
    # Even the most that it adds, three steps tougher, are too little.
    TOO_WEAK = "too_weak"
    # The smallest change goes from too easy to too hard.
    NO_FIT = "no_fit"
    # Its fights take too much work to try them all.
    TOO_LONG = "too_long"


class Lineup(NamedTuple):
    counts: tuple[int, ...]
    steps: tuple[int, ...]


class Balance(NamedTuple):
    """A count and a step for each kind, and the party's chance. If refused, the nearest found."""

    counts: tuple[int, ...]
    steps: tuple[int, ...]
    chance: float
    refusal: Refusal | None = None


def lined_up(rules: Rules, scene: Scene[Any], kinds: Sequence[Kind], lineup: Lineup) -> Scene[Any]:
    """Return the scene with these counts and steps. New copies are like the last of their kind."""
    ids, no_dice = count(max(role.id for role in scene.roles) + 1), Dice.scripted(())
    for kind, number, step in zip(kinds, *lineup, strict=True):
        for id in kind.fighters[number:]:
            scene = Leave(id).stage(scene, rules, no_dice).state
        own = list(kind.fighters[:number])
        role, last = scene.role(own[-1]), find(scene.state, own[-1])
        name, arrivals = last.name.removesuffix(f" {role.number}"), []
        for more in range(1, number - len(own) + 1):
            new = replace(role, id=next(ids), number=role.number + more, name="", alone=False)
            entrant = Entrant(new.id, name_in_role(name, new), last.side, last.sheet, last.health)
            arrivals.append((new, entrant))
        if arrivals:
            scene = Join(tuple(arrivals)).stage(scene, rules, no_dice).state
        fighters = [find(scene.state, id) for id in own]
        fighters += [replace(find(scene.state, new.id), cue=last.cue) for new, _ in arrivals]
        stepped = [with_step(each, step) for each in fighters]
        scene = replace(scene, state=with_fighters(scene.state, *stepped))
    return scene


def balance(
    engine: Engine, scene: Scene[Any], side: int, kinds: Sequence[Kind], aim: Verdict, run: Run
) -> Iterator[Balance]:
    """Yield the one result, once it is found."""
    yield _Search(engine, scene, side, kinds, aim, run).result()


class _Spent(Exception):
    pass


class _Search:
    def __init__(
        self,
        engine: Engine,
        scene: Scene[Any],
        side: int,
        kinds: Sequence[Kind],
        aim: Verdict,
        run: Run,
    ) -> None:
        self.engine, self.scene, self.side, self.kinds = engine, scene, side, kinds
        self.aim, self.run = aim, run
        # Nothing is too easy for Easy, or too hard for Hopeless.
        self.middle = min(max(sum(BANDS[aim]) / 2, 0), 1)
        # Of each line-up tried: 1 if it is too easy, -1 if too hard or else 0, and the chance.
        self.tried: dict[Lineup, tuple[int, float]] = {}
        self.work = 0.0

    def result(self) -> Balance:
        try:
            return self._search()
        except _Spent:
            nearest = self._nearest()
            return nearest._replace(refusal=nearest.refusal and Refusal.TOO_LONG)

    def _search(self) -> Balance:
        counts = tuple(len(kind.fighters) for kind in self.kinds)
        steps = tuple(find(self.scene.state, kind.fighters[-1]).step for kind in self.kinds)
        by_count = self._counts(counts)
        ladder = [Lineup(each, steps) for each in by_count]
        found = self._climb(ladder, by_count.index(counts))
        best = ladder[found]
        # Steps are tried on the counts nearest to where the verdict was passed.
        for rung in sorted(range(len(ladder)), key=lambda rung: abs(rung - found))[:_TRIES]:
            if self._judge(best) == 0 or self._all_lean_one_way(best):
                break
            by_step = self._steps(ladder[rung])
            best = by_step[self._climb(by_step, by_step.index(ladder[rung]))]
        if self._judge(best):
            return self._nearest()
        return self._as_balance(best, self.tried[best][1])

    def _all_lean_one_way(self, last: Lineup) -> bool:
        """Whether even the steps' limit has been tried, and nothing has passed the verdict."""
        leanings = {leaning for leaning, _ in self.tried.values()}
        return len(leanings) == 1 and set(last.steps) == {MAX_STEP * leanings.pop()}

    def _nearest(self) -> Balance:
        """Nothing is surely within the verdict, but a longer look may find the nearest to be."""
        leanings = {leaning for leaning, _ in self.tried.values()}
        best = list(self.tried)[-1]
        if len(leanings) > 1:
            best = min(self.tried, key=lambda each: abs(self.tried[each][1] - self.middle))
        (low, high), limit = BANDS[self.aim], self.work + _LAST_LOOK
        for whole in self._refining(best):
            least, most = whole.interval(chance := whole.wins[self.side], _SURE)
            if self.work > limit or (not whole.is_rough and (most < low or least >= high)):
                break
        if whole.verdict(self.side) is self.aim:
            return self._as_balance(best, chance)
        one_way = Refusal.TOO_WEAK if 1 in leanings else Refusal.TOO_STRONG
        return self._as_balance(best, chance, Refusal.NO_FIT if len(leanings) > 1 else one_way)

    def _as_balance(self, lineup: Lineup, chance: float, refusal: Refusal | None = None) -> Balance:
        # Someone who comes in badly hurt may be unable to take the whole step.
        steps = (
            with_step(find(self.scene.state, kind.fighters[0]), step).step
            for kind, step in zip(self.kinds, lineup.steps, strict=True)
        )
        return Balance(lineup.counts, tuple(steps), chance, refusal)

    def _climb(self, ladder: Sequence[Lineup], rung: int) -> int:
        """Return a rung that fits, or else the last tried. The ladder goes from easy to hard."""
        low, high, stride, fit = 0, len(ladder) - 1, 1, None
        while True:
            leaning = self._judge(ladder[rung])
            if not leaning:
                # Any weaker line-up is Easy too, so look for one that is nearer to the GM's.
                if self.aim is not Verdict.EASY or high == len(ladder) - 1:
                    return rung
                fit, leaning = rung, 1
            low, high = (rung + 1, high) if leaning > 0 else (low, rung - 1)
            if low > high:
                return rung if fit is None else fit
            is_bracketed = low > 0 and high < len(ladder) - 1
            rung = (
                (low + high) // 2 if is_bracketed else min(max(rung + leaning * stride, low), high)
            )
            stride *= 2

    def _counts(self, given: tuple[int, ...]) -> list[tuple[int, ...]]:
        """List counts that grow by one foe at a time, through the given ones and in proportion."""
        heroes = sum(each.side == self.side for each in self.scene.state.fighters)
        most = min(FOES_PER_HERO * heroes, MAX_FOES)
        room = min(most - sum(given), MAX_FIGHTERS - len(self.scene.roles))
        growing = [n for n, kind in enumerate(self.kinds) if kind.copies]
        ladder = [tuple(1 if n in growing else each for n, each in enumerate(given))]
        while growing and sum(ladder[-1]) < sum(given) + max(room, 0):
            last = ladder[-1]
            grows = min(growing, key=lambda n: (last[n] + 0.5) / given[n])
            ladder.append(_changed(last, grows, 1))
        return ladder

    def _steps(self, given: Lineup) -> list[Lineup]:
        """List steps that grow by one kind at a time, through the given ones."""
        turns = sorted(range(len(self.kinds)), key=given.counts.__getitem__)
        ladder = [given.steps]
        for change in (1, -1):
            for n in turns * 2 * MAX_STEP:
                if abs(ladder[-1][n] + change) <= MAX_STEP:
                    ladder.append(_changed(ladder[-1], n, change))
            ladder.reverse()
        ladder.sort(key=sum)
        return [Lineup(given.counts, steps) for steps in ladder]

    def _judge(self, lineup: Lineup) -> int:
        if lineup not in self.tried:
            if self.work > _BUDGET:
                raise _Spent
            self.tried[lineup] = self._play(lineup)
        return self.tried[lineup][0]

    def _play(self, lineup: Lineup) -> tuple[int, float]:
        low, high = BANDS[self.aim]
        for result in self._refining(lineup):
            chance = result.wins[self.side]
            least, most = result.interval(chance, _SURE)
            if low <= least and most < high:
                return 0, chance
            least, most = result.interval(chance, _LIKELY)
            is_enough = result.fights >= _MOST_FIGHTS or self.work > _BUDGET
            if most < low + _EDGE or least > high - _EDGE or is_enough:
                break
        return 1 if chance >= self.middle else -1, chance

    def _refining(self, lineup: Lineup) -> Iterator[Forecast]:
        """Forecast a line-up, and count the work. That isn't timed, so the answer never varies."""
        rules, tables, before = self.engine.rules, self.scene.tables, self.work
        state = position(rules, lined_up(rules, self.scene, self.kinds, lineup))
        batch, _precision = self.engine.pace(state, tables)
        cost = len(state.fighters) / (10 if batch > _SIMULATED else 1)
        for result in self.engine.refining(state, tables, self.run):
            ended = sum(rounds * chance for rounds, chance in enumerate(result.endings))
            rounds = ended + (1 - sum(result.endings)) * ROUND_LIMIT
            self.work = before + result.fights * rounds * cost
            yield result


def _changed(numbers: tuple[int, ...], index: int, change: int) -> tuple[int, ...]:
    return (*numbers[:index], numbers[index] + change, *numbers[index + 1 :])
