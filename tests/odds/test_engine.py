"""Fights that the array simulators don't cover are played by the engine."""

from random import Random

import pytest
from msgspec.structs import replace

from combat.odds import pool as pool_odds
from combat.odds import three_d6 as three_d6_odds
from combat.odds.coverage import uses_only
from combat.odds.forecast import OutOfTime, unwatched
from combat.odds.sweep import Lineup
from combat.rules import pool, three_d6
from combat.rules.dice import Dice
from combat.rules.field import Field, Point, Token
from combat.rules.pool.sheet import Rating
from combat.rules.pool.stock import WEAPONS
from combat.rules.seam import Entrant
from combat.rules.steps import Value
from combat.rules.tactics import Tactic
from combat.rules.three_d6.sheet import Melee, Ranged
from combat.rules.three_d6.tables import Kind, Size

SWORD = Melee("sword", "Sword", Size.ONE_HANDED, (Kind.CUTTING,))
SYSTEMS = {
    "3d6": (three_d6, three_d6_odds, three_d6.Sheet(weapons=(SWORD,), wielded="sword")),
    "pool": (
        pool,
        pool_odds,
        pool.Sheet(skills=(Rating("fight", 3),), weapons=WEAPONS, wielded="sword"),
    ),
}
both = pytest.mark.parametrize(("rules", "odds", "sheet"), SYSTEMS.values(), ids=SYSTEMS)


def lined_up(rules, *sheets):
    """The first against the rest."""
    entrants = [Entrant(n, "", int(n > 1), s, rules.Health()) for n, s in enumerate(sheets, 1)]
    return rules.State(fighters=tuple(rules.enter(each, rules.STOCK) for each in entrants))


def test_a_field_that_nobody_has_listed_is_not_covered():
    class Newer(Value, frozen=True):
        old: int = 0
        new: int = 0

    assert uses_only(Newer(old=5), "old")
    assert not uses_only(Newer(new=5), "old")


@both
def test_the_engine_agrees_with_the_simulator_where_both_can_play(rules, odds, sheet):
    state = lined_up(rules, sheet, sheet, sheet)
    assert odds.covers(state, rules.STOCK)
    fast = odds.forecast(state, rules.STOCK, 4000)
    slow = odds.ENGINE.forecast(state, rules.STOCK, 200, unwatched)
    assert slow.fights == 200
    assert slow.wins == pytest.approx(fast.wins, abs=0.07)
    assert slow.dying == pytest.approx(fast.dying, abs=0.11)
    assert slow.mean_rounds == pytest.approx(fast.mean_rounds, rel=0.12)


def test_a_forecast_counts_the_ground_that_a_swordsman_has_to_cross():
    rules, odds, swordsman = SYSTEMS["3d6"]
    state = lined_up(
        rules, rules.Sheet(weapons=(Ranged("gun", "", 3, 2),), wielded="gun"), swordsman
    )

    def rounds(metres):
        field = Field(tokens=(Token(1, Point(0, 0)), Token(2, Point(metres, 0))))
        return odds.forecast(replace(state, field=field), rules.STOCK, 100).mean_rounds

    # At 12 m a round he needs ten rounds to come near, and the gun can barely hit at first.
    assert rounds(130) > rounds(2) + 2


@both
def test_out_of_time_it_gives_the_fights_that_it_finished(rules, odds, sheet):
    def impatient(done):
        if done >= 0.05:
            raise OutOfTime

    state = replace(lined_up(rules, sheet, sheet), field=Field())
    assert odds.forecast(state, rules.STOCK, 100, impatient).fights == 5


@both
def test_a_threat_grows_with_the_number_of_foes(rules, odds, sheet):
    lineups = {"one": lined_up(rules, sheet, sheet), "three": lined_up(rules, *[sheet] * 4)}
    threats = odds.threats(lineups, rules.STOCK)
    assert threats.chances["one"] == pytest.approx(0.5, abs=threats.margin + 0.05)
    assert threats.chances["three"] > 0.85


@both
@pytest.mark.parametrize("steps", range(4))
def test_a_sweep_can_drop_and_add_copies_at_any_moment_of_a_fight(rules, odds, sheet, steps):
    dice = Dice.random(Random(steps))
    deadly = replace(sheet, tactic=Tactic.DEADLY)
    begun = replace(lined_up(rules, *[deadly] * 3), round=1)
    state = rules.settle(begun, rules.STOCK, dice).state
    for _ in range(steps):
        if action := rules.choices(state, rules.STOCK).default:
            state = rules.apply(state, action, rules.STOCK, dice).state
    lineup = Lineup(state, begun.fighters[-1], present=(2, 3))
    for count in 1, 3:
        swept = rules.settle(lineup.with_copies(count), rules.STOCK, dice).state
        assert len(odds.forecast(swept, rules.STOCK, 5).down) == 1 + count
