from contextlib import suppress
from itertools import product

import pytest

from combat.rules.pool import STOCK, spending
from combat.rules.pool.chances.adviser import Goal, advise
from combat.rules.pool.chances.spends import spend_odds
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan
from combat.rules.pool.state import Claim
from combat.rules.pool.words import Zone
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from tests.odds.pool.cast import EDITED
from tests.odds.pool.test_spends import won
from tests.rules.pool.cast import (
    GREAT_AXE,
    GREATSWORD,
    HELMET,
    KNIFE,
    MAIL,
    PLATE,
    ROUND_SHIELD,
    changed,
    warrior,
    wounds,
)

KNIGHT = warrior(armour=[PLATE, MAIL], shield=ROUND_SHIELD)
SITUATIONS = {
    "no armour": (won(), STOCK),
    "layers and a shield": (won(second=KNIGHT), STOCK),
    "nearly out": (
        won(second=warrior(armour=[HELMET]), health=wounds("critical rear_leg", "light head")),
        STOCK,
    ),
    "both mounted": (won(warrior(mounted=True), warrior(GREATSWORD, mounted=True)), STOCK),
    "weapon on the ground": (
        changed(won(warrior(GREAT_AXE)), 1, in_hand="unarmed", dropped=("great_axe",)),
        STOCK,
    ),
    "nearly spent": (won(second=KNIGHT, fatigue=25), STOCK),
    "edited tables": (won(warrior(KNIFE), warrior(armour=[MAIL], shield=ROUND_SHIELD)), EDITED),
}


def advice_for(state, successes, tables=STOCK):
    return {each.goal: each for each in advise(find(state, 1), find(state, 2), successes, tables)}


def every_plan(state, successes, tables):
    """Every legal spend of up to this many successes, bar the dominations that touch no blow."""
    few = range(successes)
    parts = [Hit(*each) for each in product(few, few, few, few, (None, 0, 1), Zone)]
    parts += [Disarm(*each) for each in product((False, True), few)]
    parts += [Domination(Manoeuvre.TIRE), Domination(Manoeuvre.SPOOK)]
    parts += [Domination(Manoeuvre.PICK_UP, key) for key in find(state, 1).dropped]
    costed = sorted(((getattr(part, "cost", 1), part) for part in parts), key=lambda each: each[0])

    def mixes(left, start):
        yield ()
        for index in range(start, len(costed)):
            cost, part = costed[index]
            if cost > left:
                return
            yield from ((part, *rest) for rest in mixes(left - cost, index))

    for mix in mixes(successes, 0):
        kinds = Domination, Disarm, Hit
        plan = Plan(*(tuple(part for part in mix if isinstance(part, kind)) for kind in kinds))
        with suppress(IllegalAction):
            spending.require_legal(state, Claim(1, 2, successes), plan, tables)
            yield plan


def best_by_brute_force(state, successes, tables):
    fighter, foe = find(state, 1), find(state, 2)
    odds = [spend_odds(fighter, foe, plan, tables) for plan in every_plan(state, successes, tables)]
    best = {goal: max(getattr(each, goal) for each in odds) for goal in Goal}
    return {goal: chance for goal, chance in best.items() if chance}


@pytest.mark.parametrize(("state", "tables"), SITUATIONS.values(), ids=SITUATIONS)
def test_no_legal_spend_beats_the_advice(state, tables):
    advice = advice_for(state, 3, tables)
    found = {goal: getattr(each.odds, goal) for goal, each in advice.items()}
    assert found == pytest.approx(best_by_brute_force(state, 3, tables))


@pytest.mark.parametrize(("state", "tables"), SITUATIONS.values(), ids=SITUATIONS)
def test_advice_is_legal_and_never_worse_for_more_successes(state, tables):
    last = dict.fromkeys(Goal, 0.0)
    for successes in (1, 2, 6, 7, 100):
        for goal, advice in advice_for(state, successes, tables).items():
            spending.require_legal(state, Claim(1, 2, successes), advice.plan, tables)
            assert getattr(advice.odds, goal) >= last[goal] - 1e-9
            last[goal] = getattr(advice.odds, goal)
    assert last == pytest.approx(dict.fromkeys(Goal, 1.0))


def test_a_sword_is_taken_for_certain_with_five_successes_and_no_more_are_spent():
    advice = advice_for(won(), 6)[Goal.DISARM]
    assert (advice.plan, advice.odds.disarm) == (Plan(disarms=(Disarm(improvements=4),)), 1)


def test_there_is_no_advice_on_disarming_bare_hands():
    assert list(advice_for(won(in_hand="unarmed"), 4)) == [Goal.OUT]
