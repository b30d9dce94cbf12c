"""Whatever is done in whatever order, a fight stays playable and can be stored."""

from contextlib import suppress
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from combat.rules import conditions, three_d6
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Field, Point, Token
from combat.rules.seam import Outcome, Status, find, with_fighters
from combat.rules.steps import Event, IllegalAction
from combat.rules.tactics import BreakingPoint, Tactic
from combat.rules.three_d6 import Health, Sheet, State, actions
from tests.rules.three_d6 import cast
from tests.rules.three_d6.chaos import WEAPONS, any_action
from tests.soaking import length

scores = st.integers(0, 20) | st.just(200)
sheets = st.builds(
    lambda weapons, **scores: cast.armed(*weapons, **scores),
    st.lists(st.sampled_from(WEAPONS), min_size=1, max_size=2, unique=True),
    physique=scores,
    strength=scores,
    agility=scores,
    intuition=scores,
    life=st.integers(1, 30),
    stun=st.integers(1, 30),
    armour=st.builds(cast.armour, st.integers(0, 6), st.integers(0, 6)),
    tactic=st.sampled_from(Tactic),
    breaking_point=st.sampled_from(BreakingPoint),
)
sides = st.lists(st.lists(sheets, min_size=1, max_size=3), min_size=2, max_size=3)
tables = st.builds(
    cast.with_options,
    round_down=st.booleans(),
    encumbrance_in_combat=st.booleans(),
    count_ammunition=st.booleans(),
)


def gm_steps_in(state, tables, rng):
    fighter = rng.choice(state.fighters)
    healed = three_d6.correct(fighter, Health(), tables).state
    judged = replace(fighter, status=rng.choice(list(Status)))
    refitted = three_d6.refit(fighter, Sheet(life=3), tables)
    afflicted = conditions.put_on(fighter, rng.choice(tables.conditions)).state
    sheltered = replace(fighter, cover=rng.choice(list(Cover)))
    ambusher = replace(fighter, ambushing=True)
    edits = [healed, judged, refitted, afflicted, sheltered, ambusher]
    state = with_fighters(state, rng.choice(edits))
    if rng.random() < 0.4:
        spots = [Token(each.id, Point(rng.randint(0, 20), 0)) for each in state.fighters]
        state = replace(state, field=Field(tokens=tuple(spots)))
    return three_d6.settle(replace(state, round=state.round or 1), tables, Dice.random(rng))


def round_trip(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


@settings(max_examples=length(12, 60))
@given(sides, tables, st.integers(0, 2**32))
def test_any_run_of_actions_leaves_a_valid_state_that_survives_storage(sides, tables, seed):
    state, rng = cast.prepared(*sides), Random(seed)
    for _ in range(40):
        outcome = Outcome(state)
        if rng.random() < 0.15:
            outcome = gm_steps_in(state, tables, rng)
        else:
            action = any_action(state, rng)
            assert round_trip(action, actions.Action) == action
            with suppress(IllegalAction):
                outcome = three_d6.apply(state, action, tables, Dice.random(rng))
            for before in () if isinstance(action, three_d6.Attempt) else state.fighters:
                after = find(outcome.state, before.id)
                assert 0 <= after.life <= before.life
                assert 0 <= after.stun <= before.stun
        assert outcome.state.round - state.round in (0, 1)
        state = outcome.state
        assert three_d6.is_valid(state, tables)
        assert round_trip(state, State) == state
        assert round_trip(outcome.events, tuple[Event, ...]) == outcome.events


@settings(max_examples=length(8, 40))
@given(sides, tables, st.integers(0, 2**32))
def test_the_default_is_legal_once_any_crew_is_confirmed(sides, tables, seed):
    state, dice = cast.begun(*sides), Dice.random(rng := Random(seed))
    for _ in range(30):
        action = three_d6.choices(state, tables).default
        if action is None:
            assert len({fighter.side for fighter in state.fighters if fighter.standing}) <= 1
            break
        if isinstance(action, actions.Attack):
            assert find(state, action.target).standing
            assert find(state, action.target).side != state.current.side
            action = replace(action, crewed=True)
        state = three_d6.apply(state, action, tables, dice).state
        if rng.random() < 0.3:
            state = gm_steps_in(state, tables, rng).state
