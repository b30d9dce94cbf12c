from random import Random

import pytest

from combat.odds.forecast import ROUND_LIMIT
from combat.odds.three_d6 import QUICKEST, forecast
from combat.rules import three_d6
from combat.rules.dice import Dice
from combat.rules.seam import Status
from combat.rules.three_d6 import STOCK, Health, Sheet
from combat.rules.three_d6.tables import Kind
from tests.odds.engine import disagreements, play_fights
from tests.odds.three_d6 import reference
from tests.odds.three_d6.test_attack import EDITED
from tests.rules.three_d6.cast import (
    BLASTER,
    CANNON,
    KNIFE,
    MAUL,
    PISTOL,
    SWORD,
    armed,
    armour,
    begun,
    changed,
    prepared,
)
from tests.soaking import length

# How many the engine plays.
FIGHTS = length(100, 600)
KNIGHT = armed(SWORD, strength=14, armour=armour(2, 2))
THUG = armed(KNIFE, life=6)
BRUTE = armed(MAUL, physique=19, agility=8)
GUNNER = armed(PISTOL, intuition=13)
TROOPER = armed(BLASTER, armour=armour(4, 3))
STATUE = Sheet(armour=armour(50))


def after(state, turns):
    dice = Dice.random(Random(turns))
    for _ in range(turns):
        state = three_d6.apply(state, three_d6.choices(state, STOCK).default, STOCK, dice).state
    return state


def played(state, tables, fights=FIGHTS):
    return play_fights(three_d6, state, tables, fights, is_dying=lambda fighter: not fighter.life)


DUELS = {
    "prepared": (prepared([KNIGHT], [BRUTE]), STOCK),
    "tied initiative": (prepared([armed(PISTOL, life=5)], [armed(PISTOL, life=5)]), STOCK),
    "edited tables": (prepared([TROOPER], [armed(KNIFE, agility=16)]), EDITED),
    "in mid-round": (after(begun([GUNNER], [GUNNER]), 1), STOCK),
    "the last two": (changed(begun([THUG, KNIGHT], [GUNNER]), 1, health=Health(6, 0)), STOCK),
}
MELEES = {
    "four against four": (prepared([KNIGHT, GUNNER] * 2, [BRUTE, TROOPER, THUG, GUNNER]), STOCK),
    "uneven sides": (prepared([KNIGHT, TROOPER], [THUG] * 5), STOCK),
    "three sides": (prepared([KNIGHT], [THUG, THUG], [BRUTE, GUNNER]), STOCK),
    "edited tables": (prepared([KNIGHT, GUNNER], [THUG, THUG, TROOPER]), EDITED),
    "under way": (after(begun([KNIGHT, GUNNER, THUG], [BRUTE, TROOPER, THUG]), 8), STOCK),
    "at a distance": (changed(prepared([GUNNER, THUG], [GUNNER, THUG]), 1, metres=60.0), STOCK),
    "a chosen kind and target": (
        changed(begun([KNIGHT, THUG], [THUG, TROOPER]), 1, kind=Kind.PIERCING, target=4),
        STOCK,
    ),
    "one has fled": (changed(begun([KNIGHT, BRUTE], [GUNNER] * 3), 3, status=Status.FLED), STOCK),
}


@pytest.mark.soak
@pytest.mark.parametrize(("state", "tables"), DUELS.values(), ids=DUELS)
def test_a_duel_is_exact_and_agrees_with_the_engine_and_the_simulation(state, tables):
    solved = forecast(state, tables)
    assert solved.exact
    assert sum(solved.wins.values()) == pytest.approx(1, abs=1e-12)
    assert not disagreements(solved, played(state, tables))
    assert not disagreements(solved, QUICKEST.forecast(state, tables, length(5_000, 40_000)))


def test_a_duel_matches_icepools_chain_over_both_fighters():
    first, second = armed(SWORD, life=7, stun=8), armed(MAUL, life=7, stun=8, strength=14)
    blows = (
        reference.melee(0, 0, "one_handed", "cutting", 0, 2),
        reference.melee(2, 0, "two_handed", "blunt", 0, 2),
    )
    expected = reference.first_wins(*blows, life=7, stun=8)
    assert forecast(begun([first], [second]), STOCK).wins[1] == pytest.approx(expected, abs=1e-13)


@pytest.mark.soak
@pytest.mark.parametrize(("state", "tables"), MELEES.values(), ids=MELEES)
def test_the_simulation_agrees_with_the_engine(state, tables):
    simulated = forecast(state, tables)
    assert simulated.margin <= 0.01
    assert not disagreements(simulated, played(state, tables))


@pytest.mark.soak
def test_the_comparison_with_the_engine_notices_a_little_more_armour():
    state = prepared([KNIGHT, TROOPER], [THUG] * 5)
    other = changed(state, 1, sheet=armed(SWORD, strength=14, armour=armour(length(5, 3), 2)))
    assert disagreements(forecast(state, STOCK), played(other, STOCK))


@pytest.mark.parametrize("count", [1, 3])
def test_a_fight_in_which_nobody_can_be_hurt_is_a_draw(count):
    result = forecast(prepared([STATUE] * count, [STATUE]), STOCK)
    assert (result.draw, result.mean_rounds) == (1, None)


def test_a_fight_stalls_when_those_left_cannot_hurt_each_other():
    result = forecast(prepared([STATUE], [THUG, STATUE]), STOCK)
    assert result.draw == 1
    assert result.down == {1: 0, 2: 1, 3: 0}


def test_a_fight_that_outlasts_the_round_limit_is_a_draw():
    wall = Sheet(life=1000, stun=1000)
    result = forecast(prepared([wall, wall], [wall, wall]), STOCK, fights=20)
    assert len(result.endings) <= ROUND_LIMIT + 1
    assert result.draw == 1


def test_a_crew_served_weapon_counts_as_confirmed():
    assert forecast(prepared([armed(CANNON)], [Sheet(), Sheet()]), STOCK).wins[1] > 0.99


def test_a_fight_already_won_lasts_no_rounds():
    result = forecast(changed(begun([KNIGHT], [THUG]), 2, health=Health(6, 0)), STOCK, fights=5)
    assert (result.wins, result.mean_rounds) == ({1: 1, 2: 0}, 0)
