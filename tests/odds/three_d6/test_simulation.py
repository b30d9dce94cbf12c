"""The tactical simulator writes the default choices a second time, so it is checked exactly."""

from itertools import cycle
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from combat.odds.three_d6 import covers, forecast, simulation
from combat.rules import three_d6
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Field, Place, Point, Shape, Token
from combat.rules.ranges import with_range
from combat.rules.tactics import BreakingPoint, Tactic
from combat.rules.three_d6 import STOCK, Health
from tests.odds.engine import disagreements
from tests.odds.three_d6.test_forecast import KNIGHT, STATUE, THUG, played
from tests.rules.three_d6.cast import (
    BLASTER,
    GRENADE,
    KNIFE,
    MAUL,
    PISTOL,
    SWORD,
    armed,
    armour,
    begun,
    changed,
    prepared,
    with_options,
)
from tests.soaking import length

TABLES = replace(
    with_options(count_ammunition=True), firefights=replace(STOCK.firefights, high_ground=2)
)


class AlwaysTen:
    """A point just under the middle of a table of outcomes is a roll of 10, against 10 in melee."""

    def random(self, count, dtype):
        return np.full(count, 0.48, dtype)


def anyone(rng):
    weapon = rng.choice([KNIFE, SWORD, MAUL, PISTOL, BLASTER, replace(PISTOL, shots=2)])
    if rng.random() < 0.3:
        weapon = replace(weapon, condition=rng.choice(STOCK.conditions).key)
    return armed(
        weapon,
        **{name: rng.randint(6, 24) for name in ("strength", "agility", "intuition", "life")},
        armour=armour(rng.randint(0, 2)),
        speed=rng.choice([0, 4, 6, 6, 9]),
        tactic=rng.choice(list(Tactic)),
        breaking_point=rng.choice([BreakingPoint.NEVER, *BreakingPoint]),
    )


def any_fight(rng):
    def anywhere():
        return Point(rng.uniform(-14, 14), rng.uniform(-14, 14))

    sides = [[anyone(rng) for _ in range(rng.randint(1, 4))] for _ in range(rng.randint(2, 3))]
    state, surprised = begun(*sides), rng.choice([None, None, 1, 2])
    for each in state.fighters:
        state = changed(
            state,
            each.id,
            surprised=each.side == surprised and each.id != state.current.id,
            step=rng.choice([0, rng.randint(-3, 3)]),
            name=rng.choice("ABC"),
            conditions=tuple(rng.sample(STOCK.conditions, rng.choice([0, 0, 1, 2]))),
            cover=rng.choice([Cover.NONE, *Cover]),
            metres=rng.choice([3.0, 10.0, 40.0]),
        )
    if rng.random() < 0.3:
        return with_range(state, 1, len(state.fighters), 20)
    places = [
        Place("", anywhere(), 12, 6, rng.choice(list(Shape)), cover, high=rng.random() < 0.5)
        for cover in rng.sample(list(Cover), 3)
    ]
    tokens = [Token(each.id, anywhere()) for each in state.fighters]
    return replace(state, field=Field(places=tuple(places), tokens=tuple(tokens)))


def test_with_the_same_dice_it_plays_the_very_fight_that_the_rules_play():
    dice, compared = Dice(cycle([3, 3, 4]).__next__), 0

    def step(state):
        action = three_d6.choices(state, TABLES).default
        return action and three_d6.apply(state, action, TABLES, dice).state

    for seed in range(length(25, 200)):
        rng = Random(seed)
        state = any_fight(rng)
        for _ in range(rng.randint(1, 4)):
            state = step(state) or state
        assert covers(state, TABLES)
        fights = simulation.Fights(simulation.Simulator(state, TABLES), 1, AlwaysTen())
        for round in range(state.round, state.round + 6):
            fights.play_round()
            while state and state.round == round:
                state = step(state)
            # The rules may have gone on into the next round, to play a turn that is lost.
            for each in (each for each in state.fighters if not each.acted) if state else ():
                life, stun, up = (
                    array[each.id - 1, 0] for array in (fights._life, fights._stun, fights._up)
                )
                assert (max(life, 0), max(stun, 0), up) == (each.life, each.stun, each.standing), (
                    seed
                )
                compared += 1
    assert compared > length(200, 1000)


@pytest.mark.soak
def test_with_random_dice_it_agrees_with_the_engine():
    state = any_fight(Random(0))
    assert not disagreements(forecast(state, TABLES, 2000), played(state, TABLES, length(30, 100)))


def test_a_fight_in_which_nothing_can_change_is_soon_called_a_draw():
    reports = []
    state = prepared([replace(STATUE, tactic=Tactic.DEADLY)], [STATUE])
    assert forecast(state, STOCK, 10, reports.append).draw == 1
    assert len(reports) < 10


def test_what_it_cannot_play_is_left_to_the_engine():
    state, bleeding = begun([KNIGHT], [THUG]), STOCK.conditions[4]
    worse = changed(state, 1, conditions=(replace(bleeding, life=3),))
    assert covers(worse, STOCK)
    assert covers(
        replace(
            changed(state, 2, health=Health(6, 0)), field=Field(tokens=(Token(1, Point(0, 0)),))
        ),
        STOCK,
    )
    assert not covers(changed(worse, 2, conditions=(bleeding,)), STOCK)
    assert not covers(changed(state, 1, aiming=2), STOCK)
    assert not covers(changed(state, 1, lurking=True), STOCK)
    assert not covers(replace(state, field=Field()), STOCK)
    assert not covers(begun([armed(GRENADE)], [THUG]), STOCK)
