"""Pools, thresholds, and who is engaged with whom."""

import pytest
from msgspec.structs import replace

from combat.rules import pool
from combat.rules.dice import Dice
from combat.rules.pool import STOCK, actions, exchange
from combat.rules.pool.plans import Trial
from combat.rules.pool.state import Claim, Ruling
from combat.rules.pool.words import Distance
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from tests.rules.pool import cast
from tests.rules.pool.cast import changed, duel, play, warrior


def expected(state, fighter_id=1):
    """(dice, threshold) against each foe."""
    foes = [find(state, foe) for foe in state.engagements()[fighter_id]]
    readings = exchange.readings(state, find(state, fighter_id), foes, STOCK)
    return [(reading.dice, reading.threshold) for reading in readings]


@pytest.mark.parametrize(
    ("skill", "own", "needed"),
    [
        ("fight", 2, 6),
        ("fight", 3, 5),
        ("fight", 4, 4),
        ("sword", 2, 5),
        ("sword", 3, 4),
        ("sword", 4, 3),
    ],
)
def test_the_six_thresholds_of_the_text(skill, own, needed):
    state = changed(duel(warrior(**{skill: own})), 1, skill=skill)
    assert expected(state) == [(3 + own, needed)]


def test_the_foes_level_in_the_same_skill_counts_whatever_they_are_using():
    state = duel(warrior(), warrior(cast.AXE, axe=6, sword=5))
    assert find(state, 2).skill == "axe"
    assert expected(state, 1) == [(6, 5)]
    assert expected(state, 2) == [(9, 3)]


def test_the_wrong_distance_raises_the_threshold_unless_the_gm_says_otherwise():
    state = play(duel(), actions.SetPair(1, 2, Distance.LONG)).state
    assert expected(state) == [(6, 5)]
    assert expected(changed(state, 1, ruling=Ruling(raised=False))) == [(6, 4)]
    assert expected(changed(duel(), 1, ruling=Ruling(raised=True))) == [(6, 5)]


@pytest.mark.parametrize(("fight", "skill"), [(4, "sword"), (5, "fight")])
def test_a_speciality_is_the_usual_skill_unless_fight_is_more_than_double(fight, skill):
    assert find(duel(warrior(fight=fight, sword=2)), 1).skill == skill


def test_a_six_always_succeeds():
    state = changed(duel(warrior(fight=1)), 1, skill="fight", ruling=Ruling(raised=True))
    assert expected(state) == [(4, 6)]


def test_a_sword_speciality_is_no_use_with_a_mace_unless_the_gm_allows_it():
    state, declared = (
        duel(warrior(cast.MACE)),
        actions.Declare(1, 2, "agility", "sword", "spiked_mace"),
    )
    with pytest.raises(IllegalAction, match=r"declare\.unsuited"):
        play(state, declared)
    allowed = changed(state, 1, ruling=Ruling(speciality=True))
    assert expected(play(allowed, declared).state) == [(6, 4)]


def test_a_forbidden_speciality_gives_way_to_fight_and_comes_back_when_allowed():
    state = play(duel(warrior(fight=1)), actions.Rule(1, Ruling(speciality=False), False, 0)).state
    assert expected(state) == [(4, 6)]
    state = play(state, pool.choices(state, STOCK).waiting[1]).state
    assert expected(play(state, actions.Rule(1, Ruling(), False, 0)).state) == [(6, 4)]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"skill": "axe"}, "declare.untrained"),
        ({"weapon": "axe"}, "declare.weapon"),
        ({"characteristic": "wings"}, "characteristic.lacking"),
        ({"target": 1}, "declare.no_foe"),
        ({"target": 9}, "fighter.unknown"),
    ],
)
def test_a_declaration_that_cannot_be_fought_is_refused(fields, reason):
    with pytest.raises(IllegalAction, match=reason):
        play(duel(), replace(actions.Declare(1, 2, "strength", "sword", "sword"), **fields))


def test_the_gms_characteristic_outranks_a_foes_and_the_fighters_own():
    state = changed(duel(warrior(strength=5, charisma=1, endurance=4)), 1, imposed="charisma")
    assert expected(state) == [(4, 4)]
    assert expected(play(state, actions.ImposeOnAll("endurance")).state) == [(7, 4)]


@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({"health": cast.wounds("light head")}, 6),
        ({"health": cast.wounds("light head", "serious trunk", "light belly")}, 4),
        ({"fatigue": 5}, 6),
        ({"fatigue": 6}, 5),
        ({"fatigue": 29}, 2),
        ({"ruling": Ruling(dice=2)}, 8),
        ({"ruling": Ruling(dice=-20)}, 1),
        ({"ruling": Ruling(dice=-20), "mounted": True}, 1),
        ({"mounted": True}, 7),
    ],
)
def test_what_adds_to_a_pool_and_what_takes_from_it(fields, dice):
    assert expected(changed(duel(), 1, **fields)) == [(dice, 4)]


def test_a_position_outweighs_a_mount_and_does_not_stack_with_one():
    state = duel(warrior(mounted=True))
    assert expected(play(state, actions.SetPair(1, 2, Distance.MEDIUM, 1)).state) == [(7, 4)]
    taken = play(state, actions.SetPair(1, 2, Distance.MEDIUM, 2)).state
    assert (expected(taken, 1), expected(taken, 2)) == ([(6, 4)], [(7, 4)])


def test_one_roll_is_read_against_each_foe_and_the_advantage_die_against_only_one():
    state = cast.begun([warrior()], [warrior(sword=2), warrior(sword=4)])
    state = play(state, actions.SetPair(1, 3, Distance.MEDIUM, advantage=1)).state
    assert expected(state) == [(5, 3), (6, 5)]
    typed = {"pool-1": "3 4 5 1 2 6", "pool-2-successes": "1", "pool-3-successes": "0"}
    outcome = play(state, actions.RollAll(), typed=typed)
    fighter = find(outcome.state, 1)
    assert (fighter.against(2), fighter.against(3)) == (3, 2)
    assert outcome.events[0].headline.rolls[0].marked == (0, 1, 2)
    assert outcome.state.claims == (Claim(1, 2, 2),)
    assert cast.headlines(outcome)[-2:] == ["exchange.won", "exchange.held_off"]


def test_a_count_of_successes_is_refused_where_it_would_differ_by_foe():
    state = cast.begun([warrior()], [warrior(sword=2), warrior(sword=4)])
    with pytest.raises(IllegalAction, match=r"successes\.ambiguous"):
        cast.rolled(state, 2, 0, 0)


@pytest.mark.parametrize(
    "typed",
    [
        {"pool-1-successes": "7"},
        {"pool-1-successes": "-1"},
        {"pool-1-successes": "²"},
        {"pool-1": "66666"},
        {"pool-1": "666666", "pool-1-successes": "6"},
    ],
)
def test_dice_that_could_not_have_been_rolled_are_refused(typed):
    with pytest.raises(IllegalAction):
        play(duel(), actions.RollAll(), typed=typed)


def test_a_general_check_counts_successes_and_feels_wounds():
    lone = pool.enter(cast.entrants([warrior(agility=4)])[0], STOCK)
    state = pool.State((replace(lone, health=cast.wounds("serious head")),))
    check = actions.Check(1, Trial("agility", 5, "fight"))
    outcome = pool.apply(state, check, STOCK, Dice.scripted([1, 5, 6, 4, 5, 2]))
    assert outcome.events[0].headline.args["successes"] == 3
    assert outcome.state == state
