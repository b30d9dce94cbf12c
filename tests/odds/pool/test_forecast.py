from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from combat.odds.pool import forecast
from combat.rules import pool
from combat.rules.dice import Dice
from combat.rules.pool import STOCK, harm
from combat.rules.steps import IllegalAction
from tests.odds.pool.cast import EDITED
from tests.rules.pool import cast, chaos
from tests.rules.pool.cast import begun, duel, warrior
from tests.soaking import length

SOLDIER = warrior(armour=[cast.MAIL, cast.HELMET], shield=cast.ROUND_SHIELD)
KNIGHT = warrior(cast.GREATSWORD, armour=[cast.PLATE, cast.LEATHER], strength=4)
PIKEMAN = warrior(cast.SPEAR, spear=2)
CUTTHROAT = warrior(cast.KNIFE, knife=3, sword=0, endurance=2)
RIDER = warrior(cast.AXE, axe=2, mounted=True)


def any_position(seed):
    """Somewhere in a fight in which anything legal may have been done."""
    rng = Random(seed)
    tables = rng.choice([STOCK, EDITED])
    sheets = [SOLDIER, KNIGHT, PIKEMAN, CUTTHROAT, RIDER, warrior(cast.SWORD, cast.KNIFE)]
    state = begun(*(rng.sample(sheets, rng.randint(1, 2)) for _ in range(3)), tables=tables)
    for _ in range(rng.randint(1, 25)):
        with suppress(IllegalAction):
            action = chaos.any_action(state, tables, rng)
            state = pool.apply(state, action, tables, Dice.random(rng)).state
    return state, tables


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(length(4, 12)))
def test_any_position_can_be_forecast(seed):
    state, tables = any_position(seed)
    result = forecast(state, tables, fights=50)
    assert sum(result.endings) == pytest.approx(1)
    for each in state.fighters:
        assert result.dying[each.id] <= result.down[each.id]
        assert result.down[each.id] == 1 or harm.is_standing(each, tables)


def test_one_level_of_sword_decides_about_99_duels_in_100():
    assert forecast(duel(warrior(sword=4)), STOCK, 600).wins[1] == pytest.approx(0.99, abs=0.012)


def test_two_fighters_who_are_spent_together_draw():
    unhurtable = warrior(
        armour=[replace(cast.LEATHER, covers=cast.PLATE.covers, slash=99, puncture=99)]
    )
    result = forecast(duel(unhurtable, unhurtable), STOCK, fights=10)
    assert (result.draw, result.mean_rounds) == (1, 30)
