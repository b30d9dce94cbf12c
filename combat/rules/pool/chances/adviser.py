"""Find the best way to spend some successes.

A spend is made of parts: hits and disarms. Each has a `shortfall` array, where `shortfall[n]` is
the chance that it fails to reach the goal and deals at most `n` wound points. Parts are
independent. So if one part costs no more than another, and its shortfall is no higher at any `n`,
the other can be dropped from the search. Few parts are left after that.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.pool import blows
from combat.rules.pool.chances.blows import Blows
from combat.rules.pool.chances.locations import Floats
from combat.rules.pool.chances.spends import (
    Dominance,
    SpendOdds,
    blows_after,
    disarm_chance,
    fatigue_to_spare,
    points_to_spare,
    puts_out,
    spend_odds,
)
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan
from combat.rules.pool.state import Fighter
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import Height, Zone

EXHAUSTIVE_UP_TO = 6
# With more successes, the search keeps this many mixes of each cost, and tries no costlier hit.
_BEAM = 3
_DEAREST_HIT = 20
_NOISE = 1e-12

Part = Hit | Disarm


class Goal(StrEnum):
    OUT = "out"
    DISARM = "disarm"


@dataclass(frozen=True)
class Advice:
    goal: Goal
    plan: Plan
    odds: SpendOdds


class Mixes(NamedTuple):
    """Many combinations of hits and disarms, a row for each, to be worked on together."""

    parts: list[tuple[Part, ...]]
    shortfalls: Floats


def advise(fighter: Fighter, foe: Fighter, successes: int, tables: Tables) -> list[Advice]:
    """Return the best spend for each goal that has any chance of being reached."""
    advice = [best_for(goal, fighter, foe, successes, tables) for goal in Goal]
    return [each for each in advice if getattr(each.odds, each.goal)]


def best_for(goal: Goal, fighter: Fighter, foe: Fighter, successes: int, tables: Tables) -> Advice:
    """Return the best spend for a goal. If none can put the foe out, it is the best to wound."""

    def merit(advice: Advice) -> tuple[float, float, int]:
        chance = round(getattr(advice.odds, goal), 12)
        return chance, 0 if chance else advice.odds.wound, -advice.plan.cost

    plans = _finalists(goal, fighter, foe, successes, tables)
    return max(
        (Advice(goal, plan, spend_odds(fighter, foe, plan, tables)) for plan in plans), key=merit
    )


def _finalists(
    goal: Goal, fighter: Fighter, foe: Fighter, successes: int, tables: Tables
) -> Iterator[Plan]:
    """Yield the best plan for each set of dominations that could affect the result."""
    if fighter.loosed:
        yield _best_shot(goal, blows_after(Dominance(), fighter, foe, tables), foe, successes)
        return
    if goal is Goal.OUT and tables.fatigue.tiring:
        tirings = max(-(-fatigue_to_spare(foe, tables) // tables.fatigue.tiring), 0)
        if 0 < tirings <= successes:
            yield Plan((Domination(Manoeuvre.TIRE),) * tirings)

    spooks = (False, True) if foe.mounted and fighter.mounted else (False,)
    rises = (False, True) if conditions.is_down(fighter) else (False,)
    for weapon, spook, rise in product(("", *fighter.dropped), spooks, rises):
        opening = (Domination(Manoeuvre.PICK_UP, weapon),) * bool(weapon)
        opening += (Domination(Manoeuvre.SPOOK),) * spook + (Domination(Manoeuvre.STAND_UP),) * rise
        if (left := successes - len(opening)) > 0:
            dominance = Dominance(picked_up=weapon, spooked=spook, stood=rise)
            striking = blows_after(dominance, fighter, foe, tables)
            parts = _best_parts(goal, striking, foe, left, successes <= EXHAUSTIVE_UP_TO)
            yield Plan(
                opening,
                tuple(part for part in parts if isinstance(part, Disarm)),
                tuple(part for part in parts if isinstance(part, Hit)),
            )


def _reached_and_points(goal: Goal, striking: Blows, foe: Fighter) -> tuple[Floats, Floats]:
    """For each injury that a blow may deal: 1 if it reaches the goal by itself, and its points."""
    tables, injuries = striking.anatomy.tables, striking.anatomy.injuries
    room, weapon = points_to_spare(foe, tables), foe.weapon(tables)
    reached = [puts_out(e, room) if goal is Goal.OUT else e.makes_drop(weapon) for e in injuries]
    return np.array(reached, float), np.array([each.points for each in injuries], float)


def _best_shot(goal: Goal, striking: Blows, foe: Fighter, successes: int) -> Plan:
    """Return the best spend for a shot, by trying each amount of precision.

    Its successes can buy nothing else, so between equals it takes the most.
    """
    reached, points = _reached_and_points(goal, striking, foe)

    def merit(hit: Hit) -> tuple[float, float, int, bool]:
        odds = striking.odds(hit)
        worth = round(float(odds @ reached), 12), round(float(odds @ points), 12)
        return *worth, hit.cost, hit.zone == Zone.HEAD

    costs = range(1, min(successes, EXHAUSTIVE_UP_TO) + 1)
    hits = [hit for cost in costs for hit in _hits(striking, cost) if hit.cost == 1 + hit.precision]
    best = max(hits, key=merit)
    beyond = max(successes - EXHAUSTIVE_UP_TO, 0)
    return Plan(hits=(max(replace(best, location=best.location + beyond), best, key=merit),))


def _best_parts(
    goal: Goal, striking: Blows, foe: Fighter, budget: int, exhaustive: bool
) -> tuple[Part, ...]:
    tables = striking.anatomy.tables
    weapon, (reached, points) = foe.weapon(tables), _reached_and_points(goal, striking, foe)
    falls_short = 1 - reached[:, None]
    if goal is Goal.OUT:
        size = max(min(points_to_spare(foe, tables), budget * int(points.max()) + 1), 1)
        falls_short = falls_short * (points[:, None] <= np.arange(size))

    def options(cost: int) -> Mixes:
        hits, odds = _hits_and_odds(striking, cost)
        disarms = [Disarm(False, cost - 1), Disarm(True, cost - 1)] * (goal is Goal.DISARM)
        disarms = [each for each in disarms if disarm_chance(each, weapon)]
        fails = np.array([1 - disarm_chance(each, weapon) for each in disarms])
        shortfalls = odds @ falls_short
        parts: list[Part] = [*disarms, *hits]
        return Mixes(
            [(part,) for part in parts],
            np.vstack([fails[:, None], shortfalls]) if disarms else shortfalls,
        )

    return _search(options, budget, None if exhaustive else _BEAM)


def _search(options: Callable[[int], Mixes], budget: int, beam: int | None) -> tuple[Part, ...]:
    """Find the best mix, building each cost's mixes from cheaper ones. Stop at a sure success."""
    mixes: dict[int, Mixes] = {}
    for cost in range(1, budget + 1):
        splits = range(1, min(cost // 2, _DEAREST_HIT) + 1)
        candidates = [options(cost), *(_joined(mixes[cost - n], mixes[n]) for n in splits)]
        mixes[cost] = _unbeaten(candidates, 1 if cost == budget else beam)
        if mixes[cost].shortfalls[0, -1] < _NOISE:
            break
    return mixes[cost].parts[0]


def _joined(ones: Mixes, others: Mixes) -> Mixes:
    """Each of `ones` followed by each of `others`."""
    size = ones.shortfalls.shape[1]
    points = others.shortfalls.copy()
    points[:, 1:] -= others.shortfalls[:, :-1]
    both = [np.convolve(one, other)[:size] for one, other in product(ones.shortfalls, points)]
    return Mixes([one + other for one, other in product(ones.parts, others.parts)], np.array(both))


def _unbeaten(candidates: list[Mixes], most: int | None) -> Mixes:
    """Drop the mixes that another is always as good as, and put the best of the rest first."""
    parts = [each for mixes in candidates for each in mixes.parts]
    shortfalls = np.concatenate([mixes.shortfalls for mixes in candidates])
    rounded = shortfalls.round(12)
    left = np.lexsort((rounded.sum(axis=1), rounded[:, -1]))
    kept = [left[0]]
    while len(kept) != most:
        left = left[(shortfalls[left] < shortfalls[left[0]] - _NOISE).any(axis=1)]
        if not len(left):
            break
        kept.append(left[0])
    return Mixes([parts[index] for index in kept], shortfalls[kept])


# Saves nearly a third of the advice on a spend.
@cached(LRUCache(50_000, getsizeof=lambda found: len(found[0]) + 1), lock=Lock())
def _hits_and_odds(striking: Blows, cost: int) -> tuple[list[Hit], Floats]:
    """Return every hit of this cost, and their odds in rows. These hold as the foe is worn down."""
    hits = list(_hits(striking, cost))
    odds = np.array([striking.odds(hit) for hit in hits])
    return hits, odds.reshape(len(hits), len(striking.anatomy.injuries))


def _hits(striking: Blows, cost: int) -> Iterator[Hit]:
    """Yield every hit of this cost, simplest first, skipping add-ons that would have no effect.

    Successes beyond `EXHAUSTIVE_UP_TO` all go into power.
    """
    if cost > _DEAREST_HIT:
        return
    own, tables = striking.faces, striking.anatomy.tables
    faces = [None, *range(len(own))] if len(own) > 1 else [None]
    has_gaps = any(
        blows.bypassed_on(layer, face.kind, tables)
        for layers in striking.layers
        for layer in layers
        for face in own
    )
    most = min(cost, EXHAUSTIVE_UP_TO)
    for face, location, shield, armour in product(
        faces, range(most), range(most if striking.shield else 1), range(most if has_gaps else 1)
    ):
        add_ons = (face is not None) + location + shield + armour
        if add_ons < most:
            can_aim = location or striking.height is not Height.LEVEL
            for zone in striking.anatomy.chart.zones if can_aim else (Zone.HEAD,):
                yield Hit(cost - 1 - add_ons, location, shield, armour, face, zone)
