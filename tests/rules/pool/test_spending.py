"""What successes buy."""

import pytest

from combat.rules import pool
from combat.rules.pool import STOCK, actions, defaults, exchange
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan, Trial
from combat.rules.pool.state import Claim, RoundPhase, Tie
from combat.rules.pool.words import Distance
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from tests.rules.pool import cast
from tests.rules.pool.cast import carried_out, changed, duel, play, rolled, warrior, wounds

CLOSE_IN, BACK_OFF = Domination(Manoeuvre.CLOSE_IN), Domination(Manoeuvre.BACK_OFF)
PICK_UP = Domination(Manoeuvre.PICK_UP, "sword")


def dominated(state, *dominations, faces=()):
    return carried_out(state, faces, dominations=dominations).state


def disarmed(state, fighter_id=1):
    return changed(state, fighter_id, in_hand="unarmed", skill="fight", dropped=("sword",))


def test_the_texts_example_of_five_successes():
    plan = {"dominations": (CLOSE_IN,), "hits": (Hit(location=1), Hit(power=1))}
    assert Plan(**plan).cost == 5
    # A slash of 3 keeps 4 and 5 for the trunk (+1); a slash of 4 finds the lead leg.
    state = carried_out(duel(), (1, 4, 1, 5, 2, 1, 2), **plan).state
    assert state.pair(1, 2, STOCK).distance is Distance.SHORT
    assert find(state, 2).health == wounds("serious trunk", "serious lead_leg")
    with pytest.raises(IllegalAction, match=r"spend\.too_much"):
        carried_out(duel(), successes=4, **plan)


@pytest.mark.parametrize(
    ("state", "plan", "reason"),
    [
        (duel(), Plan(hits=(Hit(power=9, armour=-6),)), "negative"),
        (duel(), Plan(hits=(Hit(face=2),)), "no_such_face"),
        (duel(warrior(cast.STAFF)), Plan(hits=(Hit(face=0),)), "one_face"),
        (duel(), Plan((BACK_OFF, BACK_OFF)), "no_such_distance"),
        (duel(), Plan((BACK_OFF, CLOSE_IN)), "both_ways"),
        (duel(), Plan((Domination(Manoeuvre.POSITION),) * 2), "once_only"),
        (duel(), Plan((Domination(Manoeuvre.SPOOK),)), "no_mount"),
        (duel(), Plan((PICK_UP,)), "nothing_dropped"),
        (duel(), Plan((Domination(Manoeuvre.IMPOSE, "luck"),)), "impose_what"),
        (duel(), Plan((Domination(Manoeuvre.OTHER, " "),)), "say_what"),
        (disarmed(duel(), 2), Plan(disarms=(Disarm(),)), "nothing_to_take"),
        (changed(duel(), 1, health=wounds("critical rear_leg")), Plan((CLOSE_IN,)), "lame"),
    ],
)
def test_an_illogical_spend_is_refused_with_its_reason(state, plan, reason):
    with pytest.raises(IllegalAction, match=f"spend.{reason}"):
        play(rolled(state, 4, 0), actions.Spend(1, plan))


def test_only_the_winner_spends_and_only_the_gm_revises():
    state = play(rolled(duel(), 2, 1), actions.Spend(1, Plan())).state
    with pytest.raises(IllegalAction, match="nothing_won"):
        play(state, actions.Spend(2, Plan()))
    with pytest.raises(IllegalAction, match="already"):
        play(state, actions.Spend(1, Plan((CLOSE_IN,))))
    revision = actions.Spend(1, Plan((CLOSE_IN,)), revising=True)
    assert play(state, revision).state.claim(1).plan == revision.plan
    assert pool.lane(revision) is None


@pytest.mark.parametrize(
    ("disarm", "roll", "dropped", "broken"),
    [
        (Disarm(), 4, (), ()),
        (Disarm(), 5, ("sword",), ()),
        (Disarm(improvements=2), 3, ("sword",), ()),
        (Disarm(breaking=True), 6, (), ()),
        (Disarm(breaking=True, improvements=1), 6, (), ("sword",)),
    ],
)
def test_a_disarm_must_reach_grip_or_sturdiness(disarm, roll, dropped, broken):
    foe = find(carried_out(duel(), [roll], disarms=(disarm,)).state, 2)
    assert (foe.dropped, foe.broken) == (dropped, broken)
    lost = dropped or broken
    assert (foe.in_hand, foe.skill) == (("unarmed", "fight") if lost else ("sword", "sword"))


def test_tries_after_a_successful_disarm_are_not_rolled():
    outcome = carried_out(duel(), [1, 6], disarms=(Disarm(),) * 3)
    assert cast.headlines(outcome) == ["take.failed", "take.done", "tiring", "round"]


def test_a_weapon_picked_up_deals_the_same_rounds_blows():
    outcome = carried_out(disarmed(duel()), (1, 2), dominations=(PICK_UP,), hits=(Hit(face=1),))
    assert find(outcome.state, 2).health == wounds("serious lead_leg")
    assert (find(outcome.state, 1).in_hand, find(outcome.state, 1).skill) == ("sword", "sword")


def test_a_failed_check_loses_the_success_and_the_initiative_with_it():
    tried = Domination(Manoeuvre.PICK_UP, "sword", Trial("agility", 5))
    outcome = carried_out(
        disarmed(duel()), (4, 4, 1, 1, 2), dominations=(tried,), hits=(Hit(face=1),)
    )
    assert find(outcome.state, 2).health == wounds("light lead_leg")
    assert outcome.state.pairs == ()
    assert dominated(disarmed(duel()), tried, faces=(1, 5, 1)).pair(1, 2, STOCK).initiative == 1


def test_dominating_takes_the_initiative_and_winning_does_not():
    state = play(duel(), actions.OpenHostilities(2)).state

    def holder(state):
        return exchange.initiative(state, *state.fighters, STOCK)

    assert holder(dominated(state)) == 2
    assert holder(dominated(state, Domination(Manoeuvre.OTHER, "Kicks sand"))) == 1


def test_the_initiative_is_told_only_when_it_changes_hands():
    outcome = carried_out(duel(), dominations=(CLOSE_IN, CLOSE_IN))
    assert cast.headlines(outcome).count("initiative.taken") == 1


def test_position_spooking_and_tiring():
    moves = (Manoeuvre.POSITION, Manoeuvre.SPOOK, Manoeuvre.TIRE, Manoeuvre.TIRE)
    state = dominated(duel(second=warrior(mounted=True)), *map(Domination, moves))
    assert state.pair(1, 2, STOCK).advantage == 1
    assert (find(state, 2).mounted, find(state, 2).fatigue) == (False, 5)


@pytest.mark.parametrize("next_round", [(0, 0), (1, 0)])
def test_an_imposed_style_lasts_one_round(next_round):
    state = dominated(duel(), Domination(Manoeuvre.IMPOSE, "will"))
    assert exchange.characteristic_in_use(find(state, 2), STOCK) == "will"
    state = rolled(state, *next_round)
    if state.claims:
        state = play(play(state, actions.Spend(1, Plan())).state, actions.Resolve()).state
    assert exchange.characteristic_in_use(find(state, 2), STOCK) == "strength"


@pytest.mark.parametrize(
    ("state", "distance", "successes", "plan"),
    [
        (duel(), "medium", 3, Plan(hits=(Hit(power=2),))),
        (duel(), "long", 1, Plan((CLOSE_IN,))),
        (duel(), "grapple", 3, Plan((BACK_OFF,), hits=(Hit(power=1),))),
        (disarmed(duel()), "long", 1, Plan((PICK_UP,))),
        (disarmed(duel()), "medium", 2, Plan((PICK_UP,), hits=(Hit(),))),
    ],
)
def test_the_default_spend(state, distance, successes, plan):
    assert defaults.default_plan(find(state, 1), Distance(distance), successes, STOCK) == plan


def tied():
    return rolled(play(duel(), actions.OpenHostilities(1)).state, 3, 3)


def test_a_tie_changes_nothing_but_fatigue():
    assert tied().ties == (Tie(1, 2, 3),)
    state = play(tied(), actions.AllIn(1, 0)).state
    assert (state.round, state.phase) == (2, RoundPhase.DECLARE)
    assert state.fighters == changed(changed(duel(), 1, fatigue=1), 2, fatigue=1).fighters


def test_initiative_in_doubt_is_rolled_for_when_a_tie_needs_it():
    one, two = [4, 1, 1, 1, 1, 1], [4, 4, 1, 1, 1, 1]
    assert play(duel(), actions.RollAll(), two + two + one + two).state.ties == (Tie(2, 1, 2),)
    assert play(duel(), actions.RollAll(), two * 4).state.round == 2


@pytest.mark.parametrize("action", [actions.AllIn(2, 1), actions.AllIn(1, 4), actions.AllIn(1, -1)])
def test_only_the_holder_goes_all_in_and_for_no_more_than_was_rolled(action):
    with pytest.raises(IllegalAction):
        play(tied(), action)


def test_all_in_the_rival_declares_first_and_both_can_fall():
    state = play(tied(), actions.AllIn(1, 2)).state
    assert state.claims == (Claim(2, 1, 2), Claim(1, 2, 2, second=True))
    assert list(pool.choices(state, STOCK).waiting) == [2]
    with pytest.raises(IllegalAction, match="rival_first"):
        play(state, actions.Spend(1, Plan()))
    state = play(state, actions.Resolve(), (1, 6, 6) * 2).state
    assert [each.health for each in state.fighters] == [wounds("critical head")] * 2
    assert pool.choices(state, STOCK).default is None


def test_a_fighter_disarmed_in_the_same_round_still_strikes_with_their_weapon():
    state = play(tied(), actions.AllIn(1, 1)).state
    state = play(state, actions.Spend(2, Plan(disarms=(Disarm(),)))).state
    state = play(state, actions.Resolve(), (6, 1, 1, 2)).state
    assert find(state, 1).dropped == ("sword",)
    assert find(state, 2).health == wounds("serious lead_leg")


def test_all_in_needs_a_pair_who_target_each_other():
    state = play(cast.begun([warrior()], [warrior()] * 2), actions.OpenHostilities(2)).state
    assert rolled(state, 2, 2, 2).ties == (Tie(2, 1, 2),)
