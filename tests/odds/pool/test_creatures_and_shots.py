"""The odds of blows on other bodies, of shots and of conditions, against every roll of the dice."""

import pytest
from django.test import Client

from combat.rules.pool import STOCK, spending
from combat.rules.pool.chances.adviser import Goal, advise
from combat.rules.pool.chances.spends import spend_odds
from combat.rules.pool.plans import Domination, Hit, Manoeuvre, Plan
from combat.rules.seam import find
from tests.odds.pool import reference
from tests.rules.pool.cast import STAFF, afflicted, changed, creature, duel, rolled, warrior, wounds
from tests.rules.pool.test_shots import butts, shoot


def odds(state, plan):
    return spend_odds(find(state, 1), find(state, 2), plan, STOCK)


@pytest.mark.parametrize(
    ("hide", "size", "ways_out"),
    # Potency 5 is critical in the coils (20 of 36), from 4 in the head (3) and 3 in the neck (3).
    [(0, 0, 26), (1, 0, 6), (0, 1, 6), (1, 1, 3), (2, 1, 0)],
)
def test_a_blow_on_a_serpent(hide, size, ways_out):
    state = duel(warrior(STAFF), creature("serpent", hide=hide, size=size))
    assert odds(state, Plan(hits=(Hit(power=3),))).out == pytest.approx(ways_out / 36)


def test_the_adviser_aims_at_a_creatures_own_zones():
    state = rolled(duel(warrior(STAFF), creature("serpent", size=1)), 5, 0)
    [advice] = advise(find(state, 1), find(state, 2), 4, STOCK)
    spending.require_legal(state, state.claim(1), advice.plan, STOCK)
    assert advice.odds.out > 6 / 36
    assert advice.plan.hits[0].zone.startswith("serpent.")


def test_a_shot_has_its_own_potency_whatever_the_bow_does_in_melee():
    # Potency 3 is critical only in the neck: a 10.
    state = shoot(butts(), 1).state
    assert odds(state, Plan(hits=(Hit(),))).out == pytest.approx(3 / 36)


@pytest.mark.parametrize("successes", [1, 3, 6])
def test_the_adviser_spends_a_shot_on_precision(successes):
    state = shoot(changed(butts(), 2, health=wounds("light head")), successes).state
    best = {e.goal: e for e in advise(find(state, 1), find(state, 2), successes, STOCK)}[Goal.OUT]
    assert best.plan == Plan(hits=(Hit(location=successes - 1, zone=best.plan.hits[0].zone),))
    assert best.odds.out >= 3 / 36 - 1e-9


def test_bleeding_counts_towards_exhausting_the_foe():
    state, tire = changed(duel(), 2, fatigue=25), Plan((Domination(Manoeuvre.TIRE),))
    assert odds(rolled(state, 1, 0), tire).out == 0
    assert odds(rolled(afflicted(state, 2, "bleeding"), 1, 0), tire).out == 1


def test_burning_counts_towards_putting_the_foe_out():
    # At 6 points of 8, it takes a serious wound, and potency 1 deals one only in the neck: a 10.
    state = changed(duel(), 2, health=wounds(*["serious trunk"] * 3))
    assert odds(afflicted(state, 2, "burning"), Plan()) == pytest.approx((0, 3 / 36, 0))
    assert odds(afflicted(state, 2, "burning", fresh=True), Plan()).out == 0
    # From 5 points, a sword's plain blow leaves 7 at least, and then any burn is enough.
    state = changed(duel(), 2, health=wounds("serious trunk", "serious belly", "light head"))
    assert odds(state, Plan(hits=(Hit(),))).out == pytest.approx(3 / 36)
    assert odds(afflicted(state, 2, "burning"), Plan(hits=(Hit(),))).out == pytest.approx(1)


def calculated(**query):
    return Client().get("/calculator/megazoria/shot/", query | {"format": "json"})


@pytest.mark.parametrize(("cover", "percents"), [("none", [92, 75, 49]), ("good", [51, 29, 13])])
def test_the_calculator_gives_the_figures_of_the_rules(db, cover, percents):
    hits = [calculated(range=band, cover=cover).json()["hit"] for band in ("near", "middle", "far")]
    assert [round(100 * hit) for hit in hits] == percents


def test_the_calculator_counts_a_mount_a_melee_and_surprise(db):
    query = {"characteristic": 4, "skill": "general", "level": 1, "reflexes": 0, "cover": "partial"}
    answer = calculated(**query, mounted="true", target_in_melee="true").json()
    margin = reference.margin(5, 6, 2, 4)
    assert answer["threshold"] == 6
    found = {each["margin"]: each["probability"] for each in answer["margins"]}
    assert found == pytest.approx({n: float(margin.probability(n)) for n in margin})


@pytest.mark.parametrize("query", [{"cover": "total"}, {"level": 0}, {"mounted": "perhaps"}])
def test_the_calculator_refuses_what_is_no_shot(db, query):
    assert calculated(**query).status_code == 400
