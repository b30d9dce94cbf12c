"""Forecasts that are played by the rules themselves."""

from random import Random

import pytest
from msgspec.structs import replace

from combat.odds import pool as pool_odds
from combat.odds import three_d6 as three_d6_odds
from combat.odds.forecast import OutOfTime, unwatched
from combat.odds.three_d6.coverage import uses_only
from combat.rules import pool, three_d6
from combat.rules.dice import Dice
from combat.rules.field import Field, Point, Token
from combat.rules.pool.sheet import Rating
from combat.rules.pool.stock import WEAPONS
from combat.rules.scene import Cue
from combat.rules.seam import Entrant
from combat.rules.steps import Value
from combat.rules.three_d6.sheet import Melee, Ranged
from combat.rules.three_d6.tables import Kind, Size
from combat.systems import SYSTEMS as GAMES
from tests.odds.ready import prepared, ready
from tests.soaking import length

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


def test_the_engine_agrees_with_the_simulator_where_both_can_play():
    rules, odds, sheet = SYSTEMS["3d6"]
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
    assert (
        odds.forecast(state, rules.STOCK, 1000, impatient).fights
        == 2 * odds.ENGINE.pace(state, rules.STOCK)[0]
    )


@both
def test_a_threat_grows_with_the_number_of_foes(rules, odds, sheet):
    lineups = {"one": lined_up(rules, sheet, sheet), "three": lined_up(rules, *[sheet] * 4)}
    threats = odds.threats(lineups, rules.STOCK)
    assert threats.chances["one"] == pytest.approx(0.5, abs=threats.margin + 0.05)
    assert threats.chances["three"] > 0.85


@both
def test_a_forecast_stops_once_it_is_precise(rules, odds, sheet):
    lopsided = odds.ENGINE.forecast(lined_up(rules, *[sheet] * 6), rules.STOCK)
    assert lopsided.margin <= 0.025
    # With no defeat at all, 150 fights give that margin.
    assert 150 <= lopsided.fights < 300
    assert lopsided.losses[0] == lopsided.wins[1] == 1
    assert lopsided.likeliest_to_fall([1, 2]) == 1


@both
def test_a_lurker_who_strikes_does_more_than_one_who_arrives(rules, odds, sheet):
    def chance(cue):
        hero, foe = lined_up(rules, sheet, sheet).fighters
        state = rules.State(fighters=(hero, replace(foe, lurking=True, cue=cue)))
        return odds.forecast(state, rules.STOCK, 300).wins[1]

    assert chance(Cue(1)) == pytest.approx(0.5, abs=0.1)
    assert chance(Cue(1, strikes=True)) > 0.6


@pytest.mark.parametrize("system", ["3d6", "megazoria"])
@pytest.mark.parametrize("seed", range(length(12, 200)))
def test_a_forecast_plays_the_very_fight_that_auto_plays(system, seed):
    """Its dice are unwatched, so the rules take short cuts."""
    rng, rules, (tables, heroes, foes) = Random(seed), GAMES[system].rules, ready(system)
    chosen = {key: rng.randint(1, 3) for key in rng.sample(sorted(foes), 2)}
    state = prepared(system, list(heroes), chosen, apart=rng.choice([0, 8, 30])).state
    fighters = [
        replace(each, conditions=tuple(rng.sample(tables.conditions, rng.choice([0, 0, 1]))))
        for each in state.fighters
    ]
    state = rules.settle(
        replace(state, fighters=tuple(fighters), round=1), tables, Dice.random(rng)
    ).state
    watched, quick = Dice.random(Random(seed)), Dice.random(Random(seed))
    quick.watched = False
    while state.round < 20 and (action := rules.choices(state, tables).default):
        before, state = state, rules.apply(state, action, tables, watched).state
        assert rules.play_on(before, tables, quick) == state
    assert state.round == 20 or rules.play_on(state, tables, quick) is None
