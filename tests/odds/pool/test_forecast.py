from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from combat.odds.pool import forecast
from combat.rules import pool
from combat.rules.dice import Dice
from combat.rules.pool import STOCK, State, actions, harm
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan, Trial
from combat.rules.pool.state import Ruling
from combat.rules.pool.words import Distance, Height
from combat.rules.steps import IllegalAction
from tests.odds.engine import disagreements, play_fights
from tests.odds.pool.cast import EDITED
from tests.rules.pool import cast, chaos
from tests.rules.pool.cast import begun, changed, duel, play, rolled, warrior, wounds
from tests.soaking import length

# How many the engine plays.
FIGHTS = length(40, 200)
SOLDIER = warrior(armour=[cast.MAIL, cast.HELMET], shield=cast.ROUND_SHIELD)
KNIGHT = warrior(cast.GREATSWORD, armour=[cast.PLATE, cast.LEATHER], strength=4)
PIKEMAN = warrior(cast.SPEAR, spear=2)
CUTTHROAT = warrior(cast.KNIFE, knife=3, sword=0, endurance=2)
RIDER = warrior(cast.AXE, axe=2, mounted=True)


def prepared(*sides, tables=STOCK):
    return State(tuple(pool.enter(each, tables) for each in cast.entrants(*sides)))


def after(state, *moves):
    dice = Dice.random(Random(3))
    for move in moves:
        state = pool.apply(state, move or pool.choices(state, STOCK).default, STOCK, dice).state
    return state


def played(state, tables, fights):
    def is_dying(fighter):
        return harm.is_dying(fighter.health, tables)

    return play_fights(pool, state, tables, fights, is_dying=is_dying)


def hold_back(fighter_id):
    return actions.Declare(fighter_id, None, "strength", "sword", "sword")


SCHEME = Plan(
    (
        Domination(Manoeuvre.POSITION),
        Domination(Manoeuvre.SPOOK),
        Domination(Manoeuvre.IMPOSE, "will"),
        Domination(Manoeuvre.CLOSE_IN, check=Trial("will", 6)),
        Domination(Manoeuvre.TIRE),
    ),
    (Disarm(breaking=True, improvements=1),),
)
SCENARIOS = {
    "a duel": (prepared([warrior()], [warrior()]), STOCK),
    "shields and layers": (prepared([SOLDIER], [KNIGHT]), STOCK),
    "reach": (prepared([PIKEMAN], [CUTTHROAT]), STOCK),
    "uneven sides": (prepared([warrior(sword=4)], [warrior(sword=2)] * 3), STOCK),
    "three sides, one mounted": (prepared([RIDER], [warrior(), CUTTHROAT], [PIKEMAN]), STOCK),
    "edited tables": (prepared([RIDER, SOLDIER], [CUTTHROAT, PIKEMAN], tables=EDITED), EDITED),
    "under way": (after(begun([warrior(), RIDER], [PIKEMAN, warrior()]), *[None] * 4), STOCK),
    "wounded, disarmed and tired": (
        changed(
            changed(duel(SOLDIER, warrior(strength=8)), 1, fatigue=24),
            2,
            health=wounds("critical lead_leg"),
            in_hand="unarmed",
            skill="fight",
            dropped=("sword",),
        ),
        STOCK,
    ),
    "the GM's rulings": (
        after(
            duel(),
            actions.Rule(1, Ruling(raised=True, dice=4, height=Height.BELOW), False, 0),
            actions.SetPair(1, 2, Distance.GRAPPLE, advantage=2),
        ),
        STOCK,
    ),
    "holding back": (
        after(begun([warrior()] * 2, [warrior()]), *map(hold_back, (1, 2, 3))),
        STOCK,
    ),
    "half rolled": (
        play(after(duel(), actions.CallForRolls()), actions.RollPool(1), [6] * 6).state,
        STOCK,
    ),
    "successes in hand": (rolled(begun([warrior()] * 2, [SOLDIER] * 2), 4, 2, 1, 3), STOCK),
    "a spend declared": (
        after(
            rolled(duel(warrior(strength=4), warrior(cast.AXE, axe=3, will=1, mounted=True)), 7, 0),
            actions.Spend(1, SCHEME),
        ),
        STOCK,
    ),
    "all in": (
        after(
            rolled(after(duel(), actions.OpenHostilities(1)), 3, 3),
            actions.AllIn(1, 3),
            actions.Spend(2, Plan(hits=(Hit(), Hit(location=1)))),
        ),
        STOCK,
    ),
}


@pytest.mark.soak
@pytest.mark.parametrize(("state", "tables"), SCENARIOS.values(), ids=SCENARIOS)
def test_the_simulation_agrees_with_the_engine(state, tables):
    simulated = forecast(state, tables, **length({"fights": 500}, {}))
    assert simulated.fights == length(500, 10_000)
    assert not disagreements(simulated, played(state, tables, FIGHTS))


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


@pytest.mark.soak
def test_the_comparison_with_the_engine_notices_two_more_dice():
    assert disagreements(forecast(duel(), STOCK), played(duel(warrior(strength=5)), STOCK, FIGHTS))


def test_one_level_of_sword_decides_about_99_duels_in_100():
    assert forecast(duel(warrior(sword=4)), STOCK).wins[1] == pytest.approx(0.99, abs=0.01)


def test_two_fighters_who_are_spent_together_draw():
    unhurtable = warrior(
        armour=[replace(cast.LEATHER, covers=cast.PLATE.covers, slash=99, puncture=99)]
    )
    result = forecast(duel(unhurtable, unhurtable), STOCK, fights=100)
    assert (result.draw, result.mean_rounds) == (1, 30)
