import pytest
from msgspec.structs import replace

from combat.rules import conditions, pool, seam
from combat.rules.pool import STOCK, actions, exchange
from combat.rules.pool.plans import Domination, Hit, Manoeuvre, Plan
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from tests.rules.pool import cast
from tests.rules.pool.cast import changed, duel, headlines, play, rolled


def borne(state, id=1):
    return [(each.key, each.turns) for each in find(state, id).conditions]


@pytest.mark.parametrize(
    ("keys", "dice", "threshold"),
    [
        (["stunned"], 4, 4),
        (["prone"], 4, 4),
        (["blinded"], 6, 6),
        (["held"], 5, 4),
        (["bleeding", "burning"], 6, 4),
        (["poisoned", "frightened", "prone"], 2, 4),
    ],
)
def test_effects_add_up(keys, dice, threshold):
    state = cast.afflicted(duel(), 1, *keys)
    [reading] = exchange.readings(state, find(state, 1), [find(state, 2)], STOCK)
    assert (reading.dice, reading.threshold) == (dice, threshold)


def test_every_effect_is_a_step():
    state = cast.afflicted(duel(), 1, "blinded", "held")
    typed = {"pool-1-successes": "0", "pool-2-successes": "0"}
    keys = [step.key for step in play(state, actions.RollAll(), typed=typed).events[0].steps]
    assert keys == ["pool", "pool.condition", "threshold", "threshold.condition", "successes"]


def test_someone_stunned_only_holds_the_foe_off_and_then_attacks_again():
    state = rolled(cast.afflicted(duel(), 1, "stunned"), 3, 0)
    assert (state.round, state.claims, borne(state)) == (2, (), [])
    assert rolled(state, 3, 0).claim(1).successes == 3


def test_only_rounds_that_begin_after_it_count_and_harm_comes_before_the_end():
    state, fatigue = cast.afflicted(duel(), 1, "poisoned", fresh=True), []
    for _ in range(7):
        state = rolled(state, 0, 0)
        fatigue.append(find(state, 1).fatigue)
    assert fatigue == [1, 3, 5, 7, 9, 11, 12]
    assert borne(state) == []


def test_bleeding_can_exhaust():
    state = changed(cast.afflicted(duel(), 1, "bleeding"), 1, fatigue=27)
    typed = {"pool-1-successes": "0", "pool-2-successes": "0"}
    assert headlines(play(state, actions.RollAll(), typed=typed)).count("spent_out") == 1


def test_burning_goes_past_shield_and_armour():
    state = cast.afflicted(
        duel(cast.warrior(armour=[cast.PLATE], shield=cast.ROUND_SHIELD)), 1, "burning"
    )
    assert find(rolled(state, 0, 0, faces=[5, 5]), 1).health == cast.wounds("serious neck")


def test_standing_up_is_the_first_success_of_the_default_spend():
    state = rolled(cast.afflicted(duel(), 1, "prone"), 2, 0)
    assert borne(play(state, actions.Resolve(), [1, 3, 4]).state) == []


def test_someone_prone_strikes_from_below():
    state = rolled(cast.afflicted(duel(), 1, "prone"), 1, 0)
    state = play(state, actions.Spend(1, Plan(hits=(Hit(),)))).state
    state = play(state, actions.Resolve(), [1, 1, 6, 6]).state
    assert (find(state, 2).health, borne(state)) == (
        cast.wounds("serious weapon_arm"),
        [("prone", None)],
    )


def test_someone_held_cant_change_the_distance():
    state = rolled(cast.afflicted(duel(), 1, "held"), 1, 0)
    with pytest.raises(IllegalAction, match="held"):
        play(state, actions.Spend(1, Plan((Domination(Manoeuvre.CLOSE_IN),))))


@pytest.mark.parametrize(("frightened", "ties"), [(1, 0), (2, 1)])
def test_someone_frightened_cant_go_all_in(frightened, ties):
    state = cast.afflicted(replace(duel(), opener=1), frightened, "frightened")
    assert len(rolled(state, 2, 2).ties) == ties


@pytest.mark.parametrize(("hide", "expected"), [(0, [("poisoned", 5)]), (3, [])])
def test_a_weapon_puts_its_condition_on_whoever_it_wounds(hide, expected):
    serpent = cast.creature("serpent", replace(cast.BITE, condition="poisoned"))
    state = rolled(duel(serpent, replace(cast.warrior(), hide=hide)), 1, 0)
    assert borne(play(state, actions.Resolve(), [3, 4]).state, 2) == expected


def test_a_lasting_condition_goes_to_the_sheet_and_comes_back_from_it():
    fever = replace(STOCK.conditions[5], turns=None, lasting=True, days=3)
    fighter = conditions.put_on(find(cast.afflicted(duel(), 1, "held"), 1), fever).state
    entrant = seam.Entrant(1, "Ana", 1, fighter.sheet, conditions.health_for_sheet(fighter))
    assert pool.enter(entrant, STOCK).conditions == (fever,)
