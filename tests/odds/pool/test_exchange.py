import pytest

from combat.rules import pool
from combat.rules.pool import STOCK, actions
from combat.rules.pool.chances.exchange import compare_styles, exchange_odds, odds_against_target
from combat.rules.pool.state import Reading
from combat.rules.pool.words import Distance
from combat.rules.seam import find
from tests.odds.engine import every_roll
from tests.odds.pool import reference
from tests.rules.pool.cast import MACE, SWORD, begun, changed, duel, play, warrior, wounds


@pytest.mark.parametrize("pools", [(1, 6, 1, 3), (8, 4, 8, 4), (5, 3, 11, 6), (30, 5, 30, 4)])
def test_the_margin_matches_icepool(pools):
    die = reference.margin(*pools)
    odds = exchange_odds(Reading(2, *pools[:2]), Reading(1, *pools[2:]))
    assert odds.margins == pytest.approx({n: float(die.probability(n)) for n in die}, rel=1e-12)
    assert odds.win == pytest.approx(die.probability(">", 0))
    assert odds.tie == pytest.approx(die.probability(0))
    assert odds.lose == pytest.approx(die.probability("<", 0))


def test_the_margin_matches_every_roll_played_through_the_engine():
    state = duel(warrior(strength=1, sword=2, fight=0), warrior(strength=1, sword=1, fight=0))
    state = changed(state, 1, health=wounds("serious belly"), fatigue=6)
    state = play(state, actions.SetPair(1, 2, Distance.LONG, advantage=1, initiative=1)).state

    def margin(dice):
        events = pool.apply(state, actions.RollAll(), STOCK, dice).events
        return events[0].headline.args["successes"] - events[1].headline.args["successes"]

    odds = odds_against_target(state, find(state, 1), STOCK)
    assert (odds.own, odds.foe) == (Reading(2, 2, 4), Reading(1, 2, 6))
    assert odds.margins == pytest.approx(every_roll(margin))


def test_turning_on_a_foe_who_is_already_engaged_costs_them_a_die():
    state = begun([warrior(), warrior()], [warrior(), warrior()])
    turned = find(changed(state, 1, target=4), 1)
    odds = odds_against_target(state, turned, STOCK)
    # Fighter 3 still attacks fighter 1, so each of the pair faces two foes.
    assert (odds.own.dice, odds.foe.dice) == (5, 5)


def test_a_roll_already_made_stands():
    state = play(
        play(duel(), actions.CallForRolls()).state, actions.RollPool(2), [6] * 5 + [1]
    ).state
    odds = odds_against_target(state, find(state, 1), STOCK)
    assert (odds.win, odds.tie) == pytest.approx((1 / 64, 6 / 64))


def test_styles_are_the_skills_that_suit_each_weapon_best_first():
    state = duel(warrior(SWORD, MACE, mace=2, sword=2), warrior())
    compared = compare_styles(state, find(state, 1), STOCK)
    assert [(s.in_hand, s.skill, odds.own.dice, odds.own.threshold) for s, odds in compared] == [
        ("spiked_mace", "mace", 5, 3),
        ("sword", "fight", 6, 5),
        ("spiked_mace", "fight", 6, 5),
        ("sword", "sword", 5, 5),
        ("unarmed", "fight", 6, 6),
    ]
