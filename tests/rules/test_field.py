"""The field's geometry and moves. Expected values are worked out by hand, mostly from 3-4-5."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from combat.rules import moving, pool, three_d6
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import (
    Field,
    Place,
    Point,
    Shape,
    Token,
    cover_against,
    elevation,
    metres_between,
    out_of_reach,
    position,
    within,
)
from combat.rules.moving import Move, Pursuit
from combat.rules.placing import LayOut, Put, RemoveField, Rescale, SetPlace
from combat.rules.playing import Played, lane
from combat.rules.scene import Reveal, Role, Scene
from combat.rules.seam import Entrant
from combat.rules.staging import Begin, Join
from combat.rules.steps import IllegalAction

CRATES = Place("Crates", Point(0, 0), 4, 2, cover=Cover.GOOD)
RIDGE = Place("Ridge", Point(0, 0), 10, 10, Shape.CIRCLE, Cover.PARTIAL, high=True)
in_both = pytest.mark.parametrize("rules", [three_d6, pool])


def field(*spots, places=()):
    return Field(10, places, tuple(Token(n, Point(*spot)) for n, spot in enumerate(spots, 1)))


def play(scene, rules, *actions):
    played = Played(scene)
    for action in actions:
        played = played.then(action, rules, Dice(lambda: 3))
    return played


def joining(rules, id, side, reveal=Reveal.NAME):
    entrant = Entrant(id, f"F{id}", side, rules.Sheet(), rules.Health())
    return Join(((Role(id, f"c{id}", reveal=reveal), entrant),))


def fight(rules, *spots, places=()):
    """Odd ids against even ids. In 3d6 it is the turn of the first."""
    joins = [joining(rules, n, (n + 1) % 2) for n in range(1, len(spots) + 1)]
    scene = play(Scene(("A", "B"), rules.STOCK, rules.State()), rules, *joins, Begin()).scene
    return replace(scene, state=replace(scene.state, field=field(*spots, places=places)))


def refusal(scene, rules, *actions):
    with pytest.raises(IllegalAction) as caught:
        play(scene, rules, *actions)
    return caught.value.reason.key


def test_distance_is_the_straight_line_to_a_tenth_of_a_metre():
    plan = field((0, 0), (3, 4), (1, 1), (3.04, 0), (3.06, 0))
    assert [metres_between(plan, 1, n) for n in (2, 3, 9)] == [5, 1.4, None]
    assert [out_of_reach(plan, 1, n) for n in (4, 5, 9)] == [False, True, False]
    assert metres_between(None, 1, 2) is None
    assert within(plan, Point(0, 0), 3) == [1, 3, 4]


def test_cover_is_the_best_of_the_places_that_the_shooter_is_outside():
    plan = field((2, 1), (20, 0), (3, 4), (-2, -1), (4, 4), places=(RIDGE, CRATES))
    assert cover_against(plan, 1, 2) is Cover.GOOD
    assert cover_against(plan, 1, 3) is Cover.GOOD
    assert cover_against(plan, 1, 4) is Cover.NONE
    assert cover_against(plan, 3, 2) is Cover.PARTIAL
    assert cover_against(plan, 3, 1) is Cover.NONE
    assert cover_against(plan, 5, 2) is Cover.NONE
    assert [elevation(plan, *pair) for pair in ((3, 2), (2, 3), (1, 3), (2, 5))] == [1, -1, 0, 0]


@in_both
def test_a_rounds_move_is_measured_from_where_it_began(rules):
    scene = fight(rules, (0, 0), (50, 0))
    played = play(scene, rules, Move(1, Point(3, 4)), Move(1, Point(-6, 0)))
    assert [(e.headline.key, e.headline.args["metres"]) for e in played.events] == [
        ("walks", 5),
        ("walks", 6),
    ]
    assert refusal(played.scene, rules, Move(1, Point(-12.1, 0))) == "move.too_far"
    assert lane(Move(1, Point(0, 0)), rules) == lane(Put(1, None), rules) == 1


def test_in_3d6_a_walk_leaves_the_turn_and_a_run_spends_it():
    scene = fight(three_d6, (0, 0), (50, 0))
    assert refusal(scene, three_d6, Move(2, Point(49, 0))) == "turn.not_theirs"
    assert play(scene, three_d6, Move(1, Point(6, 0))).scene.state.current.id == 1
    ran = play(scene, three_d6, Move(1, Point(6.1, 0)))
    assert ran.scene.state.current.id == 2
    assert [event.headline.key for event in ran.events] == ["runs"]


def test_in_megazoria_the_engaged_stay_and_a_rider_goes_twice_as_far():
    assert refusal(fight(pool, (0, 0), (3, 0)), pool, Move(1, Point(-1, 0))) == "move.engaged"
    walker = fight(pool, (0, 0), (4, 0)).state.fighters[0]
    assert pool.speed(walker, pool.STOCK) == 6
    assert pool.speed(replace(walker, mounted=True), pool.STOCK) == 12


@pytest.mark.parametrize(
    ("gap", "ends", "ran"),
    [(3, 0, False), (5, 3, False), (9, 6, False), (10, 8, True), (40, 12, True)],
)
def test_an_attacker_walks_if_that_reaches_and_otherwise_runs(gap, ends, ran):
    state = moving.approach(fight(three_d6, (0, 0), (gap, 0)).state, Pursuit(1, 2, 6)).state
    assert position(state.field, 1) == Point(ends, 0)
    assert moving.has_run(state, 1, 6) is ran


def test_two_who_close_on_each_other_meet_between_them_and_others_follow():
    state = fight(pool, (0, 0), (14, 0), (14, 0), (-30, 0)).state
    pursuits = [Pursuit(3, 2, 6), Pursuit(1, 2, 12), Pursuit(2, 1, 6), Pursuit(4, 1, 6)]
    # They have 12 m to cover, two parts to one. The third is then 4 m from the second.
    after = moving.approach_together(state, pursuits).state.field
    assert [position(after, n).x for n in (1, 2, 3, 4)] == [8, 10, 12, -18]


def test_a_chosen_move_stands_and_the_foe_follows_it():
    state = play(fight(pool, (0, 0), (8, 0)), pool, Move(1, Point(-6, 0))).scene.state
    after = moving.approach_together(state, [Pursuit(1, 2, 6), Pursuit(2, 1, 6)]).state.field
    assert [position(after, n).x for n in (1, 2)] == [-6, -4]


def test_a_walk_of_the_whole_speed_is_never_taken_for_a_run():
    chance, state = Random(4), fight(pool, (0, 0), (1, 1)).state
    for _ in range(300):
        speed, here = chance.randint(1, 24) / 2, Point(round(chance.uniform(-99, 99), 2), 0.37)
        there = here.towards(Point(chance.uniform(-99, 99), 50), speed + chance.uniform(0, 2.9))
        plan = Field(tokens=(Token(1, here), Token(2, there)))
        after = moving.approach(replace(state, field=plan), Pursuit(1, 2, speed)).state
        assert not moving.has_run(after, 1, speed)
        assert not out_of_reach(after.field, 1, 2)


def test_an_archer_takes_cover_keeps_it_or_backs_away():
    def spot(archer, foe, places=(CRATES,)):
        return moving.skirmish_spot(fight(pool, archer, foe, places=places).state, 1, [2], 6)

    assert spot((-5, 0), (30, 0)) == Point(0, 0)
    assert spot((1, 0), (8, 0)) is None
    assert spot((-20, 0), (30, 0)) is None
    assert spot((0, 0), (9, 0), ()) == Point(-6, 0)


@in_both
def test_the_sides_line_up_and_a_lurker_leaves_no_gap(rules):
    def lined_up(*joins):
        empty = Scene(("A", "B"), rules.STOCK, rules.State())
        plan = play(empty, rules, joins[0], LayOut(16), *joins[1:]).scene.state.field
        assert msgspec.json.decode(msgspec.json.encode(plan), type=Field) == plan
        return {token.fighter: (token.at.x, token.at.y) for token in plan.tokens}

    seen = [joining(rules, 1, 0), joining(rules, 3, 1), joining(rules, 4, 1)]
    assert lined_up(*seen) == {1: (-8, 0), 3: (8, 0), 4: (8, 2)}
    lurker = joining(rules, 2, 1, Reveal.HIDDEN)
    assert lined_up(seen[0], lurker, *seen[1:]) == lined_up(*seen) | {2: (13, 0)}


def test_rescaling_keeps_everyone_on_their_spot():
    scene = fight(pool, (2, 1), (-10, 0), places=(CRATES,))
    plan = play(scene, pool, Rescale(4, 10)).scene.state.field
    assert (position(plan, 1), plan.places[0].width, plan.apart) == (Point(5, 2.5), 10, 25)
    assert refusal(scene, pool, Rescale(1, 501)) == "field.out_of_bounds"


def test_players_are_told_only_of_the_places_that_they_could_see():
    scene, pit = fight(pool, (0, 0), (9, 0)), replace(CRATES, name="Pit", secret=True)
    steps = [
        SetPlace(pit),
        SetPlace(CRATES, "Pit"),
        SetPlace(pit, "Crates"),
        SetPlace(None, "Pit"),
    ]
    assert [
        (e.headline.key, e.headline.args["name"]) for e in play(scene, pool, *steps).events
    ] == [
        ("place.set.secret", "Pit"),
        ("place.set", "Crates"),
        ("place.removed", "Crates"),
        ("place.removed.secret", "Pit"),
    ]
    assert refusal(scene, pool, steps[0], SetPlace(replace(pit, name="PIT"))) == "place.in_use"


@pytest.mark.parametrize(
    "change", [Put(2, Point(2, 0)), Put(2, None), LayOut(2), Rescale(30, 1), RemoveField()]
)
def test_fighters_whom_the_gm_brings_within_reach_fight_in_that_round(change):
    apart = play(fight(pool, (0, 0), (1, 0)), pool, Put(2, Point(60, 0))).scene
    assert all(each.idle for each in pool.preview(apart.state, pool.STOCK).fighters)

    rolled = play(apart, pool, change, pool.actions.RollAll())

    assert [each.headline.key for each in rolled.events].count("rolled") == 2
