"""Many plain 3d6 fights at once, in which everyone repeats one attack."""

from typing import Any

import numpy as np

from combat.odds.sampling import Flags, Ints, OutcomeTables, copies
from combat.odds.three_d6.attack import default_odds
from combat.rules.three_d6.chances import NOTHING, ROLL, AttackOdds
from combat.rules.three_d6.defaults import default_attack
from combat.rules.three_d6.state import State
from combat.rules.three_d6.tables import Tables
from combat.rules.three_d6.turns import rank

_CELLS = 250_000


class Simulator:
    """What the simulated fights share. Fighters are numbered in id order, which breaks ties."""

    def __init__(self, state: State, tables: Tables) -> None:
        self.state = state
        self.fighters = sorted(state.fighters, key=lambda fighter: fighter.id)
        self.size = len(self.fighters)
        self.batch = max(_CELLS // self.size, 1)
        self.number = {fighter.id: n for n, fighter in enumerate(self.fighters)}
        sides = np.array([fighter.side for fighter in self.fighters])
        self.foes: Flags = sides[:, None] != sides

        # Copies of one NPC share their tables. Table 0 is for allies, who never attack.
        odds = [AttackOdds(1, 0, {NOTHING: 1})]
        known: dict[Any, int] = {}
        self.table = np.zeros((self.size, self.size), int)
        for a, t in zip(*self.foes.nonzero(), strict=True):
            attacker, target = self.fighters[a], self.fighters[t]
            usual = default_attack(attacker, 0)
            key = attacker.sheet, usual.weapon, usual.kind, usual.metres, target.sheet
            self.table[a, t] = number = known.setdefault(key, len(odds))
            if number == len(odds):
                odds.append(default_odds(attacker, target, tables))
        self.damage = OutcomeTables(len(NOTHING))
        for each in odds:
            self.damage.add(each.damage.items())
        self.harmless: Flags = np.array([not each.hurt for each in odds])[self.table]

    def begin(self, count: int, rng: np.random.Generator) -> "Fights":
        return Fights(self, count, rng)

    def turn_order(self, count: int, rng: np.random.Generator) -> Ints:
        """Who acts in each turn of a round, in each fight."""
        return turn_order(self.state, count, rng)


def turn_order(state: State, count: int, rng: np.random.Generator) -> Ints:
    number = {id: n for n, id in enumerate(sorted(fighter.id for fighter in state.fighters))}
    if state.round:
        return copies([number[fighter.id] for fighter in state.fighters], count)
    by_tie_break = sorted(state.fighters, key=lambda fighter: rank(fighter, 0), reverse=True)
    numbers = np.array([number[fighter.id] for fighter in by_tie_break])
    rolls = rng.choice(list(ROLL.elements()), (len(numbers), count))
    totals = rolls + [[fighter.sheet.agility] for fighter in by_tie_break]
    order: Ints = numbers[np.argsort(-totals, axis=0, kind="stable")]
    return order


class Fights:
    def __init__(self, common: Simulator, count: int, rng: np.random.Generator) -> None:
        self._common, self._rng = common, rng
        fighters = common.fighters
        self._life = copies([fighter.life for fighter in fighters], count)
        self._stun = copies([fighter.stun for fighter in fighters], count)
        self._up: Flags = copies([fighter.standing for fighter in fighters], count)
        # Someone with no target yet has their own number, which is never a foe's.
        targets = [common.number.get(each.target or 0, n) for n, each in enumerate(fighters)]
        self._target = copies(targets, count)
        self._order = common.turn_order(count, rng)
        self._acted = {turn for turn, each in enumerate(common.state.fighters) if each.acted}

    def standing(self) -> Flags:
        return self._up

    def dying(self) -> Flags:
        return self._life <= 0

    def stuck(self) -> Flags:
        """Flag the fights where nobody can hurt their target, since nobody will change target."""
        everyone = np.arange(self._common.size)[:, None]
        futile = (self._common.harmless & self._common.foes)[everyone, self._target]
        futile &= np.take_along_axis(self._up, self._target, axis=0)
        return np.asarray((futile | ~self._up).all(axis=0))

    def keep(self, fights: Flags) -> None:
        self._life, self._stun, self._up, self._target, self._order = (
            array.compress(fights, axis=1)
            for array in (self._life, self._stun, self._up, self._target, self._order)
        )

    def play_round(self) -> None:
        for turn, actors in enumerate(self._order):
            if turn not in self._acted:
                self._play_turn(actors)
        self._acted = set()

    def _play_turn(self, actors: Ints) -> None:
        fight = np.flatnonzero(self._up[actors, np.arange(len(actors))])
        actor = actors[fight]
        target = self._target[actor, fight]
        idle = np.flatnonzero(~(self._up[target, fight] & self._common.foes[actor, target]))
        if len(idle):
            foes, fights = self._common.foes[:, actor[idle]], fight[idle]
            target[idle] = new_targets(
                actor[idle], foes, self._up[:, fights], self._target[:, fights]
            )
            self._target[actor, fight] = target
        life, stun = self._common.damage.draw(self._common.table[actor, target], self._rng)
        self._life[target, fight] = life = self._life[target, fight] - life
        self._stun[target, fight] = stun = self._stun[target, fight] - stun
        self._up[target, fight] = (life > 0) & (stun > 0)


def attackers(target: Ints, counted: Flags) -> Ints:
    """Return, for each fighter and fight, how many of the `counted` have them as their target."""
    cells = target * target.shape[1] + np.arange(target.shape[1])
    return np.bincount(cells[counted], minlength=target.size).reshape(target.shape)


def new_targets(
    actor: Ints, foe: Flags, up: Flags, target: Ints, among: Flags | None = None
) -> Ints:
    """Return, for each fight, the standing foe with fewest attackers, or the actor if none."""
    candidate = up & foe if among is None else among
    chosen = np.where(candidate, attackers(target, up & ~foe), len(target) + 1).argmin(axis=0)
    return np.where(candidate.any(axis=0), chosen, actor)
