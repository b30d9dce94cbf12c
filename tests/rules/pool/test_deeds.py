"""Surprise, help, holds, first aid and stunts, with values worked out from the rules."""

import pytest
from msgspec.structs import replace

from combat.rules import pool, staging
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Field, Point, Token, position
from combat.rules.pool import (
    STOCK,
    Attempt,
    CallForRolls,
    Deed,
    Domination,
    Manoeuvre,
    Plan,
    ProposeStunt,
    Rating,
    Resolve,
    RollAll,
    Spend,
    Stunt,
    Trial,
    deeds,
    shots,
    spending,
)
from combat.rules.pool.state import RoundPhase
from combat.rules.pool.tables import Skill
from combat.rules.scene import Role, Scene
from combat.rules.seam import Status, find
from combat.rules.steps import IllegalAction
from tests.rules.pool import cast
from tests.rules.pool.cast import begun, changed, duel, headlines, play, rolled, settled, warrior

ROWS = {row.key: row for row in STOCK.conditions}
CLOSE_IN, GRAB = Domination(Manoeuvre.CLOSE_IN), Domination(Manoeuvre.GRAB)
WITH_HEALING = replace(STOCK, skills=(*STOCK.skills, Skill("healing", "Healing", False, False)))


def placed(state, *xs):
    tokens = tuple(Token(n, Point(x, 0)) for n, x in enumerate(xs, 1))
    return settled(replace(state, field=Field(tokens=tokens)))


def borne(state, id):
    return [each.key for each in find(state, id).conditions]


def refused(state, action):
    with pytest.raises(IllegalAction) as error:
        play(state, action)
    return error.value.reason.key


def staged(state, direction):
    roles = tuple(Role(each.id, "") for each in state.fighters)
    scene = Scene(("A", "B", "C"), STOCK, state, roles)
    return direction.stage(scene, pool, Dice(lambda: 6)).state.state


def lurking(state, id):
    return settled(changed(state, id, lurking=True))


def readings(state, id):
    """The dice and threshold that a fighter rolls against each foe."""
    outcome = pool.apply(state, RollAll(), STOCK, Dice(lambda: 1))
    steps = [step for event in outcome.events for step in event.steps if step.key == "successes"]
    return {
        step.args["foe"].id: (step.args["dice"], step.args["threshold"])
        for step in steps
        if step.reveals == (id,)
    }


def test_the_victim_of_a_strike_rolls_reflexes_less_lost_dice_and_wins_nothing():
    state = changed(
        duel(second=warrior(reflexes=5, sword=6)), 2, health=cast.wounds("serious belly")
    )
    state = staged(lurking(state, 1), staging.Strike(1))
    assert (readings(state, 1), readings(state, 2)) == ({2: (6, 5)}, {1: (4, 4)})
    after = rolled(state, 0, 4)
    assert (after.round, after.claims) == (2, ())
    assert readings(after, 2) == {1: (3 + 6 - 1, 3)}


def test_the_victim_stays_put_and_is_surprised_by_the_lurker_alone():
    state = placed(begun([warrior(), warrior()], [warrior()]), -8, 9, 0)
    state = staged(lurking(state, 1), staging.Strike(1))
    called = play(state, CallForRolls()).state
    assert position(called.field, 3) == Point(0, 0)
    # A second foe costs a die against both.
    assert readings(state, 3) == {1: (2, 4), 2: (5, 4)}


def test_the_victim_of_a_strike_can_still_help_a_friend_within_reach():
    state = placed(begun([warrior()], [warrior()] * 3, [warrior()]), -2, 0, 2, 6, 40)
    state = staged(lurking(state, 1), staging.Strike(1))
    assert find(state, 1).target == 2
    assert refused(state, Attempt(2, Deed.HELP, 4)) == "deed.too_far"
    helped = play(state, Attempt(2, Deed.HELP, 3)).state
    assert (find(helped, 3).helpers, position(helped.field, 2)) == ((2,), Point(0, 0))


def test_a_lurker_who_strikes_after_the_rolls_walks_up_and_the_old_dice_are_read_again():
    state = lurking(placed(begun([warrior(), warrior()], [warrior()]), -8, 2, 0), 1)
    state = play(state, RollAll(), typed={"pool-2": "111111", "pool-3": "411666"}).state
    state = staged(state, staging.Strike(1))
    assert position(state.field, 1) == Point(-2, 0)
    # Six sixes against the first three dice.
    assert state.claim(1).successes == 6 - 1


def test_a_surprised_side_holds_back_for_one_round_and_evades_with_cover_alone():
    fighters = [pool.enter(each, STOCK) for each in cast.entrants([warrior(cast.BOW)], [warrior()])]
    state = changed(pool.State(tuple(fighters)), 2, cover=Cover.PARTIAL)
    state = staged(state, staging.Begin(surprised=2))
    assert shots.possible_shot(state, *state.fighters, STOCK).evasion == 2
    missed = pool.apply(state, RollAll(), STOCK, Dice(lambda: 1))
    assert "closes" not in headlines(missed)
    assert shots.possible_shot(missed.state, *missed.state.fighters, STOCK).evasion == 5


def test_each_of_two_helpers_gives_two_dice_for_one_round_and_holds_back():
    state = begun([warrior()] * 4, [warrior()])
    for id in 2, 3:
        state = play(state, Attempt(id, Deed.HELP, 1)).state
    assert refused(state, Attempt(4, Deed.HELP, 1)) == "help.enough"
    assert refused(state, Attempt(2, Deed.HELP, 4)) == "deed.unable"
    assert (readings(state, 1), readings(state, 2)) == ({5: (10, 4)}, {})
    after = pool.apply(state, RollAll(), STOCK, Dice(lambda: 1)).state
    assert (readings(after, 1), readings(after, 2)) == ({5: (6, 4)}, {5: (6, 4)})


def test_a_grab_needs_grapple_distance_and_one_success_breaks_it():
    won = rolled(duel(), 3, 0)
    assert refused(won, Spend(1, Plan((CLOSE_IN, GRAB)))) == "spend.grab_distance"
    plan = spending.wrestling_plans(won, won.claim(1), STOCK)[Manoeuvre.GRAB]
    assert plan == Plan((CLOSE_IN, CLOSE_IN, GRAB))
    state = play(play(won, Spend(1, plan)).state, Resolve()).state
    assert borne(state, 2) == ["held"]
    assert [pool.speed(each, STOCK) for each in state.fighters] == [0, 0]
    assert borne(play(rolled(state, 0, 1), Resolve()).state, 2) == []
    assert borne(play(state, Attempt(1, Deed.LET_GO, 2)).state, 2) == []
    assert borne(settled(changed(state, 1, status=Status.DEAD)), 2) == []


def test_knocking_down_costs_two_successes_and_size_two_is_too_big():
    down = Plan((Domination(Manoeuvre.KNOCK_DOWN),))
    assert refused(rolled(duel(), 1, 0), Spend(1, down)) == "spend.too_much"
    state = cast.carried_out(duel(), successes=2, dominations=down.dominations).state
    assert borne(state, 2) == ["prone"]
    giant = duel(second=replace(warrior(), size=2))
    assert refused(rolled(giant, 2, 0), Spend(1, down)) == "deed.too_big"


def ward():
    medic = replace(warrior(), skills=(Rating("healing", 2),))
    state = begun([warrior(), medic, warrior()], [warrior()])
    hurt = {"health": cast.wounds("mortal belly"), "conditions": (ROWS["bleeding"],)}
    return settled(changed(state, 3, **hurt))


def test_first_aid_needs_three_successes_and_leaves_the_wound():
    state, aid = ward(), Attempt(2, Deed.FIRST_AID, 3)
    # Three or more heads in five tosses.
    assert deeds.chance(state, aid, WITH_HEALING) == 0.5
    failed = play(state, aid, [4, 4, 3, 3, 3], tables=WITH_HEALING).state
    assert pool.is_dying(find(failed, 3), STOCK)
    state = play(state, aid, [4, 4, 4, 3, 3], tables=WITH_HEALING).state
    patient = find(state, 3)
    assert (pool.is_dying(patient, STOCK), borne(state, 3)) == (False, [])
    assert [each.severity for each in patient.health.wounds] == ["mortal"]
    assert readings(state, 2) == {}


def test_first_aid_is_not_for_the_engaged_until_the_fight_is_over():
    state, aid = ward(), Attempt(1, Deed.FIRST_AID, 3)
    assert refused(state, aid) == "aid.engaged"
    state = settled(changed(state, 4, status=Status.FLED))
    assert refused(play(state, aid, [1, 1, 1]).state, aid) == "aid.tried"
    assert not pool.is_dying(find(play(state, aid, [6, 6, 6]).state, 3), STOCK)


def test_the_round_waits_for_a_stunt_which_takes_effect_before_the_rolls():
    state = play(begun([warrior()], [warrior()] * 2), ProposeStunt(1, "I tip the cart")).state
    for id in 2, 3:
        state = play(state, pool.choices(state, STOCK).waiting[id]).state
    assert state.phase is RoundPhase.DECLARE
    check = Trial("strength", 4)
    cart = Stunt(1, "I tip the cart", (2, 3), check=check, potency=3, condition=ROWS["prone"])
    # The check, then a 6 for where each blow lands, and ones for the exchange.
    dice = Dice.scripted([4, 1, 1, 3, 3, 3, 3, *[1] * 11])
    outcome = pool.apply(changed(state, 1, readiness=find(state, 2).readiness), cart, STOCK, dice)
    for id in 2, 3:
        assert find(outcome.state, id).health == cast.wounds("serious off_arm")
    # Prone costs each two dice, and the wound one.
    pools = [each.headline.rolls[0] for each in outcome.events if each.headline.key == "rolled"]
    assert [len(each.faces) for each in pools] == [5, 3, 3]


def test_a_stunt_with_no_ruling_is_dropped_in_the_log():
    state = play(duel(), ProposeStunt(1, "I tip the cart")).state
    assert "stunt.dropped" in headlines(pool.apply(state, RollAll(), STOCK, Dice(lambda: 1)))
