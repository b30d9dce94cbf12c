"""Making a fight fair, and measuring a foe. Each is checked by forecasts on fresh dice."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from combat.odds.balancing import Kind, Lineup, Refusal, balance, lined_up
from combat.odds.engine import here, position
from combat.odds.measuring import measures
from combat.odds.verdicts import BANDS, Verdict
from combat.rules.scene import Cue, Reveal
from combat.rules.seam import with_fighters
from combat.systems import SYSTEMS
from tests.odds.ready import prepared, ready
from tests.soaking import length

both = pytest.mark.parametrize("system", SYSTEMS)


def kinds_in(scene, copies=True):
    foes = [scene.role(each.id) for each in scene.state.fighters if each.side == 1]
    keys = dict.fromkeys(role.character for role in foes)
    return [Kind(tuple(r.id for r in foes if r.character == key), copies) for key in keys]


def balanced(system, scene, aim, copies=True):
    engine = SYSTEMS[system].odds.engine
    return next(balance(engine, scene, 0, kinds_in(scene, copies), aim, here))


def on_fresh_dice(system, scene, fights):
    engine = SYSTEMS[system].odds.engine
    state = position(engine.rules, scene)
    *_, whole = engine.refining(state, scene.tables, here, fights, seed=77)
    return whole


def any_encounter(system, seed):
    rng, (_, heroes, foes) = Random(seed), ready(system)
    party = rng.sample(sorted(heroes), rng.randint(2, length(2, len(heroes))))
    chosen = {key: rng.randint(1, 3) for key in rng.sample(sorted(foes), rng.randint(1, 3))}
    return prepared(system, party, chosen, apart=rng.choice([0, 20]))


@pytest.mark.soak
@pytest.mark.parametrize(
    ("system", "seed"),
    length([("3d6", 2), ("3d6", 6), ("3d6", 7), ("megazoria", 6)], [*product(SYSTEMS, range(45))]),
)
def test_the_verdict_holds_on_fresh_dice_or_the_reason_does(system, seed):
    scene, aim = any_encounter(system, seed), list(Verdict)[seed % 3]
    found, (low, high) = balanced(system, scene, aim), BANDS[aim]
    lineup = Lineup(found.counts, found.steps)
    changed = lined_up(SYSTEMS[system].rules, scene, kinds_in(scene), lineup)
    fresh = on_fresh_dice(system, changed, length(150, 600))
    least, most = fresh.interval(fresh.wins[0], z=3)
    match found.refusal:
        case None:
            assert least < high
            assert most >= low
        case Refusal.TOO_STRONG:
            assert (set(found.counts), set(found.steps)) == ({1}, {-3})
            assert least < low
        case _:
            assert not low <= least <= most < high


@both
def test_a_lone_outlaw_gets_company(system):
    scene = prepared(system, list(ready(system)[1])[-1:], {"outlaw": 1})
    found = balanced(system, scene, Verdict.DANGEROUS)
    assert found.refusal is None
    assert found.counts[0] > 1
    assert 0.55 <= found.chance < 0.8


@both
def test_it_says_why_when_no_step_is_enough(system):
    heroes = list(ready(system)[1])
    # A row of named foes keeps its number.
    too_many = balanced(
        system, prepared(system, heroes[:1], {"serpent": 3}), Verdict.EASY, copies=False
    )
    assert (too_many.refusal, too_many.counts, too_many.steps) == (Refusal.TOO_STRONG, (3,), (-3,))
    lone = prepared(system, heroes, {"outlaw": 1})
    too_few = balanced(system, lone, Verdict.DANGEROUS, copies=False)
    assert (too_few.refusal, too_few.counts, too_few.steps) == (Refusal.TOO_WEAK, (1,), (3,))


def test_it_stops_when_its_work_is_spent(monkeypatch):
    monkeypatch.setattr("combat.odds.balancing._BUDGET", 0)
    found = balanced("3d6", prepared("3d6", list(ready("3d6")[1]), {"outlaw": 1}), Verdict.FAIR)
    assert (found.refusal, found.counts, found.steps) == (Refusal.TOO_LONG, (1,), (0,))


@both
def test_a_new_copy_is_like_the_last_of_its_kind_and_is_on_the_field(system):
    scene = prepared(system, list(ready(system)[1])[:1], {"outlaw": 1}, apart=20)
    lurker = replace(scene.state.fighters[1], lurking=True, cue=Cue(2))
    scene = scene.with_role(replace(scene.role(2), reveal=Reveal.HIDDEN))
    scene = replace(scene, state=with_fighters(scene.state, lurker))
    more = lined_up(SYSTEMS[system].rules, scene, [Kind((2,))], Lineup((3,), (-1,))).state
    assert [(each.lurking, each.cue, each.step) for each in more.fighters[1:]] == [
        (True, Cue(2), -1)
    ] * 3
    assert len(more.field.tokens) == 4


def measured(system, party, foes):
    *_, found = measures(SYSTEMS[system].odds.engine, party, foes, ready(system)[0], here)
    return found


@both
def test_a_double_is_a_match_for_one_hero(system):
    hero = next(iter(ready(system)[1].values()))
    assert measured(system, [hero] * 4, {"double": hero})["double"] == pytest.approx(1, rel=0.25)


def test_a_foe_is_measured_once_for_each_party():
    (tables, heroes, foes), engine = ready("3d6"), SYSTEMS["3d6"].odds.engine
    party, wanted = list(heroes.values()), {key: foes[key] for key in ("gunman", "sniper")}
    sniper = measured("3d6", party, {"": foes["sniper"]})[""]
    assert next(measures(engine, party, wanted, tables, here)) == {"sniper": sniper}
    assert next(measures(engine, party[1:], wanted, tables, here)) == {}


@both
@pytest.mark.soak
@pytest.mark.parametrize("nth", range(length(2, 16)))
def test_a_foe_mostly_beats_fewer_heroes_than_its_measure_and_loses_to_more(system, nth):
    _, heroes, foes = ready(system)
    key, hero = list(foes)[nth % len(foes)], list(heroes)[nth % len(heroes)]
    measure = measured(system, [heroes[hero]] * 4, {key: foes[key]})[key]
    for size, count in (1, 5), (1, 3), (1, 2), (1, 1), (2, 1), (4, 1):
        if not measure / 1.6 < size / count < measure * 1.6:
            wins = on_fresh_dice(system, prepared(system, [hero] * size, {key: count}), 60).wins
            assert (wins[1] > wins[0]) == (size / count < measure), (size, count, measure)
