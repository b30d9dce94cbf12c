"""Whatever is done in whatever order, a fight stays playable and can be stored."""

from contextlib import suppress
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from combat.rules import conditions, pool
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Field, Place, Point, Token
from combat.rules.pool import STOCK, Health, State, actions, stock
from combat.rules.seam import Entrant, Outcome, Status, find, standing_sides, with_fighters
from combat.rules.steps import Event, IllegalAction
from combat.rules.tactics import BreakingPoint, Tactic
from tests.rules.pool import cast
from tests.rules.pool.chaos import any_action
from tests.soaking import length

levels = st.integers(1, 6) | st.just(30)
sheets = st.builds(
    lambda weapons, **rest: cast.warrior(*weapons, **rest),
    st.lists(st.sampled_from(stock.WEAPONS), min_size=1, max_size=2, unique=True),
    armour=st.lists(st.sampled_from(stock.ARMOURS), max_size=3),
    shield=st.none() | st.sampled_from(stock.SHIELDS),
    mounted=st.booleans(),
    strength=levels,
    endurance=st.integers(1, 8),
    fight=levels,
    sword=st.integers(0, 5),
)
sides = st.lists(st.lists(sheets, min_size=1, max_size=3), min_size=2, max_size=3)
arms = st.sampled_from(
    [*stock.MISSILE_WEAPONS, cast.SWORD, replace(cast.BITE, condition="burning")]
)
beasts = st.builds(
    lambda body, weapons, **rest: cast.creature(body, *weapons, **rest),
    st.sampled_from(["human", "serpent", "winged", "four_legged"]),
    st.lists(arms, min_size=1, max_size=2, unique=True),
    hide=st.integers(0, 2),
    size=st.integers(-1, 4),
    attacks=st.integers(1, 3),
)
wild = st.builds(
    replace,
    sheets | beasts,
    tactic=st.sampled_from(Tactic),
    breaking_point=st.sampled_from(BreakingPoint),
)
wild_sides = st.lists(st.lists(wild, min_size=1, max_size=3), min_size=2, max_size=3)
seeds = st.integers(0, 2**32)


def maybe_on_a_field(state, rng):
    def spot():
        return Point(rng.randint(-9, 9), rng.randint(-9, 9))

    places = [Place("Rocks", spot(), 6, 6, cover=cover, high=True) for cover in list(Cover)[2::2]]
    tokens = [Token(each.id, spot()) for each in state.fighters if rng.random() < 0.9]
    field = Field(places=tuple(places), tokens=tuple(tokens))
    return cast.settled(replace(state, field=rng.choice([None, field])))


def gm_steps_in(state, rng):
    fighter = rng.choice(state.fighters)
    newcomer = Entrant(100 + rng.getrandbits(24), "Late", fighter.side, fighter.sheet, Health())
    edited = [
        pool.correct(fighter, Health(), STOCK).state,
        replace(fighter, status=rng.choice(list(Status))),
        replace(fighter, side=rng.randint(1, 3)),
        pool.refit(fighter, cast.warrior(cast.STAFF), STOCK),
        conditions.put_on(fighter, rng.choice(STOCK.conditions)).state,
        replace(fighter, cover=rng.choice(list(Cover)), conditions=()),
        replace(fighter, ambushing=True, unseen=rng.random() < 0.5),
        replace(fighter, surprised=True),
    ]
    casts = [
        *(with_fighters(state, each).fighters for each in edited),
        (*state.fighters, pool.enter(newcomer, STOCK)),
        tuple(each for each in state.fighters if each is not fighter) or state.fighters,
    ]
    return pool.settle(replace(state, fighters=rng.choice(casts)), STOCK, Dice.random(rng))


def round_trip(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


@settings(max_examples=length(14, 70))
@given(wild_sides, seeds)
def test_any_run_of_actions_leaves_a_valid_state_that_survives_storage(sides, seed):
    rng = Random(seed)
    state = maybe_on_a_field(cast.begun(*sides), rng)
    for _ in range(60):
        outcome = Outcome(state)
        if rng.random() < 0.1:
            outcome = gm_steps_in(state, rng)
        else:
            action = any_action(state, STOCK, rng)
            assert round_trip(action, actions.Action) == action
            with suppress(IllegalAction):
                outcome = pool.apply(state, action, STOCK, Dice.random(rng))
        state = outcome.state
        assert pool.is_valid(state, STOCK)
        assert hash(round_trip(state, State)) == hash(state)
        assert round_trip(outcome.events, tuple[Event, ...]) == outcome.events
        choices = pool.choices(state, STOCK)
        assert choices.default or len(standing_sides(pool, state, STOCK)) < 2
        for default in filter(None, [choices.default, *choices.waiting.values()]):
            pool.apply(state, default, STOCK, Dice.random(Random(0)))


@settings(max_examples=length(8, 40))
@given(wild_sides, seeds)
def test_no_spend_exceeds_its_margin(sides, seed):
    state, rng = cast.begun(*sides), Random(seed)
    for _ in range(80):
        with suppress(IllegalAction):
            state = pool.apply(state, any_action(state, STOCK, rng), STOCK, Dice.random(rng)).state
        for claim in state.claims:
            fighter, foe = find(state, claim.fighter), find(state, claim.target)
            own = fighter.against(foe.id)
            other = fighter.loosed.evaded if fighter.loosed else foe.against(fighter.id)
            budget = own if own == other else own - other
            assert (claim.plan.cost if claim.plan else 0) <= claim.successes <= budget


@settings(max_examples=length(6, 30))
@given(sides, seeds)
def test_a_fight_left_to_its_defaults_ends_before_anyone_could_outlast_their_fatigue(sides, seed):
    state, dice = cast.begun(*sides), Dice.random(Random(seed))
    while action := pool.choices(state, STOCK).default:
        state = pool.apply(state, action, STOCK, dice).state
        assert state.round <= 80
    assert len(standing_sides(pool, state, STOCK)) < 2
