"""Surprise, help, holds, first aid and stunts, with values worked out from the rules."""

import pytest
from msgspec.structs import replace

from combat.rules import staging, three_d6
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Field, Point, Token, cover_against, position
from combat.rules.scene import Role, Scene
from combat.rules.seam import Status, find
from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import (
    STOCK,
    Attack,
    Attempt,
    Characteristic,
    Check,
    DamageType,
    Deed,
    Health,
    Pass,
    ProposeStunt,
    Ranged,
    Sheet,
    Skill,
    Stunt,
    Trial,
    deeds,
)
from combat.rules.three_d6.chances import odds_in
from tests.rules.three_d6 import cast
from tests.rules.three_d6.cast import armed, begun, changed, headlines, play

ROWS = {row.key: row for row in STOCK.conditions}
PUNCH = Attack(1, 2, "unarmed")
MIND_BLAST = Ranged("mind", "Mind blast", 1, 8, DamageType.MENTAL, reach=32, ignores_cover=True)


def duel(first=None, second=None):
    return begun([first or Sheet()], [second or Sheet()])


def placed(state, *xs):
    return replace(
        state, field=Field(tokens=tuple(Token(n, Point(x, 0)) for n, x in enumerate(xs, 1)))
    )


def borne(state, id):
    return [each.key for each in find(state, id).conditions]


def refused(state, action):
    with pytest.raises(IllegalAction) as error:
        play(state, action)
    return error.value.reason.key


def staged(state, direction, **totals):
    roles = tuple(Role(each.id, "") for each in state.fighters)
    dice = Dice.scripted([3] * 9)
    return direction.stage(Scene(("A", "B", "C"), STOCK, state, roles), three_d6, dice)


def test_only_the_first_blow_from_hiding_finds_a_defence_of_four_less():
    state = staged(changed(duel(), 1, lurking=True), staging.Strike(1)).state.state
    # 3d6 − 3d6 is −3 or more in 37,052 of 46,656 rolls.
    assert odds_in(state, PUNCH, STOCK).hits == 37052
    assert headlines(play(state, PUNCH, attack=6, defence=10))[0] == "miss"
    struck = play(state, PUNCH, attack=7, defence=10)
    assert headlines(struck)[0] != "miss"
    again = play(struck.state, Pass(2)).state
    assert headlines(play(again, PUNCH, attack=10, defence=10))[0] == "miss"


def test_a_surprised_target_has_cover_against_a_shot_but_no_vdd():
    state = duel(armed(cast.PISTOL), Sheet(intuition=20))
    state = changed(changed(state, 1, ambushing=True), 2, cover=Cover.PARTIAL)
    shot = Attack(1, 2, "pistol")
    # Base 16 + cover 2 against VAD 10 needs a 9, which is 160 rolls in 216.
    assert odds_in(state, shot, STOCK).hits == 160
    assert [headlines(play(state, shot, attack=n))[0] for n in (8, 9)] == ["miss", "hit"]


def test_a_lurker_goes_for_the_nearest_foe_and_keeps_the_surprise_while_closing_in():
    state = placed(begun([Sheet()], [Sheet(), Sheet()]), 0, 40, 14)
    state = staged(changed(state, 1, lurking=True), staging.Strike(1)).state.state
    assert three_d6.choices(state, STOCK).default.target == 3
    assert find(play(state, Attack(1, 3, "unarmed")).state, 1).ambushing


def test_a_surprised_side_loses_the_first_round_and_no_more():
    begin = staged(cast.prepared([Sheet()], [Sheet(agility=20)]), staging.Begin(surprised=2))
    state = begin.state.state
    assert [each for each in headlines(begin) if each != "initiative"] == [
        *("begun", "surprised", "turn.lost")
    ]
    assert three_d6.speed(find(state, 2), STOCK) == 0
    # 17 + 10 against 10 + 20 − 4.
    struck = play(state, PUNCH, attack=17, defence=10)
    assert headlines(struck)[0] != "miss"
    assert (struck.state.round, struck.state.current.id) == (2, 2)
    assert not find(struck.state, 2).surprised


def test_two_helpers_add_four_to_one_roll_and_a_third_is_refused():
    state = begun([Sheet()] * 4, [Sheet()])
    for id in 1, 2:
        state = play(state, Attempt(id, Deed.HELP, 4)).state
    assert refused(state, Attempt(3, Deed.HELP, 4)) == "help.enough"
    assert refused(state, Attempt(3, Deed.HELP, 5)) == "help.no_friend"
    state = play(state, Pass(3)).state
    assert odds_in(state, Attack(4, 5, "unarmed"), STOCK).hits == 37052
    checked = play(state, Check(4, 20, free=True), check=7)
    assert checked.events[0].headline.args["total"] == 7 + 10 + 4
    assert find(checked.state, 4).helpers == ()


def test_help_that_is_not_used_ends_with_the_helpers_next_turn():
    state = play(begun([Sheet()] * 2, [Sheet()]), Attempt(1, Deed.HELP, 2)).state
    for id in 2, 3:
        state = play(state, Pass(id)).state
    assert find(state, 2).helpers == (1,)
    assert find(play(state, Pass(1)).state, 2).helpers == ()


@pytest.mark.parametrize(("metres", "reached"), [(9, True), (9.1, False)])
def test_a_friend_must_be_within_a_walk_and_three_metres(metres, reached):
    state, helping = (
        placed(begun([Sheet()] * 2, [Sheet()]), 0, metres, 50),
        Attempt(1, Deed.HELP, 2),
    )
    if reached:
        assert position(play(state, helping).state.field, 1) == Point(6, 0)
    else:
        assert refused(state, helping) == "deed.too_far"


def test_a_grab_holds_both_until_the_foe_rolls_higher():
    state, grab = duel(Sheet(strength=12, agility=8)), Attempt(1, Deed.GRAB, 2)
    # Half of the rolls that aren't ties, of which there are 4,332.
    assert deeds.chance(state, grab, STOCK) == (46656 - 4332) / 2 / 46656
    assert borne(play(state, grab, attack=10, defence=10).state, 2) == []
    state = play(state, grab, attack=11, defence=10).state
    assert (borne(state, 2), find(state, 2).health) == (["held"], Health())
    assert [three_d6.speed(each, STOCK) for each in state.fighters] == [0, 0]
    escape = Attempt(2, Deed.BREAK_FREE, 1)
    assert borne(play(state, escape, attack=12, defence=10).state, 2) == ["held"]
    freed = play(state, escape, attack=13, defence=10).state
    assert (borne(freed, 2), find(freed, 1).grabbing) == ([], None)


def test_a_hold_ends_when_the_grabber_lets_go_or_is_out():
    state = play(duel(), Attempt(1, Deed.GRAB, 2), attack=11, defence=10).state
    released = play(state, Attempt(1, Deed.LET_GO, 2)).state
    assert (borne(released, 2), released.current.id) == ([], 2)
    felled = play(state, three_d6.DirectDamage((1,), 0, 99, DamageType.PHYSICAL)).state
    assert borne(felled, 2) == []


@pytest.mark.parametrize(("roll", "after"), [(14, []), (15, ["prone"])])
def test_knocking_down_takes_a_margin_of_five(roll, after):
    state = play(duel(), Attempt(1, Deed.KNOCK_DOWN, 2), attack=roll, defence=10).state
    assert borne(state, 2) == after


@pytest.mark.parametrize("deed", [Deed.GRAB, Deed.KNOCK_DOWN])
def test_twice_the_physique_is_too_big(deed):
    assert refused(duel(second=Sheet(physique=20)), Attempt(1, deed, 2)) == "deed.too_big"
    assert not deeds.refusal(duel(second=Sheet(physique=19)), Attempt(1, deed, 2), STOCK)


def ward(name="Healing"):
    medic = Sheet(intuition=12, skills=(Skill(name, 3, Characteristic.AGILITY),))
    conditions = ROWS["bleeding"], ROWS["burning"], ROWS["blinded"]
    state = begun([medic, Sheet()], [Sheet()])
    return changed(state, 2, health=Health(10, 8), conditions=conditions)


@pytest.mark.parametrize("name", ["Healing", "curacion"])
def test_first_aid_must_beat_24_and_works_once(name):
    state, aid = ward(name), Attempt(1, Deed.FIRST_AID, 2)
    # 12 + 3 needs a 10, which is 135 rolls in 216.
    assert deeds.chance(state, aid, STOCK) == 135 / 216
    assert find(play(state, aid, check=9).state, 2).life == 0
    state = play(state, aid, check=10).state
    assert (find(state, 2).life, find(state, 2).stun, borne(state, 2)) == (1, 15, ["blinded"])
    assert refused(changed(state, 1, acted=False), aid) == "aid.once"


def test_first_aid_is_not_for_the_engaged_and_after_the_fight_is_tried_once_out_of_turn():
    state, aid = changed(ward(), 3, target=1), Attempt(1, Deed.FIRST_AID, 2)
    assert refused(state, aid) == "aid.engaged"
    state = placed(changed(state, 3, status=Status.FLED), 0, 80, 1)
    failed = play(state, aid, check=3).state
    assert failed.round == state.round
    assert refused(failed, aid) == "aid.tried"


CART = Stunt(
    1,
    "I tip the cart",
    (2, 3),
    push=2,
    check=Trial(Characteristic.STRENGTH, 20),
    life=4,
    stun=12,
    condition=ROWS["prone"],
)


def test_a_stunt_waits_for_its_ruling_and_then_spends_the_turn():
    state = placed(begun([Sheet()], [Sheet(), Sheet()]), 0, 3, -4)
    state = play(state, ProposeStunt(1, "I tip the cart")).state
    assert (state.current.id, state.current.stunt) == (1, "I tip the cart")
    failed = play(state, CART, check=10)
    assert headlines(failed) == ["stunt.tried", "check.failed", "stunt.failed"]
    assert (failed.state.current.id, find(failed.state, 2).health) == (2, Health())
    after = play(state, CART, check=11).state
    for id, x in (2, 5), (3, -6):
        # Natural defence soaks 2 stun.
        assert (find(after, id).health, borne(after, id)) == (Health(4, 10), ["prone"])
        assert position(after.field, id) == Point(x, 0)
    assert headlines(play(state, Pass(1)))[0] == "stunt.dropped"


def test_a_stunts_cover_counts_with_a_field_and_without():
    stunt = Stunt(1, "I flip the table", (1,), cover=Cover.GOOD)
    assert find(play(duel(), stunt).state, 1).cover is Cover.GOOD
    assert cover_against(play(placed(duel(), 0, 9), stunt).state.field, 1, 2) is Cover.GOOD


def test_a_psychic_attack_passes_any_cover_but_not_its_range():
    state = changed(
        duel(armed(MIND_BLAST), Sheet(armour=cast.armour(5, 5, 2))), 2, cover=Cover.TOTAL
    )
    # 10 + 10 against 18 + 1 is a margin of 1, so 1 + 1 life and 1 + 8 stun, less 2 of each.
    after = play(state, Attack(1, 2, "mind", metres=32), attack=10).state
    assert find(after, 2).health == Health(0, 7)
    assert refused(state, Attack(1, 2, "mind", metres=32.1)) == "attack.too_far"


def test_total_cover_keeps_gas_out():
    state = changed(begun([armed(cast.GAS)], [Sheet(), Sheet()]), 3, cover=Cover.TOTAL)
    after = play(state, Attack(1, 2, "gas", caught=(3,)), attack=18).state
    assert (borne(after, 2), borne(after, 3)) == (["poisoned"], [])
