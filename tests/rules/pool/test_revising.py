"""Mended rolls, lurkers who strike once dice are down, and ties between real dice."""

import pytest

from combat.rules import pool
from combat.rules.dice import Dice
from combat.rules.pool import STOCK, actions
from combat.rules.pool.plans import Hit, Plan
from combat.rules.pool.state import Claim, RoundPhase, Tie
from combat.rules.pool.words import Distance
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from tests.rules.pool.cast import begun, changed, duel, headlines, play, rolled, settled, warrior

BLOW = Plan(hits=(Hit(power=1),))


def mended(state, fighter, successes):
    typed = {f"pool-{fighter}-successes": str(successes)}
    return play(state, actions.MendRoll(fighter), typed=typed).state


@pytest.mark.parametrize(
    ("successes", "claim"),
    [(5, Claim(1, 3, 4, plan=BLOW)), (2, Claim(1, 3, 1)), (0, Claim(3, 1, 1))],
)
def test_a_mended_roll_keeps_other_rolls_and_the_spends_that_are_still_legal(successes, claim):
    state = rolled(begun([warrior()] * 2, [warrior()] * 2), 3, 4, 1, 1)
    for fighter in 1, 2:
        state = play(state, actions.Spend(fighter, BLOW)).state
    assert set(mended(state, 1, successes).claims) == {claim, Claim(2, 4, 3, plan=BLOW)}


def test_an_all_in_stays_for_as_long_as_the_tie_does():
    state = rolled(play(duel(), actions.OpenHostilities(1)).state, 2, 2)
    state = play(state, actions.AllIn(1, 2)).state
    assert mended(state, 1, 2).claims == state.claims
    assert mended(state, 1, 3).claims == (Claim(1, 2, 1),)


def test_a_roll_can_be_mended_before_the_others_are_in_but_not_before_it_is_made():
    state = play(duel(), actions.CallForRolls()).state
    state = play(state, actions.RollPool(1), [1] * 6).state
    state = play(state, actions.MendRoll(1), [6, 5, 4, 3, 2, 1]).state
    assert (state.phase, find(state, 1).against(2)) == (RoundPhase.ROLL, 3)
    with pytest.raises(IllegalAction, match=r"mend\.no_roll"):
        mended(state, 2, 1)


def test_a_lurker_who_strikes_late_is_read_against_the_dice_that_are_down():
    state = settled(changed(begun([warrior()], [warrior()] * 2), 3, lurking=True))
    state = play(state, actions.RollAll(), [6, 4, 1, 1, 1, 1] + [6] + [1] * 5).state
    state = changed(state, 3, lurking=False, unseen=True)
    struck = pool.strike(state, 3, STOCK, Dice.scripted([6, 6, 6, 6, 6, 1]))
    assert struck.state.claims == (Claim(1, 2, 1), Claim(3, 1, 3))
    assert pool.is_valid(struck.state, STOCK)


def test_a_tie_between_real_dice_waits_for_the_initiative_to_be_rolled():
    state = rolled(duel(), 2, 2)
    assert (state.doubts, state.ties) == ((Tie(1, 2, 2),), ())
    typed = {"initiative-1-successes": "1", "initiative-2-successes": "3"}
    state = play(state, actions.RollInitiative(2, 1), typed=typed).state
    assert (state.doubts, state.ties) == ((), (Tie(2, 1, 2),))
    with pytest.raises(IllegalAction, match="not_in_doubt"):
        play(state, actions.RollInitiative(1, 2))


def test_resolving_or_giving_the_initiative_settles_a_doubt():
    state = rolled(duel(), 2, 2)
    resolved = play(state, actions.Resolve(), [6] * 6 + [1] * 6)
    assert headlines(resolved) == ["initiative.won", "all_in.declined", "tiring", "round"]
    given = play(state, actions.SetPair(1, 2, Distance.MEDIUM, initiative=2)).state
    assert given.ties == (Tie(2, 1, 2),)
