"""Many 3d6 fights at once, with tactics, breaking points, surprise, conditions and a field.

It follows `combat.rules.three_d6.defaults`. A turn is played in every fight at once, so `actor`,
`foe` and `fight` are arrays of equal length that name two fighters and the fight that they are in.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from combat.odds import field
from combat.odds.arrays import Flags, Floats, Ints, Memo, copies
from combat.odds.forecast import ROUND_LIMIT, Endings
from combat.odds.three_d6.conditions import Conditions
from combat.odds.three_d6.prospects import Prospects
from combat.rules import ranges
from combat.rules.cover import COVERS
from combat.rules.field import REACH, Point, Token
from combat.rules.tactics import BreakingPoint, Tactic, breaking_point_of, tactic_of
from combat.rules.three_d6 import derived, shots
from combat.rules.three_d6.chances import ROLL
from combat.rules.three_d6.distance import DEFAULT_METRES
from combat.rules.three_d6.sheet import Ranged
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables
from combat.rules.three_d6.turns import rank

# A fight is stuck after this many rounds in which nothing could change. One may go to reloading.
_QUIET_ROUNDS = 3


class Simulator:
    """What the simulated fights share. Each array has an item for each fighter, in id order."""

    def __init__(self, state: State, tables: Tables) -> None:
        self.state, self.tables = state, tables
        self.fighters = fighters = sorted(state.fighters, key=lambda fighter: fighter.id)
        self.prospects = Prospects(fighters, tables)
        self.range_base = Memo(tables.ranges.at)
        self.cover_bonus = np.array([tables.firefights.bonus_for(each) for each in COVERS])

        sides = np.array([each.side for each in fighters])
        self.foes: Flags = sides[:, None] != sides
        self.alphabetical = np.unique([each.name for each in fighters], return_inverse=True)[1]
        self.tactic = np.array([tactic_of(each) for each in fighters])
        self.breaks = np.array([breaking_point_of(each) for each in fighters])
        self.life, self.stun, self.speed = np.array(
            [(each.full_life, each.full_stun, each.sheet.speed) for each in fighters]
        ).T
        self.step = np.array([each.step for each in fighters])
        self.vdd = np.array([derived.vdd(each.sheet, tables) for each in fighters])
        self.shoots = np.array([isinstance(each.weapon, Ranged) for each in fighters])
        self.full_load = np.array([getattr(each.weapon, "shots", 0) or 0 for each in fighters])
        self.cover = np.array([COVERS.index(each.cover) for each in fighters])
        typed = [[ranges.metres_between(state, a.id, b.id) for b in fighters] for a in fighters]
        self.typed_metres = np.array(typed, float)

    def play(self, count: int, rng: np.random.Generator, check: Callable[[], None]) -> Endings:
        fights, ended = Fights(self, count, rng), []
        for rounds in range(ROUND_LIMIT + 1):
            standing = fights.standing()
            is_contested = (self.foes @ standing & standing).any(axis=0)
            over = ~is_contested | fights.stuck() | (rounds == ROUND_LIMIT)
            ended.append((np.full(over.sum(), rounds), standing[:, over], fights.dying()[:, over]))
            if over.all():
                break
            fights.keep(~over)
            check()
            fights.play_round()
        return Endings(*map(np.hstack, zip(*ended, strict=True)))


class LinesOfFire(NamedTuple):
    """What lies between attackers and their foes. `spot` is where they would attack from."""

    metres: Floats
    cover: Ints
    spot: field.Spots
    is_possible: Flags
    modifier: Ints


class Fights:
    def __init__(self, common: Simulator, count: int, rng: np.random.Generator) -> None:
        self._common, self._rng, self._field = common, rng, common.state.field
        state, fighters, tables = common.state, common.fighters, common.tables
        number = {each.id: n for n, each in enumerate(fighters)}
        placed = state.field.by_fighter if state.field else {}
        tokens = [placed.get(each.id, Token(0, Point(0, 0))) for each in fighters]
        self._life = copies([each.life for each in fighters], count)
        self._stun = copies([each.stun for each in fighters], count)
        self._up: Flags = copies([each.standing for each in fighters], count)
        # Someone with no target yet has their own number, which is never a foe's.
        targets = [number.get(each.target or 0, n) for n, each in enumerate(fighters)]
        self._target = copies(targets, count)
        self._last_metres = copies([float(each.metres) for each in fighters], count)
        self._shots = copies([_shots_left(each, tables) for each in fighters], count)
        self._at = copies([field.spot(each.at) for each in tokens], count)
        self._began = copies([field.spot(each.began(state.round)) for each in tokens], count)
        self._order = turn_order(state, count, rng)
        self._acted = {turn for turn, each in enumerate(state.fighters) if each.acted}
        self._surprised = copies([each.surprised for each in fighters], count)
        self._quiet = np.zeros(count, int)
        weapons = [weapon for _, weapon, _ in common.prospects.known]
        self._conditions = Conditions(fighters, weapons, tables, count)

    def standing(self) -> Flags:
        return self._up

    def dying(self) -> Flags:
        return np.asarray(self._life <= 0)

    def stuck(self) -> Flags:
        return self._quiet > _QUIET_ROUNDS

    def keep(self, fights: Flags) -> None:
        for name, array in vars(self).items():
            if isinstance(array, np.ndarray):
                setattr(self, name, array.compress(fights, axis=-1))
        self._conditions.turns = self._conditions.turns[:, fights]

    def play_round(self) -> None:
        self._quiet += 1
        for turn, actors in enumerate(self._order):
            if turn not in self._acted:
                self._play_turn(actors)
        self._quiet[np.any(self._at != self._began, axis=0)] = 0
        self._acted, self._began = set(), self._at.copy()
        self._surprised[:] = False

    def _play_turn(self, actors: Ints) -> None:
        has_foe = (self._common.foes[:, actors] & self._up).any(axis=0)
        fight = np.flatnonzero(self._up[actors, np.arange(len(actors))] & has_foe)
        actor = actors[fight]
        flees = self._is_broken(actor, fight) & (self._speed(actor, fight) > 0)
        self._up[actor[flees], fight[flees]] = False
        self._quiet[fight[flees]] = 0
        actor, fight = actor[~flees], fight[~flees]

        able = self._conditions.total("loses_turn", actor, fight) == 0
        able &= ~self._surprised[actor, fight]
        self._skirmish(actor[able], fight[able])
        self._act(actor[able], fight[able])
        harm, is_counted = self._conditions.end_turn(actor, fight)
        self._hurt(actor, fight, harm)
        self._quiet[fight[is_counted | harm.any(axis=0)]] = 0

    def _is_broken(self, actor: Ints, fight: Ints) -> Flags:
        common, limits = self._common, self._common.tables.tactics
        friends = ~common.foes[:, actor]
        left = (friends & self._up[:, fight]).sum(axis=0)
        side_is_down = 100 * left <= (100 - limits.side_down) * friends.sum(axis=0)
        return np.asarray(
            (common.breaks == BreakingPoint.HALF_DOWN)[actor] & side_is_down
            | (common.breaks == BreakingPoint.BADLY_WOUNDED)[actor] & self._is_wounded(actor, fight)
        )

    def _is_wounded(self, fighter: Ints, fight: Ints) -> Flags:
        common, limits = self._common, self._common.tables.tactics
        life = self._life[fighter, fight] * limits.life_divisor <= common.life[fighter]
        stun = self._stun[fighter, fight] * limits.stun_divisor <= common.stun[fighter]
        return np.asarray(life | stun)

    def _speed(self, actor: Ints, fight: Ints) -> Floats:
        total = self._conditions.total
        is_held = total("cannot_move", actor, fight) + total("loses_turn", actor, fight)
        return np.where(is_held + self._surprised[actor, fight], 0.0, self._common.speed[actor])

    def _skirmish(self, actor: Ints, fight: Ints) -> None:
        common = self._common
        walks = ((common.tactic == Tactic.SKIRMISH) & common.shoots)[actor]
        walks &= field.metres(self._began[actor, fight], self._at[actor, fight]) == 0
        if self._field is None or not walks.any():
            return
        actor, fight = actor[walks], fight[walks]
        here, foes = self._at[actor, fight], common.foes[:, actor] & self._up[:, fight]
        turn = np.argsort(self._order[:, fight], axis=0)
        nearest = _best(foes, -field.metres(here, self._at[:, fight]), -turn)
        self._at[actor, fight] = field.skirmish_spot(
            self._field, here, self._at[nearest, fight], self._speed(actor, fight)
        )

    def _act(self, actor: Ints, fight: Ints) -> None:
        common, prospects = self._common, self._common.prospects
        foe, way = self._choose(actor, fight)
        line, shoots = self._line(actor, foe, fight), common.shoots[actor]

        reloads = self._shots[actor, fight] == 0
        self._shots[actor[reloads], fight[reloads]] = common.full_load[actor[reloads]]
        stands = ~shoots & (self._conditions.total("until_standing", actor, fight) > 0)
        self._conditions.stand_up(actor[stands], fight[stands])
        self._quiet[fight[stands]] = 0

        closes = ~shoots & ((line.metres <= REACH) | (self._speed(actor, fight) > 0))
        goes = (line.is_possible | closes) & ~stands
        actor, foe, way, fight = actor[goes], foe[goes], way[goes], fight[goes]
        line, shoots = LinesOfFire(*(each[goes] for each in line)), shoots[goes]
        self._target[actor, fight], self._at[actor, fight] = foe, line.spot
        self._last_metres[actor[shoots], fight[shoots]] = line.metres[shoots]
        self._shots[actor, fight] -= 1

        odds = prospects.number(way, foe, line.modifier) * line.is_possible
        outcomes = prospects.outcomes(odds)
        taken = _drawn(outcomes, self._rng)
        self._hurt(foe, fight, taken)
        hurt = taken.any(axis=0)
        self._conditions.afflict(way[hurt], foe[hurt], fight[hurt])
        self._quiet[fight[outcomes[:2].any(axis=(0, 2))]] = 0

    def _choose(self, actor: Ints, fight: Ints) -> tuple[Ints, Ints]:
        """Return each actor's foe, and their way to attack."""
        common, each = self._common, np.arange(len(actor))
        grid = foes = common.foes[:, actor] & self._up[:, fight]
        foe, which = foes.nonzero()
        line = self._line(actor[which], foe, fight[which])
        exposed = ~common.shoots[actor[which]] | (line.cover != field.TOTAL)
        foes = _narrowed(foes, _spread(foes, exposed))
        last, ways = self._target[actor, fight], common.prospects.ways[actor]
        up, targets = self._up[:, fight], self._target[:, fight]
        fresh = _best(foes, -_attackers(targets, up & ~common.foes[:, actor]))
        chosen, way = np.where(foes[last, each], last, fresh), ways[:, 0]
        is_plain = (common.tactic == Tactic.PLAIN)[actor]
        if is_plain.all():
            return chosen, way

        runs = field.turns_away(line.metres, common.speed[actor[which]])
        soon = -_spread(grid, runs * ~common.shoots[actor[which]] * (self._field is not None))
        everyone = np.arange(len(foes))[:, None]
        crowd = _attackers(targets, up & ~common.foes[:, actor] & (everyone != actor))
        crowd *= ~self._is_wounded(everyone, fight)
        near = -_spread(grid, line.metres)
        foes = _narrowed(foes, near * (common.tactic == Tactic.SKIRMISH)[actor])
        by_way = [self._prospect(own[which], foe, fight[which], line) for own in ways.T]
        drop, harm, stun = _spread(grid, np.stack(by_way, axis=1))
        best_way = _best(np.ones(drop.shape, bool), drop, harm)
        drop, harm = (np.take_along_axis(key, best_way[None], 0)[0] for key in (drop, harm))
        is_last = everyone == last
        turn = np.argsort(self._order[:, fight], axis=0)
        ties = is_last, near, -common.alphabetical[:, None], -turn
        best = _best(foes, harm > 0, soon, -crowd, drop, harm, *ties)
        subdues = (common.tactic == Tactic.SUBDUE)[actor]
        column = np.where(subdues, stun[:, best, each].argmax(axis=0), best_way[best, each])
        return np.where(is_plain, chosen, best), ways[each, column]

    def _prospect(self, way: Ints, foe: Ints, fight: Ints, line: LinesOfFire) -> Floats:
        """The figures of `tactics.ExpectedHarm` for each attack."""
        prospects = self._common.prospects
        odds = prospects.number(way, foe, line.modifier) * line.is_possible
        life, stun, rolls = prospects.outcomes(odds)
        life_left, stun_left, total = self._life[foe, fight], self._stun[foe, fight], rolls.sum(1)
        drops = (life >= life_left[:, None]) | (stun >= stun_left[:, None])
        drop, life, stun = (
            np.einsum("ij,ij->i", each, rolls) / total for each in (drops, life, stun)
        )
        return np.array([drop, np.maximum(life / life_left, stun / stun_left), stun / (1 + life)])

    def _line(self, actor: Ints, foe: Ints, fight: Ints) -> LinesOfFire:
        common, total, tables = self._common, self._conditions.total, self._common.tables
        here, there, shoots = self._at[actor, fight], self._at[foe, fight], common.shoots[actor]
        modifier = total("attack", actor, fight) + common.step[actor]
        reaches = np.ones(len(actor), bool)
        if self._field is None:
            typed = common.typed_metres[actor, foe]
            metres = np.where(np.isnan(typed), self._last_metres[actor, fight], typed)
            cover = common.cover[foe]
        else:
            metres, cover = field.metres(here, there), field.cover_at(self._field, there, here)
            began = self._began[actor, fight]
            closer = field.approach(began, here, there, self._speed(actor, fight))
            here = np.where(shoots, here, closer)
            has_run = field.metres(began, here) > common.speed[actor]
            reaches = ~has_run & (field.metres(here, there) <= REACH)
            is_above = field.is_high(self._field, here) & ~field.is_high(self._field, there)
            modifier += tables.firefights.high_ground * is_above
        farther = common.range_base(np.ceil(metres)) - tables.ranges.at(DEFAULT_METRES)
        from_shots = total("ranged_defence", foe, fight) + common.cover_bonus[cover] + farther
        from_blows = total("melee_defence", foe, fight) + common.step[foe]
        modifier -= np.where(shoots, from_shots, from_blows)
        caught = np.where(shoots, -common.vdd[foe], tables.surprise.melee_defence)
        modifier -= caught * self._surprised[foe, fight]
        can_shoot = (self._shots[actor, fight] != 0) & (cover != field.TOTAL)
        return LinesOfFire(metres, cover, here, np.where(shoots, can_shoot, reaches), modifier)

    def _hurt(self, fighter: Ints, fight: Ints, taken: Ints) -> None:
        self._life[fighter, fight] = life = self._life[fighter, fight] - taken[0]
        self._stun[fighter, fight] = stun = self._stun[fighter, fight] - taken[1]
        self._up[fighter, fight] = (life > 0) & (stun > 0)


def turn_order(state: State, count: int, rng: np.random.Generator) -> Ints:
    """Who acts in each turn of a round, in each fight."""
    number = {id: n for n, id in enumerate(sorted(fighter.id for fighter in state.fighters))}
    if state.round:
        return copies([number[fighter.id] for fighter in state.fighters], count)
    by_tie_break = sorted(state.fighters, key=lambda fighter: rank(fighter, 0), reverse=True)
    numbers = np.array([number[fighter.id] for fighter in by_tie_break])
    rolls = rng.choice(list(ROLL.elements()), (len(numbers), count))
    totals = rolls + [[fighter.sheet.agility] for fighter in by_tie_break]
    order: Ints = numbers[np.argsort(-totals, axis=0, kind="stable")]
    return order


def _drawn(outcomes: Floats, rng: np.random.Generator) -> Ints:
    """Draw the life and the stun that each attack takes, from its `Prospects.outcomes`."""
    running = outcomes[2].cumsum(axis=1)
    points = rng.random((len(running), 1), np.float32) * running[:, -1:]
    return outcomes[:2, np.arange(len(running)), (running <= points).sum(axis=1)].astype(int)


def _attackers(target: Ints, counted: Flags) -> Ints:
    """Return, for each fighter and fight, how many of the `counted` have them as their target."""
    cells = target * target.shape[1] + np.arange(target.shape[1])
    return np.bincount(cells[counted], minlength=target.size).reshape(target.shape)


def _shots_left(fighter: Fighter, tables: Tables) -> int:
    """What isn't counted is below zero, and so never runs out."""
    weapon = fighter.weapon
    left = shots.shots_left(fighter, weapon, tables) if isinstance(weapon, Ranged) else None
    return -1 if left is None else left


def _spread(grid: Flags, values: NDArray[Any]) -> Floats:
    """Put the last axis of `values` in the flagged cells of a grid of fighters by fights."""
    spread = np.zeros(values.shape[:-1] + grid.shape)
    spread[..., grid] = values
    return spread


def _narrowed(candidates: Flags, key: NDArray[Any]) -> Flags:
    """Keep, along the first axis, the candidates whose key is greatest."""
    return np.asarray(candidates & (key == np.where(candidates, key, -np.inf).max(axis=0)))


def _best(candidates: Flags, *keys: NDArray[Any]) -> Ints:
    """The candidate with the greatest first key, then second key and so on, or else the first."""
    for key in keys:
        candidates = _narrowed(candidates, key)
    return np.asarray(candidates.argmax(axis=0))
