"""Conditions in 3d6. An ordinary fighter has VAC, VDC and VAD 10, VDD 1, and a defence of 2."""

import pytest
from msgspec.structs import replace

from combat.rules import conditions, three_d6
from combat.rules.dice import Dice
from combat.rules.seam import Entrant, find, with_fighters
from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import STOCK, Condition, Health, Sheet
from combat.rules.three_d6.actions import Attack, Check, DirectDamage, Pass, StandUp
from combat.rules.three_d6.tables import DamageType, Soak
from tests.rules.three_d6 import cast
from tests.rules.three_d6.cast import PISTOL, SWORD, armed, begun, headlines, play

LISTED = {row.key: row for row in STOCK.conditions}
PLATED = Sheet(armour=cast.armour(5, 1))


def suffering(state, id, *keys):
    for key in keys:
        state = with_fighters(state, conditions.put_on(find(state, id), LISTED[key]).state)
    return state


def margin(outcome):
    return next(s.args["margin"] for s in outcome.events[0].steps if s.key.startswith("margin."))


def borne(state, id):
    return [(each.key, each.turns) for each in find(state, id).conditions]


def passing(state, turns):
    for _ in range(turns):
        state = play(state, Pass(state.current.id)).state
    return state


@pytest.mark.parametrize(
    ("own", "foes", "blow", "shot"),
    [
        ((), (), 0, 3),
        (("prone",), (), -2, 1),
        ((), ("prone",), 2, 1),
        (("blinded",), ("blinded",), -2, -3),
        (("held", "frightened"), ("held", "prone"), 2, -3),
        (("frightened", "frightened"), (), -2, 1),
    ],
)
def test_effects_add_up_and_the_same_one_does_not_stack(own, foes, blow, shot):
    for weapon, expected in (SWORD, blow), (PISTOL, shot):
        state = suffering(suffering(begun([armed(weapon)], [Sheet()]), 1, *own), 2, *foes)
        assert margin(play(state, Attack(1, 2, weapon.key), attack=10, defence=10)) == expected


def test_poison_lowers_checks():
    state = suffering(begun([Sheet()], [Sheet()]), 1, "poisoned")
    assert play(state, Check(1, 18), check=10).events[0].headline.args["total"] == 18


@pytest.mark.parametrize(
    ("key", "turns", "life", "stun"),
    [("poisoned", 5, 5, 5), ("burning", 3, 3, 3), ("bleeding", 7, 7, 0)],
)
def test_harm_comes_on_every_turn_of_a_condition_even_in_armour(key, turns, life, stun):
    state = passing(suffering(begun([PLATED], [Sheet()]), 1, key), 14)
    assert find(state, 1).health == Health(life, stun)
    assert bool(borne(state, 1)) == (turns == 7)


@pytest.mark.parametrize("has_acted", [False, True])
def test_a_stunned_fighter_loses_exactly_one_turn(has_acted):
    state = passing(begun([Sheet()], [Sheet()], [Sheet()]), 2 * has_acted)
    state, order = suffering(state, 2, "stunned"), []
    for _ in range(5):
        order.append(state.current.id)
        state = passing(state, 1)
    assert order == ([3, 1, 3, 1, 2] if has_acted else [1, 3, 1, 2, 3])


def test_when_nobody_can_act_turns_are_passed_one_by_one():
    asleep = replace(LISTED["stunned"], turns=None)
    state = begun([Sheet()], [Sheet()])
    state = with_fighters(state, *(replace(f, conditions=(asleep,)) for f in state.fighters))
    assert three_d6.settle(state, STOCK, Dice.scripted([])).state == state
    assert three_d6.choices(state, STOCK).default == Pass(1)
    with pytest.raises(IllegalAction, match=r"turn\.disabled"):
        play(state, Attack(1, 2, "unarmed"))
    assert passing(state, 1).current.id == 2


def test_standing_up_takes_the_turn_and_is_what_a_swordsman_does():
    state = suffering(begun([armed(SWORD)], [Sheet()]), 1, "prone", "held")
    assert three_d6.choices(state, STOCK).default == StandUp(1)
    state = play(state, StandUp(1)).state
    assert (borne(state, 1), state.current.id) == ([("held", None)], 2)


@pytest.mark.parametrize(
    ("roll", "armour", "poisoned"), [(11, 0, True), (10, 0, False), (11, 9, False)]
)
def test_a_weapon_puts_its_condition_on_whoever_it_hurts(roll, armour, poisoned):
    blade = replace(SWORD, condition="poisoned")
    state = begun([armed(blade)], [Sheet(armour=cast.armour(armour))])
    state = play(state, Attack(1, 2, "sword"), attack=roll, defence=10).state
    assert borne(state, 2) == [("poisoned", 5)] * poisoned


def test_the_same_name_renews_whatever_its_case_and_accents():
    fighter = begun([Sheet()]).fighters[0]
    for condition in Condition("", "Náusea", 1), Condition("", " NAUSEA", 4):
        fighter = conditions.put_on(fighter, condition).state
    assert [each.turns for each in fighter.conditions] == [4]


def test_harm_that_drops_its_bearer_is_told_and_the_turn_moves_on():
    state = suffering(begun([Sheet(life=1), Sheet()], [Sheet()]), 1, "bleeding")
    outcome = play(state, Pass(1))
    assert (headlines(outcome), outcome.state.current.id) == (["passed", "suffers", "dying"], 2)


@pytest.mark.parametrize(
    ("soak", "life", "stun"), [(Soak.USUAL, 1, 2), (Soak.PAST_ARMOUR, 6, 7), (Soak.UNSOAKED, 6, 9)]
)
def test_direct_damage_can_go_past_armour(soak, life, stun):
    dealt = DirectDamage((1,), 6, 9, DamageType.PHYSICAL, soak)
    assert find(play(begun([PLATED], [Sheet()]), dealt).state, 1).health == Health(life, stun)


def test_only_lasting_conditions_reach_the_sheet_and_they_run_out_with_their_days():
    fever, curse = Condition("", "Fever", lasting=True, days=3), Condition("", "Hex", lasting=True)
    fighter = three_d6.enter(Entrant(1, "Ana", 0, Sheet(), Health(2, 0, (fever,))), STOCK)
    for condition in curse, LISTED["prone"]:
        fighter = conditions.put_on(fighter, condition).state
    health = conditions.health_for_sheet(fighter)
    assert health == Health(2, 0, (fever, curse))
    assert conditions.after_days(health, 2).conditions == (replace(fever, days=1), curse)
    assert conditions.after_days(health, 3) == Health(2, 0, (curse,))
    assert conditions.after_days(conditions.after_days(health, 2), 1) == Health(2, 0, (curse,))
