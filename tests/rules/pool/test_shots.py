import pytest
from msgspec.structs import replace

from combat.rules import pool, ranges
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Field, Place, Point, Token, metres_between
from combat.rules.pool import STOCK, actions, shots
from combat.rules.pool.plans import Domination, Hit, Manoeuvre, Plan
from combat.rules.ranges import LineOfFire
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from tests.rules.pool import cast
from tests.rules.pool.cast import changed, duel, headlines, play, rolled


def archer(*weapons, **levels):
    return cast.warrior(*weapons or (cast.BOW, cast.KNIFE), **{"bow": 3, "knife": 2} | levels)


def butts(shooter=None, metres=10, tables=STOCK):
    """Fighter 1 shoots at fighter 2, who holds back."""
    state = cast.begun([shooter or archer()], [cast.warrior()], tables=tables)
    state = changed(state, 2, target=None, holding=True)
    return cast.settled(ranges.with_range(state, 1, 2, metres), tables)


def aim(state):
    return shots.possible_shot(state, find(state, 1), find(state, 2), STOCK)


def shoot(state, successes, evaded=0, tables=STOCK):
    typed = {"pool-1-successes": str(successes), "evasion-1-successes": str(evaded)}
    return play(state, actions.RollAll(), typed=typed, tables=tables)


def declare(state, skill="bow", **more):
    shot = actions.Declare(1, 2, "dexterity", skill, "simple_bow", shooting=True, **more)
    return play(state, replace(shot, readiness=find(state, 1).readiness)).state


def placed(state, *spots, places=()):
    tokens = [Token(n, Point(x, 0)) for n, x in enumerate(spots, 1)]
    return cast.settled(replace(state, field=Field(places=tuple(places), tokens=tuple(tokens))))


@pytest.mark.parametrize(
    ("metres", "speciality", "general"), [(15, 3, 4), (15.1, 4, 5), (40, 4, 5), (100, 5, 6)]
)
def test_the_range_band_gives_the_threshold_bounds_included(metres, speciality, general):
    state = butts(archer(shoot=1), metres)
    assert (aim(state).reading.dice, aim(state).reading.threshold) == (6, speciality)
    plain = aim(declare(state, "shoot")).reading
    assert (plain.dice, plain.threshold) == (4, general)


def test_a_mount_and_a_melee_each_raise_the_threshold():
    state = cast.begun([archer(mounted=True), cast.warrior()], [cast.warrior()])
    state = ranges.with_range(state, 1, 3, 10)
    assert shots.possible_shot(state, find(state, 1), find(state, 3), STOCK).reading.threshold == 5


@pytest.mark.parametrize(
    ("target", "dice"),
    [
        ({}, 3),
        ({"cover": Cover.PARTIAL}, 5),
        ({"cover": Cover.NEARLY_TOTAL}, 9),
        ({"health": cast.wounds("serious lead_leg")}, 2),
        ({"fatigue": 29, "cover": Cover.GOOD}, 4),
    ],
)
def test_the_target_evades_with_reflexes_less_lost_dice_plus_cover(target, dice):
    assert aim(changed(butts(), 2, **target)).evasion == dice


@pytest.mark.parametrize(("unaware", "told"), [(False, "evades"), (True, "evades.not")])
def test_someone_with_no_dice_is_not_said_to_try_to_evade(unaware, told):
    state = declare(butts(), unaware=unaware)
    typed = {"pool-1-successes": "1"} | ({} if unaware else {"evasion-1-successes": "0"})
    shot = play(state, actions.RollAll(), typed=typed)
    assert [key for key in headlines(shot) if key.startswith("evades")] == [told]


def test_someone_unaware_evades_only_with_cover():
    state = changed(butts(), 2, cover=Cover.PARTIAL)
    assert aim(declare(state, unaware=True)).evasion == 2
    assert aim(changed(state, 1, unseen=True)).evasion == 2


@pytest.mark.parametrize(
    ("more", "refusal"), [({"metres": 100.5}, "too_far"), ({"cover": Cover.TOTAL}, "covered")]
)
def test_there_is_no_shot_past_the_far_bound_or_at_total_cover(more, refusal):
    with pytest.raises(IllegalAction, match=refusal):
        declare(butts(), **more)


def test_a_shot_engages_nobody_carries_over_and_tires_only_the_shooter():
    state = declare(butts(), metres=30, cover=Cover.GOOD)
    assert state.engagements() == {}
    missed = shoot(state, 2, 2)
    assert "shot.misses" in headlines(missed)
    state = missed.state
    assert [each.fatigue for each in state.fighters] == [1, 0]
    assert (state.round, find(state, 1).shooting_at) == (2, 2)
    assert aim(state).line == LineOfFire(30, Cover.NONE)
    assert ranges.metres_between(state, 2, 1) == 30


@pytest.mark.parametrize(
    ("shooter", "metres", "potency"),
    [(archer(strength=8), 40, 3), (archer(), 41, 2), (archer(cast.JAVELIN, strength=5), 5, 4)],
)
def test_potency_is_the_weapons_less_one_when_far_plus_strength_if_thrown(shooter, metres, potency):
    assert find(shoot(butts(shooter, metres), 1).state, 1).loosed.potency == potency


def test_the_margin_is_one_hit_and_the_rest_goes_into_aim():
    state = shoot(butts(), 3, 1).state
    state = play(state, actions.Resolve(), [1, 4, 5]).state
    assert find(state, 2).health == cast.wounds("serious trunk")


@pytest.mark.parametrize(
    "plan",
    [Plan(hits=(Hit(power=1),)), Plan(hits=(Hit(), Hit())), Plan((Domination(Manoeuvre.TIRE),))],
)
def test_further_successes_buy_only_precision(plan):
    with pytest.raises(IllegalAction, match=r"spend\.shot"):
        play(shoot(butts(), 4).state, actions.Spend(1, plan))


def test_a_crossbow_takes_two_rounds_to_reload():
    state, shot_in = butts(archer(cast.CROSSBOW)), []
    for _ in range(7):
        shot_in += [state.round] * bool(cast.as_rolled(state, 1).shooting_at)
        state = shoot(state, 0).state
    assert shot_in == [1, 4, 7]


def test_a_thrown_weapon_is_gone_and_the_next_is_thrown_and_then_they_close_in():
    state = shoot(butts(archer(cast.JAVELIN, cast.HARPOON, cast.KNIFE)), 0).state
    assert (find(state, 1).dropped, find(state, 1).shot.weapon) == (("javelin",), "harpoon")
    thrower = find(shoot(state, 0).state, 1)
    assert (thrower.shot, thrower.in_hand, thrower.target) == (None, "knife", 2)


@pytest.mark.parametrize(("counted", "in_hand"), [(True, "knife"), (False, "simple_bow")])
def test_arrows_run_out_only_if_they_are_counted(counted, in_hand):
    tables = replace(STOCK, shots=replace(STOCK.shots, count_ammunition=counted))
    state = butts(replace(archer(), ammunition=1), tables=tables)
    assert find(shoot(state, 0, tables=tables).state, 1).in_hand == in_hand


def test_a_swordsman_runs_down_the_typed_metres_and_the_archer_then_fights_with_a_knife():
    state = duel(archer())
    assert aim(state).line.metres == 20
    state = shoot(state, 0).state
    assert ranges.metres_between(state, 1, 2) == 8
    caught = cast.as_rolled(state, 1)
    assert (caught.shooting_at, caught.attacking, caught.in_hand) == (None, (2,), "knife")
    freed = cast.as_rolled(cast.afflicted(state, 2, "stunned"), 1)
    assert (freed.shooting_at, freed.in_hand) == (2, "simple_bow")


def test_someone_in_melee_cant_take_up_a_bow():
    state = rolled(duel(archer(cast.KNIFE, cast.BOW)), 0, 0)
    with pytest.raises(IllegalAction, match="engaged"):
        declare(state)


def test_a_lurking_archer_who_strikes_after_the_dice_are_down_shoots_at_once():
    state = cast.begun([cast.warrior(), archer()], [cast.warrior()])
    state = cast.settled(changed(state, 2, lurking=True))
    state = play(
        state, actions.RollAll(), typed={"pool-1-successes": "2", "pool-3-successes": "0"}
    ).state
    state = changed(state, 2, lurking=False, unseen=True)
    state = pool.strike(state, 2, STOCK, Dice.scripted([], {"pool-2-successes": "1"})).state
    assert (state.claim(2).target, state.claim(2).successes) == (3, 1)


def test_the_field_gives_metres_and_cover_unless_they_are_overruled():
    crates = Place("Crates", Point(50, 0), 4, 4, cover=Cover.GOOD)
    state = placed(butts(), 0, 50, places=[crates])
    assert aim(state).line == LineOfFire(50, Cover.GOOD)
    assert aim(declare(state, metres=12, cover=Cover.NONE)).line == LineOfFire(12, Cover.NONE)


def test_two_swordsmen_meet_between_them_and_strike_once_a_walk_is_enough():
    state = placed(duel(), 0, 36)
    ran = play(state, actions.RollAll())
    assert headlines(ran) == ["runs.towards", "runs.towards", "round"]
    assert metres_between(ran.state.field, 1, 2) == 12
    state = rolled(ran.state, 1, 0)
    assert [token.at.x for token in state.field.tokens] == [17, 19]
    assert state.claim(1).successes == 1


def test_someone_held_stays_out_of_reach():
    state = cast.afflicted(placed(changed(duel(), 2, target=None, holding=True), 0, 5), 1, "held")
    assert metres_between(play(state, actions.RollAll()).state.field, 1, 2) == 5


def test_someone_engaged_cant_leave_for_another_foe_until_they_break_away():
    state = cast.begun([cast.warrior()], [cast.warrior(), cast.warrior()])
    state = placed(changed(state, 3, target=None, holding=True), 0, 2, 30)
    with pytest.raises(IllegalAction, match="pinned"):
        play(state, actions.Declare(1, 3, "strength", "sword", "sword"))
    state = play(
        rolled(state, 1, 0), actions.Spend(1, Plan((Domination(Manoeuvre.BREAK_AWAY),)))
    ).state
    assert metres_between(play(state, actions.Resolve()).state.field, 1, 2) == 8


@pytest.mark.parametrize(("ridge", "zone"), [(0, "head"), (2, "weapon_arm")])
def test_high_ground_strikes_from_above_and_its_foe_from_below(ridge, zone):
    state = placed(duel(), 0, 2, places=[Place("Ridge", Point(ridge, 0), 1, 1, high=True)])
    state = play(rolled(state, 1, 0), actions.Resolve(), [1, 1, 5, 6]).state
    assert find(state, 2).health.wounds[0].zone == zone


def test_a_beast_with_several_attacks_keeps_everyone_within_its_reach():
    state = cast.begun(
        [cast.warrior(), cast.warrior()], [cast.creature("serpent", attacks=2), cast.warrior()]
    )
    state = placed(changed(state, 2, target=4), 0, 4, 2, 40)
    assert [cast.as_rolled(state, id).attacking for id in (2, 3)] == [(3,), (1, 2)]
    assert pool.is_valid(state, STOCK)
