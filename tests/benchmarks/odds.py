"""The speed of the odds against their targets: `python -m tests.benchmarks.odds`.

Each pair is measured in one run, taking turns, as the best CPU time of several tries.
"""

import pickle
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import psutil
from msgspec.structs import replace

from combat.odds import pool as pool_odds
from combat.odds import three_d6 as three_d6_odds
from combat.odds.forecast import FIGHTS
from combat.rules import pool, three_d6
from combat.rules.cover import Cover
from combat.rules.field import Field, Place, Point, Token
from combat.rules.pool.chances.adviser import advise
from combat.rules.pool.chances.exchange import exchange_odds
from combat.rules.pool.state import Reading
from combat.rules.tactics import Tactic
from combat.rules.three_d6.chances import attack_odds
from tests.benchmarks.report import Row, report
from tests.odds.engine import play_fights
from tests.odds.pool import reference as pool_reference
from tests.odds.three_d6 import reference
from tests.rules.pool import cast as megazoria
from tests.rules.pool.cast import warrior
from tests.rules.three_d6 import cast
from tests.rules.three_d6.cast import armed, armour

ENGINE_FIGHTS = 100


def best_ms(*calls, tries=5, each=1):
    best = [float("inf")] * len(calls)
    for _ in range(tries):
        for index, call in enumerate(calls):
            started = time.process_time()
            for _ in range(each):
                call()
            best[index] = min(best[index], (time.process_time() - started) * 1000 / each)
    return best


def against_icepool(work, ours, theirs, *, times=1, **how):
    own, other = best_ms(ours, theirs, **how)
    target = "no slower than icepool" if times == 1 else f"{times} × icepool"
    measured = f"{own:.2f} ms against {other:.2f} ms: {other / own:.0f} ×"
    return Row(work, target, measured, other >= own * times)


def exact_odds():
    sheet = three_d6.Sheet()
    yield against_icepool(
        "One 3d6 attack",
        partial(attack_odds.__wrapped__, sheet, sheet, cast.SWORD, three_d6.STOCK),
        partial(reference.melee, 0, 0, "one_handed", "cutting", 0, 2),
        each=100,
    )
    for dice in (8, 30):
        yield against_icepool(
            f"One exchange, {dice} dice a side",
            partial(exchange_odds, Reading(2, dice, 4), Reading(1, dice, 5)),
            partial(pool_reference.margin, dice, 4, dice, 5),
            each=100,
        )


def duels():
    for name, weapon, worn in ("swords", cast.SWORD, 0), ("mauls and armour", cast.MAUL, 2):
        sheet = armed(weapon, armour=armour(worn))
        ours = partial(three_d6_odds.forecast, cast.begun([sheet], [sheet]), three_d6.STOCK)
        blow = reference.melee(0, 0, weapon.size, weapon.kinds[0], worn, 2)
        theirs = partial(reference.first_wins, blow, blow, life=10, stun=20)
        assert abs(ours().wins[1] - theirs()) < 1e-12
        yield against_icepool(f"3d6 duel, {name}", ours, theirs, times=100, tries=3)


def forecasts():
    party = [armed(cast.SWORD, strength=14, armour=armour(2, 2)), armed(cast.PISTOL, intuition=13)]
    party += [armed(cast.KNIFE, agility=13), armed(cast.MAUL, physique=15, armour=armour(1, 1))]
    foes = [armed(cast.BLASTER, armour=armour(4, 3)), armed(cast.PISTOL)]
    foes += [armed(cast.MAUL, physique=19, agility=8), armed(cast.KNIFE, life=6)]
    yield from fights("3d6", three_d6, three_d6_odds, cast.prepared(party, foes))
    yield with_everything("3d6", three_d6, three_d6_odds, cast.prepared(party, foes))

    gear = megazoria
    party = [
        warrior(armour=[gear.MAIL, gear.HELMET], shield=gear.ROUND_SHIELD),
        warrior(gear.GREATSWORD, armour=[gear.PLATE], strength=4),
        warrior(gear.SPEAR, spear=3, armour=[gear.LEATHER]),
        warrior(gear.KNIFE, knife=4),
    ]
    foes = [
        warrior(gear.AXE, axe=3, armour=[gear.SCALES], shield=gear.BUCKLER),
        warrior(gear.MACE, mace=3, armour=[gear.LAMINAR, gear.LEATHER]),
        warrior(gear.GREAT_AXE, axe=3, strength=5),
        warrior(armour=[gear.MAIL, gear.GREAVES], shield=gear.GREAT_SHIELD),
    ]
    yield from fights("Megazoria", pool, pool_odds, gear.begun(party, foes))
    party[3] = foes[2] = warrior(gear.BOW, gear.KNIFE, bow=3, knife=2)
    yield with_everything("Megazoria", pool, pool_odds, gear.begun(party, foes))


def fights(name, rules, odds, state):
    job = partial(odds.forecast, state, rules.STOCK)
    engine = partial(play_fights, rules, state, rules.STOCK, ENGINE_FIGHTS, is_dying=bool)
    own, other = best_ms(job, engine, tries=3)
    ours, theirs = FIGHTS / own * 1000, ENGINE_FIGHTS / other * 1000
    work = f"10,000 fights of 4 against 4, {name}"
    rates = f"{ours:,.0f} against {theirs:,.0f} fights/s: {ours / theirs:.0f} ×"
    yield Row(work, "170 × the engine", rates, ours >= 170 * theirs)
    yield Row("", "about a second", f"{own / 1000:.2f} s", own <= 1250)
    peak = peak_megabytes(job)
    yield Row("", "under 200 MB", f"{peak:.0f} MB", peak < 200)


def with_everything(name, rules, odds, state):
    """The engine's rate is from 100 fights, and ours from as many as the page would ask for."""
    state, tables = in_full(state, rules.STOCK), rules.STOCK
    count = FIGHTS if odds.covers(state, tables) else ENGINE_FIGHTS
    engine = partial(play_fights, rules, state, tables, ENGINE_FIGHTS, is_dying=bool)
    own, other = best_ms(partial(odds.forecast, state, tables, count), engine, tries=3)
    ours, theirs = count / own * 1000, ENGINE_FIGHTS / other * 1000
    rates = f"{ours:,.0f} against {theirs:,.0f} fights/s: {ours / theirs:.0f} ×"
    return Row(f"The same with everything, {name}", "30 × the engine", rates, ours >= 30 * theirs)


def in_full(state, tables):
    """Everyone is Deadly, the sides stand 20 m apart by a wall, and one on each side bleeds."""
    bleeding = tuple(each for each in tables.conditions if each.key == "bleeding")
    fighters = tuple(
        replace(
            each,
            sheet=replace(each.sheet, tactic=Tactic.DEADLY),
            conditions=bleeding * (each.id % 4 == 0),
        )
        for each in state.fighters
    )
    tokens = tuple(Token(each.id, Point(each.side * 20, each.id % 4 * 2)) for each in fighters)
    wall = Place("Wall", Point(40, 3), 2, 8, cover=Cover.PARTIAL)
    return replace(state, fighters=fighters, field=Field(tokens=tokens, places=(wall,)))


def peak_megabytes(job):
    """The resident memory of a whole worker process doing this job."""
    command = [sys.executable, "-m", "combat.odds.worker", "60"]
    with psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as worker:
        with worker.stdin:
            pickle.dump(job, worker.stdin)
        peak = 0
        with suppress(psutil.NoSuchProcess):
            while worker.poll() is None:
                peak = max(peak, worker.memory_info().rss)
                time.sleep(0.002)
    assert worker.returncode == 0
    return peak / 1e6


def adviser():
    """Layers with gaps and a shield give every add-on a use, and a mount lets any blow aim."""
    foe = warrior(armour=[megazoria.PLATE, megazoria.MAIL], shield=megazoria.ROUND_SHIELD)
    for name, mounted in ("on foot", False), ("mounted", True):
        fighters = megazoria.duel(warrior(mounted=mounted), foe).fighters
        (own,) = best_ms(partial(advise, *fighters, 6, pool.STOCK))
        yield Row(f"Adviser, 6 successes, {name}", "about 200 ms", f"{own:.0f} ms", own <= 250)


if __name__ == "__main__":
    sys.exit(report(exact_odds, duels, forecasts, adviser))
