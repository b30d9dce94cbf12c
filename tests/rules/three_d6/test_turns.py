import pytest
from msgspec.structs import replace

from combat.rules import three_d6
from combat.rules.dice import Dice
from combat.rules.seam import Entrant, Status, find
from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import STOCK, Health, Sheet
from combat.rules.three_d6.actions import Attack, ChangeWeapon, DirectDamage, Pass, Reorder
from combat.rules.three_d6.tables import DamageType, Kind
from combat.rules.three_d6.turns import initiative_roll
from tests.rules.three_d6.cast import (
    KNIFE,
    PISTOL,
    SWORD,
    armed,
    begun,
    changed,
    headlines,
    play,
    prepared,
)

ANYONE = Sheet()


def settled(state, rolls):
    typed = {initiative_roll(fighter_id): str(total) for fighter_id, total in rolls.items()}
    return three_d6.settle(state, STOCK, Dice.scripted([], typed)).state


def order(state):
    return [fighter.id for fighter in state.fighters]


def turns(state, count):
    """Who acts, and in which round, when everyone passes."""
    taken = []
    for _ in range(count):
        taken.append((state.round, state.current.id))
        state = play(state, Pass(state.current.id)).state
    return taken


def default(state):
    return three_d6.choices(state, STOCK).default


def test_initiative_is_the_roll_plus_agility_then_intuition_then_order_of_joining():
    state = prepared([ANYONE, Sheet(intuition=11), ANYONE], [Sheet(agility=15), Sheet(agility=2)])
    state = settled(replace(state, round=1), {1: 10, 2: 10, 3: 10, 4: 6, 5: 17})
    assert order(state) == [4, 2, 1, 3, 5]
    assert [fighter.initiative for fighter in state.fighters] == [21, 20, 20, 20, 19]


def test_everyone_standing_acts_once_a_round():
    state = changed(begun([ANYONE] * 2, [ANYONE] * 2), 2, health=Health(0, 20))
    state = changed(state, 4, status=Status.SURRENDERED)
    assert turns(state, 4) == [(1, 1), (1, 3), (2, 1), (2, 3)]


@pytest.mark.parametrize(
    ("roll", "taken"),
    [(18, [(1, 2), (2, 1), (2, 3), (2, 2)]), (3, [(1, 2), (1, 3), (2, 1), (2, 2)])],
)
def test_a_newcomer_acts_this_round_only_if_their_moment_has_not_passed(roll, taken):
    state = play(changed(begun([ANYONE], [ANYONE]), 2, initiative=20), Pass(1)).state
    newcomer = three_d6.enter(Entrant(3, "Late", 2, ANYONE, Health()), STOCK)
    state = settled(replace(state, fighters=(*state.fighters, newcomer)), {3: roll})
    assert turns(state, 4) == taken


def test_reordering_gives_nobody_a_second_turn_and_takes_nobodys_away():
    state = play(begun([ANYONE], [ANYONE] * 2), Pass(1)).state
    state = play(state, Reorder(1, 3)).state
    assert turns(state, 5) == [(1, 2), (1, 3), (2, 2), (2, 3), (2, 1)]


@pytest.mark.parametrize("position", [0, 3])
def test_a_place_outside_the_order_is_refused(position):
    with pytest.raises(IllegalAction, match=r"order\.no_such_place"):
        play(begun([ANYONE], [ANYONE]), Reorder(1, position))


def test_the_turn_moves_on_when_direct_damage_fells_whoever_had_it():
    outcome = play(begun([ANYONE] * 2, [ANYONE]), DirectDamage((1,), 99, 0, DamageType.MENTAL))
    assert outcome.state.current.id == 2


@pytest.mark.parametrize(
    "action",
    [DirectDamage((1,), 1, 1, DamageType.MENTAL), Reorder(2, 1), ChangeWeapon(1, "unarmed", True)],
)
def test_preparing_a_fight_does_not_begin_it(action):
    state = play(prepared([armed(SWORD)], [ANYONE]), action).state
    assert (state.round, default(state)) == (0, None)


def test_changing_weapon_takes_the_turn():
    outcome = play(begun([armed(SWORD, PISTOL)], [ANYONE]), ChangeWeapon(1, "pistol"))
    assert headlines(outcome) == ["wields"]
    assert (find(outcome.state, 1).weapon, outcome.state.current.id) == (PISTOL, 2)


@pytest.mark.parametrize(("key", "reason"), [("knife", "not_carried"), ("sword", "already_in")])
def test_only_another_carried_weapon_can_be_taken_up(key, reason):
    with pytest.raises(IllegalAction, match=reason):
        play(begun([armed(SWORD)], [ANYONE]), ChangeWeapon(1, key))


@pytest.mark.parametrize(
    "attack",
    [
        Attack(1, 3, "sword", Kind.PIERCING),
        Attack(1, 3, "unarmed", Kind.BLUNT),
        Attack(1, 3, "pistol", metres=55.5),
    ],
)
def test_the_default_is_the_last_attack_again_without_its_modifier(attack):
    sheet = armed(PISTOL if attack.weapon == "pistol" else SWORD)
    state = begun([sheet], [ANYONE] * 2)
    state = play(state, replace(attack, modifier=-5), attack=3, defence=18).state
    state = play(play(state, Pass(2)).state, Pass(3)).state
    assert default(state) == attack


def test_a_fighter_with_no_target_takes_the_foe_with_fewest_attackers():
    state = changed(begun([ANYONE] * 3, [ANYONE] * 3), 2, target=4)
    assert default(state).target == 5
    assert default(changed(state, 3, target=5)).target == 6
    assert default(changed(state, 2, health=Health(10, 0))).target == 4


def test_there_is_no_default_once_one_side_is_left():
    assert default(changed(begun([ANYONE] * 2, [ANYONE]), 3, status=Status.FLED)) is None


def test_an_edited_sheet_keeps_the_wounds_and_replaces_a_weapon_that_is_gone():
    fighter = replace(begun([armed(SWORD)]).fighters[0], health=Health(4, 0))
    refitted = three_d6.refit(fighter, armed(KNIFE, life=12), STOCK)
    assert (refitted.life, refitted.weapon) == (8, KNIFE)


def test_the_gm_can_correct_health_only_within_the_sheet():
    fighter = begun([ANYONE]).fighters[0]
    assert three_d6.correct(fighter, Health(3, 20), STOCK).state.life == 7
    with pytest.raises(IllegalAction, match=r"health\.out_of_range"):
        three_d6.correct(fighter, Health(11, 0), STOCK)


@pytest.mark.parametrize(
    ("move", "roll", "expected"),
    [
        (Reorder(3, 1), 11, [3, 1, 4, 2]),
        (Reorder(3, 1), 18, [4, 3, 1, 2]),
        (Reorder(1, 3), 8, [2, 4, 3, 1]),
        (Reorder(1, 3), 3, [2, 3, 1, 4]),
    ],
)
def test_a_joiner_is_placed_among_those_whom_the_gm_hasnt_moved(move, roll, expected):
    state = replace(prepared([ANYONE], [ANYONE] * 2), round=1)
    state = play(settled(state, {1: 15, 2: 10, 3: 5}), move).state
    joiner = three_d6.enter(Entrant(4, "Late", 1, ANYONE, Health()), STOCK)
    state = settled(replace(state, fighters=(*state.fighters, joiner)), {4: roll})
    assert [each.id for each in state.fighters] == expected


def test_a_lurker_rolls_nothing_until_it_strikes_and_then_takes_the_very_next_turn():
    state = changed(prepared([ANYONE], [ANYONE] * 2), 3, lurking=True)
    state = play(settled(replace(state, round=1), {1: 15, 2: 10}), Pass(1)).state
    assert find(state, 3).initiative is None
    state = three_d6.strike(
        changed(state, 3, lurking=False), 3, STOCK, Dice.scripted([1] * 3)
    ).state
    assert state.current.id == 3
    assert play(state, Pass(3)).state.current.id == 2
