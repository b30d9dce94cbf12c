"""The order of a round, and what becomes of it when its fighters change."""

from random import Random

import pytest
from msgspec.structs import replace

from combat.rules import pool
from combat.rules.dice import Dice
from combat.rules.pool import STOCK, actions, exchange
from combat.rules.pool.plans import Disarm, Plan
from combat.rules.pool.state import Readiness, RoundPhase
from combat.rules.seam import Entrant, Status, find
from combat.rules.steps import IllegalAction
from tests.rules.pool import cast
from tests.rules.pool.cast import begun, changed, duel, play, rolled, settled, warrior


def ready(fighter, target, readiness=Readiness.READY):
    return actions.Declare(fighter, target, "strength", "sword", "sword", readiness)


def targets(state):
    return [fighter.target for fighter in state.fighters]


def joined(state, side):
    newcomer = pool.enter(Entrant(9, "Late", side, warrior(), pool.Health()), STOCK)
    return settled(replace(state, fighters=(*state.fighters, newcomer)))


def half_rolled():
    state = play(duel(), actions.CallForRolls()).state
    return play(state, actions.RollPool(1), [6] * 6).state


def test_sides_pair_off_and_the_spare_fighters_spread_out():
    assert targets(begun([warrior()] * 2, [warrior()] * 4)) == [3, 4, 1, 2, 1, 2]


def test_nobody_rolls_until_all_have_declared_and_nobody_declares_after():
    state = play(duel(), ready(1, 2)).state
    assert list(pool.choices(state, STOCK).waiting) == [2]
    with pytest.raises(IllegalAction, match=r"phase\.declare"):
        play(state, actions.RollPool(1))
    state = play(state, ready(2, 1)).state
    assert list(pool.choices(state, STOCK).waiting) == [1, 2]
    with pytest.raises(IllegalAction, match=r"phase\.roll"):
        play(state, ready(2, 1))


def test_nobody_rolls_twice():
    with pytest.raises(IllegalAction, match="not_due"):
        play(half_rolled(), actions.RollPool(1))


def test_a_fighter_can_ask_to_be_rolled_for_once_everyone_is_ready():
    state = play(duel(), ready(1, 2, Readiness.ROLLING)).state
    state = play(state, ready(2, 1), [6] * 6).state
    assert list(pool.choices(state, STOCK).waiting) == [2]


def test_four_against_four_takes_two_default_steps():
    state, dice = begun([warrior()] * 4, [warrior()] * 4), Dice.random(Random(1))
    for step in (actions.RollAll(), actions.Resolve()):
        assert pool.choices(state, STOCK).default == step
        state = pool.apply(state, step, STOCK, dice).state
    assert state.round == 2


def test_a_fighter_who_falls_still_delivers_what_they_won():
    state = changed(begun([warrior()], [warrior()] * 2), 1, target=2)
    state = replace(state, fighters=state.fighters[::-1])
    state = play(rolled(state, 1, 0, 5), actions.Resolve(), (1, 6, 6, 1, 1, 2)).state
    assert find(state, 1).health == cast.wounds("mortal head")
    assert find(state, 2).health == cast.wounds("serious lead_leg")


def test_someone_who_holds_back_unengaged_neither_rolls_nor_tires():
    state = play(begun([warrior()], [warrior()] * 2), ready(3, None)).state
    state = rolled(state, 0, 0)
    assert [fighter.fatigue for fighter in state.fighters] == [1, 1, 0]
    assert targets(state) == [2, 1, None]


def test_a_stand_off_lasts_one_round():
    state = play(play(duel(), ready(1, None)).state, ready(2, None)).state
    assert (state.round, targets(state)) == (2, [2, 1])


def test_at_ten_times_endurance_a_fighter_is_spent():
    outcome = play(changed(duel(), 1, fatigue=29), actions.RollAll(), [1] * 8)
    assert cast.headlines(outcome)[-1] == "spent_out"
    assert (outcome.state.round, pool.choices(outcome.state, STOCK).default) == (1, None)
    assert joined(outcome.state, side=1).round == 2


def test_a_joiner_fights_at_once_if_no_dice_are_down_and_otherwise_next_round():
    assert targets(joined(duel(), side=2)) == [2, 1, 1]
    state = joined(half_rolled(), side=2)
    assert list(pool.choices(state, STOCK).waiting) == [2]
    assert targets(play(state, actions.RollAll(), [6] * 18).state) == [2, 1, 1]


@pytest.mark.parametrize("leaver", [1, 2])
@pytest.mark.parametrize("state", [half_rolled(), rolled(duel(), 3, 0)])
def test_a_round_ends_when_half_of_its_only_pair_flees(state, leaver):
    state = settled(changed(state, leaver, status=Status.FLED))
    assert (state.phase, state.claims, targets(state)) == (RoundPhase.OVER, (), [None, None])


def test_a_plan_that_can_no_longer_be_carried_out_is_asked_for_again():
    state = play(rolled(duel(), 3, 0), actions.Spend(1, Plan(disarms=(Disarm(),)))).state
    unarmed = pool.refit(find(state, 2), pool.Sheet(), STOCK)
    state = settled(replace(state, fighters=(find(state, 1), unarmed)))
    assert list(pool.choices(state, STOCK).waiting) == [1]


def test_a_skill_taken_out_of_the_tables_gives_way_to_fight():
    tables = replace(STOCK, skills=STOCK.skills[:1])
    assert exchange.skill_in_use(find(settled(duel(), tables), 1), tables) == "fight"


@pytest.mark.parametrize(
    "state",
    [
        changed(duel(), 1, target=7),
        changed(duel(), 1, in_hand="axe"),
        changed(duel(), 1, dropped=("axe",)),
        replace(duel(), phase=RoundPhase.SPEND),
        replace(half_rolled(), phase=RoundPhase.DECLARE),
        replace(duel(), claims=rolled(duel(), 3, 0).claims),
    ],
)
def test_a_state_that_play_could_not_reach_is_not_valid(state):
    assert not pool.is_valid(state, STOCK)
