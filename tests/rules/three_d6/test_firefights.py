"""Cover, aim, ammunition, blasts and the field. At 10 m, VAD 10 has to beat 16 + VDD 1."""

import pytest
from msgspec.structs import replace

from combat.rules import three_d6
from combat.rules.cover import Cover
from combat.rules.field import Field, Place, Point, Token, position
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import STOCK, Health, Sheet
from combat.rules.three_d6.actions import Aim, Attack, ChangeWeapon, Pass, Reload
from tests.rules.three_d6 import cast
from tests.rules.three_d6.cast import GAS, GRENADE, PISTOL, SWORD, armed, begun, changed, play
from tests.rules.three_d6.test_conditions import borne, margin, passing, suffering

COUNTING = cast.with_options(count_ammunition=True)
DERRINGER = replace(PISTOL, shots=2)
CRATES = Place("Crates", Point(20, 0), 4, 4, cover=Cover.GOOD, high=True)


def default(state, tables=STOCK):
    return three_d6.choices(state, tables).default


def on_field(state, *spots, places=()):
    tokens = tuple(Token(id, Point(*spot)) for id, spot in enumerate(spots, 1))
    return replace(state, field=Field(places=places, tokens=tokens))


def losses(outcome):
    tracks = {each.id: replace(each.health, exploded=()) for each in outcome.state.fighters}
    return {id: health for id, health in tracks.items() if health != Health()}


@pytest.mark.parametrize(("cover", "expected"), list(zip(Cover, (3, 1, -1, -3), strict=False)))
def test_cover_is_added_to_vdd_and_does_nothing_in_melee(cover, expected):
    state = changed(begun([armed(PISTOL)], [Sheet()]), 2, cover=cover)
    assert margin(play(state, Attack(1, 2, "pistol"), attack=10)) == expected
    assert margin(play(state, Attack(1, 2, "pistol", cover=Cover.NONE), attack=10)) == 3
    assert margin(play(state, Attack(1, 2, "unarmed"), attack=10, defence=10)) == 0


def test_nobody_shoots_at_total_cover():
    state = changed(begun([armed(PISTOL)], [Sheet(), Sheet()]), 2, cover=Cover.TOTAL)
    with pytest.raises(IllegalAction, match="total_cover"):
        play(state, Attack(1, 2, "pistol"))
    assert default(state).target == 3
    assert default(changed(state, 3, cover=Cover.TOTAL)) == Pass(1)


@pytest.mark.parametrize(
    ("before", "expected"),
    [([Aim(1, 2)], 5), ([Aim(1, 2)] * 2, 5), ([Aim(1, 3)], 3), ([Aim(1, 2), Pass(1)], 3)],
)
def test_aim_helps_only_the_next_action_and_only_at_that_target(before, expected):
    state = begun([armed(PISTOL)], [Sheet(), Sheet()])
    for action in before:
        state = passing(play(state, action).state, 2)
    assert margin(play(state, Attack(1, 2, "pistol"), attack=10)) == expected


def test_the_return_shot_starts_from_the_same_metres_and_other_pairs_keep_theirs():
    state = begun([armed(PISTOL)], [armed(PISTOL), armed(PISTOL)])
    state = play(state, Attack(1, 2, "pistol", metres=45), attack=3).state
    assert default(state).metres == 45
    assert default(passing(state, 1)).metres == 10


def test_an_empty_gun_takes_a_turn_to_reload():
    state, done = begun([armed(DERRINGER)], [Sheet()]), []
    for _ in range(6):
        done.append(type(action := default(state, COUNTING)))
        if action == Reload(1):
            with pytest.raises(IllegalAction, match=r"attack\.empty"):
                play(state, Attack(1, 2, "pistol"), COUNTING)
        state = passing(play(state, action, COUNTING, attack=3).state, 1)
    assert done == [Attack, Attack, Reload] * 2


@pytest.mark.parametrize(("gun", "tables"), [(DERRINGER, STOCK), (PISTOL, COUNTING)])
def test_ammunition_is_not_counted_without_both_the_option_and_a_figure(gun, tables):
    state = begun([armed(gun)], [Sheet()])
    for _ in range(3):
        state = passing(play(state, Attack(1, 2, "pistol"), tables, attack=3).state, 1)
    with pytest.raises(IllegalAction, match=r"reload\.needless"):
        play(state, Reload(1), tables)


def test_a_blast_that_hits_adds_the_margin_for_everyone_caught_less_their_cover():
    state = begun([armed(GRENADE), Sheet()], [Sheet(), Sheet(), Sheet(), Sheet()])
    state = changed(changed(state, 4, cover=Cover.GOOD), 5, cover=Cover.TOTAL)
    # 12 + 10 − 16 = 6, which gives 1/2, and the grenade 6/6. The natural defence takes 2 stun.
    outcome = play(state, Attack(1, 3, "grenade", caught=(2, 4, 5)), attack=12)
    assert losses(outcome) == {2: Health(7, 6), 3: Health(7, 6), 4: Health(3, 2)}


@pytest.mark.parametrize(
    ("metres", "roll", "off", "caught"),
    [(10, 6, 1, True), (10, 3, 3, True), (30, 4, 4, True), (30, 3, 5, False), (1, 3, 0, True)],
)
def test_a_blast_that_misses_strays_and_deals_its_own_damage_alone(metres, roll, off, caught):
    state = begun([armed(GRENADE)], [Sheet()])
    action = Attack(1, 2, "grenade", metres=metres, modifier=-10 * (not off))
    outcome = play(state, action, attack=roll, scatter=1)
    assert outcome.events[0].headline.args["metres"] == (off or metres / 2)
    assert losses(outcome) == ({2: Health(6, 4)} if caught else {})


def test_gas_poisons_everyone_caught_whatever_they_wear_and_counts_from_their_next_turn():
    state = begun([armed(GAS)], [Sheet(armour=cast.armour(5))])
    outcome = play(state, Attack(1, 2, "gas", caught=(1,)), attack=6, scatter=1)
    assert borne(outcome.state, 1) == borne(outcome.state, 2) == [("poisoned", 5)]
    assert not losses(outcome)


def test_a_throw_reaches_three_metres_for_each_point_of_strength_and_is_used_up():
    state = begun([armed(GRENADE, PISTOL, strength=7)], [Sheet(life=50)])
    with pytest.raises(IllegalAction, match=r"throw\.too_far"):
        play(state, Attack(1, 2, "grenade", metres=21.1))
    state = passing(play(state, Attack(1, 2, "grenade", metres=21), attack=10).state, 1)
    assert default(state) == ChangeWeapon(1, "pistol")
    for action in Attack(1, 2, "grenade"), ChangeWeapon(1, "grenade"), Reload(1):
        with pytest.raises(IllegalAction):
            play(state, action)


def test_the_field_gives_metres_and_cover_unless_they_are_overruled():
    state = on_field(begun([armed(PISTOL)], [Sheet()]), (0, 0), (20, 0), places=(CRATES,))
    assert margin(play(state, default(state), attack=10)) == 20 - (18 + 1 + 4)
    overruled = play(state, Attack(1, 2, "pistol", metres=4, cover=Cover.NONE), attack=10)
    assert margin(overruled) == 20 - (12 + 1)
    assert default(passing(overruled.state, 1)).metres == 20


def test_high_ground_adds_what_the_gm_sets():
    tables = replace(STOCK, firefights=replace(STOCK.firefights, high_ground=3))
    state = on_field(begun([armed(PISTOL)], [Sheet()]), (20, 0), (10, 0), places=(CRATES,))
    assert [margin(play(state, default(state), t, attack=10)) for t in (STOCK, tables)] == [3, 6]


@pytest.mark.parametrize(
    ("gap", "ends_at", "strikes"), [(3, 0, True), (9, 6, True), (10, 8, False), (40, 12, False)]
)
def test_a_swordsman_closes_in_and_strikes_only_after_a_walk(gap, ends_at, strikes):
    state = on_field(begun([armed(SWORD)], [Sheet()]), (0, 0), (gap, 0))
    outcome = play(state, default(state), attack=12, defence=10)
    assert position(outcome.state.field, 1) == Point(ends_at, 0)
    assert (bool(losses(outcome)), outcome.state.current.id) == (strikes, 2)


def test_someone_held_cannot_close_in():
    state = suffering(on_field(begun([armed(SWORD)], [Sheet()]), (0, 0), (5, 0)), 1, "held")
    assert default(state) == Pass(1)
    with pytest.raises(IllegalAction, match="out_of_reach"):
        play(state, Attack(1, 2, "sword"))


@pytest.mark.parametrize(
    ("roll", "die", "caught"), [(12, 1, {2}), (3, 1, {3}), (3, 2, {4}), (3, 4, set()), (3, 6, {5})]
)
def test_the_field_tells_whom_a_blast_catches_where_it_lands(roll, die, caught):
    # Thrown east from 20 m, a 3 misses by 5. South is to the thrower's right.
    state = begun([armed(GRENADE)], [Sheet()] * 4)
    state = on_field(state, (0, 0), (20, 0), (26, 0), (23, 5), (23, -5))
    for action in (
        Attack(1, 2, "grenade", metres=None),
        Attack(1, 0, "grenade", None, None, at=Point(20, 0)),
    ):
        assert set(losses(play(state, action, attack=roll, scatter=die))) == caught


def test_auto_keeps_a_grenade_that_would_catch_a_friend():
    state = begun([armed(GRENADE, PISTOL), Sheet()], [Sheet()])
    assert default(on_field(state, (0, 0), (18, 0), (20, 0))) == ChangeWeapon(1, "pistol")
    assert default(on_field(state, (0, 0), (15, 0), (20, 0))).weapon == find(state, 1).in_hand
