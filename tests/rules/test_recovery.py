"""Days passing, in both systems."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from combat.rules import pool, three_d6
from combat.rules.recovery import Regimen, pass_days, stabilise
from combat.rules.seam import Entrant
from tests.rules.pool.cast import warrior, wounds

REST, CARE, TRAVEL, TRAVEL_WITH_CARE = Regimen


def hurt(life_lost, stun_lost=0):
    health = three_d6.Health(life_lost, stun_lost)
    return three_d6.enter(Entrant(1, "Ana", 1, three_d6.Sheet(life=30), health), three_d6.STOCK)


def wounded(*described):
    return pool.enter(Entrant(1, "Ana", 1, warrior(), wounds(*described)), pool.STOCK)


def after(rules, fighter, days, regimen=REST):
    return pass_days(rules, fighter, days, regimen, rules.STOCK).state


def grades(fighter):
    return [wound.severity for wound in fighter.health.wounds]


@pytest.mark.parametrize(
    ("days", "regimen", "life"),
    [(7, REST, 17), (7, CARE, 24), (7, TRAVEL, 13), (7, TRAVEL_WITH_CARE, 17), (21, REST, 30)],
)
def test_life_returns_day_by_day_and_stun_at_once(days, regimen, life):
    rested = after(three_d6, hurt(20, 15), days, regimen)
    assert (rested.life, rested.stun) == (life, 20)


@pytest.mark.parametrize(
    ("days", "regimen", "left"),
    [
        (2, REST, ["critical", "light"]),
        (3, REST, ["critical"]),
        (13, REST, ["critical"]),
        (14, REST, ["serious"]),
        (21, REST, ["light"]),
        (24, REST, []),
        (7, CARE, ["serious"]),
        (5, TRAVEL, ["critical", "light"]),
        (28, TRAVEL, ["serious"]),
    ],
)
def test_each_wound_mends_by_itself_a_grade_at_a_time(days, regimen, left):
    assert grades(after(pool, wounded("critical trunk", "light head"), days, regimen)) == left


def test_the_dying_recover_only_once_stabilised():
    for rules, dying in (three_d6, hurt(30)), (pool, wounded("mortal trunk", "light head")):
        assert after(rules, dying, 100).health == dying.health
    assert after(three_d6, stabilise(three_d6, hurt(30), three_d6.STOCK).state, 2).life == 3
    stable = stabilise(pool, wounded("mortal trunk"), pool.STOCK).state
    assert [grades(after(pool, stable, days)) for days in (19, 20)] == [["mortal"], ["critical"]]


@pytest.mark.parametrize(("rules", "fighter"), [(three_d6, hurt(0)), (pool, wounded())])
def test_a_lasting_condition_runs_out_after_its_days(rules, fighter):
    fever, curse = rules.STOCK.conditions[:2]
    ill = replace(fighter, conditions=(replace(fever, days=5), replace(curse, days=None)))
    assert [each.days for each in after(rules, ill, 4, TRAVEL).conditions] == [1, None]
    assert [each.name for each in after(rules, ill, 5).conditions] == [curse.name]


@given(st.lists(st.integers(1, 9), min_size=1, max_size=10), st.sampled_from(Regimen))
def test_days_give_the_same_however_they_are_split(spans, regimen):
    for rules, fighter in (three_d6, hurt(29, 3)), (pool, wounded("critical trunk", "light head")):
        at_once = after(rules, fighter, sum(spans), regimen)
        for days in spans:
            fighter = after(rules, fighter, days, regimen)
        assert fighter == at_once
