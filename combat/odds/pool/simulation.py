"""Many Megazoria fights at once, under the default choices of `choices()`."""

from typing import NamedTuple

import numpy as np

from combat.odds.pool import throws
from combat.odds.pool.rulebook import NEITHER, OWN, THEIRS, Rulebook
from combat.odds.pool.targets import NOBODY, attackers, choose_targets
from combat.odds.sampling import Flags, Ints, copies
from combat.rules.pool import defaults, harm
from combat.rules.pool.state import RoundPhase, State
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import DISTANCES
from combat.rules.seam import find

_CELLS = 40_000


class Claims(NamedTuple):
    """The spends of a round, in the order they are carried out. `table` numbers their outcomes."""

    fight: Ints
    fighter: Ints
    foe: Ints
    table: Ints


class Simulator:
    """What the simulated fights share. Fighters are numbered by their position in the state."""

    def __init__(self, state: State, tables: Tables) -> None:
        self.state, self.tables, self.rulebook = state, tables, Rulebook(tables)
        self.fighters = fighters = state.fighters
        self.size = len(fighters)
        self.batch = max(_CELLS // self.size, 1)
        self.number = {fighter.id: n for n, fighter in enumerate(fighters)}

        self.out_at = copies([harm.out_at(each.sheet, tables) for each in fighters], 1)
        self.spent_at = copies([harm.spent_at(each.sheet, tables) for each in fighters], 1)
        self.lost_to_wounds = np.array(
            [harm.dice_lost_to_wounds(points, tables) for points in range(self.out_at.max())]
        )
        self.lost_to_fatigue = np.array(
            [
                [
                    harm.dice_lost_to_fatigue(n, each.sheet, tables)
                    for n in range(self.spent_at.max())
                ]
                for each in fighters
            ]
        )

        self.distance = np.full((self.size, self.size), tables.exchange.starting_distance.rank)
        self.advantage = np.full((self.size, self.size), NEITHER)
        for pair in state.pairs:
            for one, other in (pair.first, pair.second), (pair.second, pair.first):
                at = self.number[one], self.number[other]
                self.distance[at] = pair.distance.rank
                self.advantage[at] = {None: NEITHER, one: OWN}.get(pair.advantage, THEIRS)

        # Rolls already made in the current round keep their results.
        self.rolled = np.array([fighter.throw is not None for fighter in fighters])
        self.successes = np.array(
            [
                [one.throw.against(foe.id) if one.throw else 0 for foe in fighters]
                for one in fighters
            ]
        )

    def begin(self, count: int, rng: np.random.Generator) -> "Fights":
        return Fights(self, count, rng)

    def open_claims(self, count: int) -> Claims:
        """Return the current round's pending spends, using the default for any with no plan."""
        rows = []
        for claim in self.state.claims:
            fighter, foe = find(self.state, claim.fighter), find(self.state, claim.target)
            plan = claim.plan or defaults.plan_for(self.state, fighter, claim, self.tables)
            table = self.rulebook.spend(fighter, foe, plan)
            rows.append((self.number[fighter.id], self.number[foe.id], table))
        columns = np.repeat(np.array(rows, int).reshape(-1, 3), count, axis=0).T
        return Claims(np.tile(np.arange(count), len(rows)), *columns)


class Fights:
    def __init__(self, common: Simulator, count: int, rng: np.random.Generator) -> None:
        self._common, self._rules, self._rng = common, common.rulebook, rng
        fighters, tables = common.fighters, common.tables
        self._stance = copies([self._rules.stance(each) for each in fighters], count)
        self._points = copies([harm.wound_points(each.health, tables) for each in fighters], count)
        self._fatigue = copies([each.fatigue for each in fighters], count)
        self._up: Flags = copies([harm.is_standing(each, tables) for each in fighters], count)
        self._dying: Flags = copies(
            [harm.is_dying(each.health, tables) for each in fighters], count
        )
        self._holding: Flags = copies([each.holding for each in fighters], count)
        self._target = copies(
            [common.number.get(each.target or 0, NOBODY) for each in fighters], count
        )
        # These are too big to copy whenever a fight ends, so `_slot` holds each fight's offset.
        self._distance = np.tile(common.distance.astype(np.int8).ravel(), count)
        self._advantage = np.tile(common.advantage.astype(np.int8).ravel(), count)
        self._slot = np.arange(count) * common.size**2
        self._opening = True

    def standing(self) -> Flags:
        return self._up

    def dying(self) -> Flags:
        return self._dying

    def stuck(self) -> Flags:
        """Flag no fight. Fighters who can't be hurt still tire, or reach the round limit."""
        return np.zeros(len(self._slot), bool)

    def keep(self, fights: Flags) -> None:
        for name in ("_stance", "_points", "_fatigue", "_up", "_dying", "_holding", "_target"):
            setattr(self, name, getattr(self, name).compress(fights, axis=1))
        self._slot = self._slot[fights]

    def play_round(self) -> None:
        common, count = self._common, len(self._slot)
        rolled = copies(list(common.rolled & self._opening), count)
        if self._opening and common.state.phase is RoundPhase.SPEND:
            claims = common.open_claims(count)
        else:
            if not rolled.any():
                choose_targets(common.fighters, self._target, self._up, self._holding)
            claims, engaged = self._exchange()
            rolled |= engaged
        self._opening = False
        self._stance = self._rules.rested(self._stance.ravel()).reshape(self._stance.shape)
        self._land(claims)
        self._fatigue += rolled * common.tables.fatigue.per_round
        self._holding &= rolled.any(axis=0)
        self._up &= (self._points < common.out_at) & (self._fatigue < common.spent_at)
        self._target[~(self._up & np.take_along_axis(self._up, self._target, axis=0))] = NOBODY

    def _exchange(self) -> tuple[Claims, Flags]:
        """Roll for everyone engaged, and read each fighter's roll against their target's.

        A cell is one fighter in one fight, as an index into a flattened array.
        """
        common, rules, count = self._common, self._rules, len(self._slot)
        stance, target = self._stance.ravel(), self._target.ravel()
        own = np.flatnonzero(target != NOBODY)
        (fighter, fight), foe = np.divmod(own, count), target[own]
        theirs = foe * count + fight

        foes = attackers(self._target).ravel()
        foes[own] += target[theirs] != fighter
        engaged = np.flatnonzero(foes)
        dice = rules.pool(stance[engaged], foes[engaged])[0]
        dice -= common.lost_to_wounds[self._points.take(engaged)]
        dice -= common.lost_to_fatigue[engaged // count, self._fatigue.take(engaged)]
        thrown = np.zeros(len(stance), np.int64)
        thrown[engaged] = throws.throw(np.maximum(dice, 1), self._rng)

        reader, against = np.concatenate([own, theirs]), np.concatenate([theirs, own])
        pair = np.concatenate([self._pair(fight, fighter, foe), self._pair(fight, foe, fighter)])
        threshold, extra = rules.reading(
            stance[reader], stance[against], self._distance[pair], self._advantage[pair]
        )
        successes = throws.successes(thrown[reader], threshold)
        if extra.any():
            more = np.maximum(dice + extra.max(), 1) - np.maximum(dice, 1)
            thrown[engaged] = throws.throw(more, self._rng)
            successes += throws.successes(thrown[reader], threshold) * (extra > 0)
        if self._opening:
            known = common.successes[reader // count, against // count]
            successes = np.where(common.rolled[reader // count], known, successes)

        margin = successes[: len(own)] - successes[len(own) :]
        won = np.flatnonzero(margin > 0)
        (table,) = rules.default_spend(
            stance[own[won]], stance[theirs[won]], self._distance[pair[won]], margin[won]
        )
        return Claims(fight[won], fighter[won], foe[won], table), foes.reshape(-1, count) > 0

    def _land(self, claims: Claims) -> None:
        fight, fighter, foe, table = claims
        points, out, dying, fatigue, steps, position, own, theirs = self._rules.outcomes.draw(
            table, self._rng
        )
        struck = foe * len(self._slot) + fight
        np.add.at(self._points.ravel(), struck, points)
        np.add.at(self._fatigue.ravel(), struck, fatigue)
        self._up.put(struck[out > 0], False)
        self._dying.put(struck[dying > 0], True)

        # The rest depends on the order of landing, so it goes one spender at a time.
        more = np.flatnonzero(steps | position | own | theirs)
        for turn in np.split(more, np.flatnonzero(np.diff(fighter[more])) + 1):
            fights, spender, foes = fight[turn], fighter[turn], foe[turn]
            there, back = self._pair(fights, spender, foes), self._pair(fights, foes, spender)
            moved = np.clip(self._distance[there] + steps[turn], 0, len(DISTANCES) - 1)
            self._distance[there] = self._distance[back] = moved
            placed = position[turn] > 0
            self._advantage[there[placed]], self._advantage[back[placed]] = OWN, THEIRS
            for who, change in (spender, own[turn]), (foes, theirs[turn]):
                (changed,) = self._rules.changed(self._stance[who, fights], change)
                self._stance[who, fights] = changed

    def _pair(self, fight: Ints, fighter: Ints, foe: Ints) -> Ints:
        return self._slot[fight] + fighter * self._common.size + foe
