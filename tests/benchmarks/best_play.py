"""The most that any tactic could gain on Plain in a duel between equals, worked out exactly.

Run it with `python -m tests.benchmarks.best_play`.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules import pool, three_d6
from combat.rules.pool import defaults, exchange, fighters
from combat.rules.pool.chances.exchange import successes
from combat.rules.pool.chances.spends import Grip, Spends, puts_out
from combat.rules.pool.harm import out_at
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan
from combat.rules.pool.sheet import Wound
from combat.rules.pool.state import Claim
from combat.rules.pool.words import REFLEXES, Severity, Zone
from combat.rules.seam import Entrant
from combat.rules.tactics import Tactic
from combat.rules.three_d6.chances import NOTHING, attack_odds
from combat.rules.three_d6.sheet import UNARMED
from tests.benchmarks.tactics import DUELS, WARRIOR


def best_in_three_d6(sheet):
    """The chance to beat Plain with the best kind of attack for every life and stun of both."""
    ways = [
        attack_odds(sheet, sheet, weapon, three_d6.STOCK, kind=kind).outcomes
        for weapon in (sheet.weapons[0], UNARMED)
        for kind in weapon.kinds
    ]
    plain = ways[0]

    def after(tracks, way):
        for taken, chance in way.items():
            if taken != NOTHING:
                yield (tracks[0] - taken.life, tracks[1] - taken.stun), chance

    @cache
    def chances(own, foe):
        """On their own turn, and on the foe's. Two misses bring the same position back."""
        if min(own) <= 0 or min(foe) <= 0:
            return (float(min(own) > 0),) * 2
        struck = sum(chance * chances(left, foe)[0] for left, chance in after(own, plain))
        best = max(
            (sum(p * chances(own, left)[1] for left, p in after(foe, way)) + way[NOTHING] * struck)
            / (1 - way[NOTHING] * plain[NOTHING])
            for way in ways
        )
        return best, struck + plain[NOTHING] * best

    return sum(chances((sheet.life, sheet.stun), (sheet.life, sheet.stun))) / 2


TABLES, SPENDS = pool.STOCK, Spends(pool.STOCK)
OUT = out_at(WARRIOR, TABLES)
# The few duels that last longer count as draws.
ROUNDS = 18
# This many pick a sword up and deal four plain blows, which always put the foe out.
ENOUGH = 5


class Side(NamedTuple):
    points: int = 0
    armed: bool = True


class Duel(NamedTuple):
    """Of two `WARRIOR`s. The first chooses, and the second is Plain. `initiative` is an id."""

    sides: tuple[Side, Side] = Side(), Side()
    fatigue: int = 0
    has_position: bool = False
    initiative: int | None = None


@cache
def state_of(duel, tactic=Tactic.PLAIN):
    both = []
    for id, side in enumerate(duel.sides, 1):
        health = pool.Health((Wound(Zone.TRUNK, Severity.LIGHT),) * side.points)
        fighter = pool.enter(Entrant(id, str(id), id, WARRIOR, health), TABLES)
        fighter = fighter if side.armed else fighters.lose(fighter, "sword", TABLES)
        both.append(replace(fighter, fatigue=duel.fatigue, tactic=tactic))
    state = pool.State(tuple(both))
    return state.with_pair(replace(state.pair(1, 2, TABLES), advantage=duel.has_position or None))


def by_tactic(tactic, id=1):
    @cache
    def plans(duel, margin):
        state = state_of(duel, tactic)
        return [defaults.plan_for(state, state.fighters[id - 1], Claim(id, 3 - id, margin), TABLES)]

    return plans


def any_spend(duel, margin):
    return _spends(duel.sides[0].armed, duel.sides[1].armed, duel.has_position, margin)


@cache
def _spends(armed, foe_armed, has_position, margin):
    """Every mix of position, a disarm, and blows with power and aim, after picking the sword up."""
    hits = [
        Hit(power, aim, zone=zone)
        for power, aim in product(range(3), repeat=2)
        for zone in ((Zone.HEAD, Zone.NECK, Zone.TRUNK) if aim else (Zone.HEAD,))
    ]
    first = () if armed else (Domination(Manoeuvre.PICK_UP, "sword"),)
    openings = [first] + [(*first, Domination(Manoeuvre.POSITION))] * (not has_position)
    disarms = [()] + [(Disarm(False, n),) for n in range(margin) if foe_armed]
    blows = [each for n in range(ENOUGH) for each in combinations_with_replacement(hits, n)]
    blows = [each for each in blows if sum(hit.cost for hit in each) <= margin]
    plans = [Plan(*parts) for parts in product(openings, disarms, blows)]
    return [plan for plan in plans if plan.cost == margin]


@cache
def effects(plan, armed):
    """The chance of each count of wound points, with whether the foe loses their sword."""
    fighter, foe = state_of(Duel((Side(armed=armed), Side()))).fighters
    found = Counter()
    for (_, grip, injury), chance in SPENDS.effects(fighter, foe, plan).items():
        disarmed = grip is not Grip.KEPT or SPENDS.anatomy.makes_drop(injury, foe.weapon(TABLES))
        found[(OUT, False) if puts_out(injury, OUT) else (injury.points, disarmed)] += chance
    return tuple(found.items())


def against_plain(options, may_go_all_in, draw):
    """The first warrior's chance, if they always make the best of the spends in `options`.

    A duel in which both fall counts as a `draw` of a win.
    """
    plain = by_tactic(Tactic.PLAIN, 2)

    def after(duel, *plans):
        sides, initiative = list(duel.sides), duel.initiative
        for index, plan in reversed(list(enumerate(plans))):
            if plan.dominations:
                sides[index], initiative = sides[index]._replace(armed=True), index + 1
        position = duel.has_position or Domination(Manoeuvre.POSITION) in plans[0].dominations
        dealt = [effects(plan, side.armed) for plan, side in zip(plans, duel.sides, strict=True)]
        total = 0
        for (ours, p), (theirs, q) in product(*dealt):
            both = tuple(
                Side(min(side.points + points, OUT), side.armed and not disarmed)
                for side, (points, disarmed) in zip(sides, (theirs, ours), strict=True)
            )
            total += p * q * chance(Duel(both, duel.fatigue + 1, position, initiative))
        return total

    @cache
    def spending(duel, ours, theirs):
        answer = plain(duel, theirs)[0] if theirs else Plan()
        return max(
            after(duel, plan, answer) for plan in (options(duel, ours) if ours else [Plan()])
        )

    def tied(duel, count):
        if not (count and may_go_all_in) or duel.initiative == 2:
            return spending(duel, 0, 0)
        if duel.initiative == 1:
            return max(spending(duel, n, n) for n in range(min(count, ENOUGH) + 1))
        rolls = [
            successes(
                exchange.check_pool(each, REFLEXES, each.skill, TABLES).size(),
                TABLES.exchange.initiative_difficulty,
            )
            for each in state_of(duel).fighters
        ]
        return sum(
            p
            * q
            * tied(duel._replace(initiative=1 + (a < b) if a != b else None), count * (a != b))
            for (a, p), (b, q) in product(*map(enumerate, rolls))
        )

    @cache
    def chance(duel):
        own, foe = (side.points < OUT for side in duel.sides)
        if not (own and foe) or duel.fatigue == ROUNDS:
            return draw if own == foe else float(own)
        state = state_of(duel)
        pairs = state.fighters, state.fighters[::-1]
        readings = [exchange.readings(state, one, [other], TABLES)[0] for one, other in pairs]
        rolls = [enumerate(successes(each.dice, each.threshold)) for each in readings]
        total = 0
        for (a, p), (b, q) in product(*rolls):
            ours, theirs = (min(max(lead, 0), ENOUGH) for lead in (a - b, b - a))
            total += p * q * (tied(duel, a) if a == b else spending(duel, ours, theirs))
        return total

    return chance(Duel())


def main():
    for name, sheet in DUELS.items():
        if isinstance(sheet, three_d6.Sheet):
            print(f"{name}: the best play wins {best_in_three_d6(sheet):.1%}")
    for name, options, may_go_all_in in (
        ("Plain", by_tactic(Tactic.PLAIN), False),
        ("Deadly", by_tactic(Tactic.DEADLY), False),
        ("the best spends", any_spend, False),
        ("the best spends, going all in when it pays", any_spend, True),
    ):
        half, outright = (against_plain(options, may_go_all_in, draw) for draw in (0.5, 0))
        print(f"Megazoria, swords, {name}: {half:.1%}, or {outright:.1%} if both falling is a loss")


if __name__ == "__main__":
    main()
