"""Steps, cues and a surprise that is set while preparing."""

import pytest
from msgspec.structs import replace

from combat.rules import pool, staging, three_d6
from combat.rules.conditions import health_for_sheet
from combat.rules.dice import Dice
from combat.rules.playing import Auto, Played, Span
from combat.rules.scene import Cue, Reveal
from combat.rules.seam import Entrant, Status, start
from combat.rules.staging import Begin, SetCue, SetStep, SetSurprise
from combat.rules.three_d6.chances import odds_in
from tests.rules.test_staging import SHEETS, Stage


@pytest.fixture(params=[pool, three_d6], ids=["megazoria", "3d6"])
def stage(request):
    """Ana, a bandit (2) and a lurker (3), before the fight."""
    stage = Stage(request.param)
    stage.join("Bandit", 1)
    stage.join("Bandit", 2, hidden=True)
    return stage


def duel(rules, step):
    stage = Stage(rules)
    stage.join("Bandit", 1)
    stage.play(SetStep(2, step))
    stage.play(Begin())
    return stage


def steps_of(stage, action):
    played = Played(stage.scene).then(action, stage.rules, stage.dice)
    return played, [step for event in played.events for step in event.steps]


@pytest.mark.parametrize(("step", "key"), [(2, "pool.tougher"), (-3, "pool.weaker")])
def test_in_megazoria_a_step_is_a_die(step, key):
    played, steps = steps_of(duel(pool, step), pool.RollAll())
    ana, bandit = (e.headline.rolls[0] for e in played.events if e.headline.key == "rolled")
    assert len(bandit.faces) == len(ana.faces) + step
    told = [(each.args, each.reveals) for each in steps if each.key == key]
    assert told == [({"change": step, "dice": len(bandit.faces)}, (2,))]


def test_in_3d6_a_step_is_1_to_attack_and_melee_defence():
    stage = duel(three_d6, 2)
    # The two are alike and roll the same, so the margin is the step.
    played, steps = steps_of(stage, Auto(Span.ROUND))
    assert [each.args["margin"] for each in steps if each.key.startswith("margin.")] == [-2, 2]
    assert [each.args["modifier"] for each in steps if each.key == "total.tougher"] == [2, 2]
    attack = three_d6.Attack(2, 1, stage[2].in_hand, stage[2].weapon.kinds[0])
    # Two rolls of 3d6 tie in 4,332 ways of 46,656, and the first is 1 short in 4,221.
    hits = (46_656 - 4332) // 2 + 4332 + 4221
    assert odds_in(stage.scene.state, attack, three_d6.STOCK).hits == hits
    assert played.scene.state.round == 2


@pytest.mark.parametrize(
    ("life", "stun", "step", "tracks"),
    [(10, 20, 3, (13, 26)), (15, 25, 1, (17, 28)), (15, 25, -1, (14, 23)), (1, 1, -3, (1, 1))],
)
def test_in_3d6_a_step_is_a_tenth_of_life_and_stun(life, stun, step, tracks):
    fighter = three_d6.Fighter(1, "Ogre", 0, three_d6.Sheet(life=life, stun=stun), step=step)
    assert (fighter.life, fighter.stun) == tracks


@pytest.mark.parametrize(
    ("step", "lost", "kept"), [(3, 4, 4), (3, 12, 9), (3, 13, 10), (-3, 7, 10)]
)
def test_the_sheet_is_dying_only_if_the_fighter_was(step, lost, kept):
    fighter = three_d6.Fighter(1, "Ogre", 0, three_d6.Sheet(), three_d6.Health(lost), step=step)
    assert health_for_sheet(fighter) == three_d6.Health(kept)


def test_a_step_never_fells_someone_who_comes_in_wounded():
    stage = Stage(three_d6)
    stage.play(SetStep(1, -3))
    hurt = Entrant(1, "Ana", 0, SHEETS[three_d6], three_d6.Health(life_lost=8))
    stage.play(staging.TakeIn(three_d6.STOCK, (hurt,)))
    assert (stage[1].step, stage[1].life) == (-1, 1)
    assert stage.refusal(SetStep(1, -2)) == "step.too_hurt"


def test_a_step_is_set_while_preparing_and_leaves_the_sheet_alone(stage):
    assert stage.refusal(SetStep(2, 4)) == "step.range"
    assert stage.play(SetStep(2, -3)) == ["step.weaker"]
    stage.play(SetCue(3, Cue(2)))
    entrants = [Entrant(id, "B", 1, stage[id].sheet, stage.rules.Health()) for id in (2, 3)]
    stage.play(staging.TakeIn(stage.scene.tables, tuple(entrants)))
    assert (stage[2].step, stage[2].sheet, stage[3].cue) == (-3, SHEETS[stage.rules], Cue(2))
    stage.play(Begin())
    assert stage.refusal(SetStep(2, 0)) == "begin.twice"


@pytest.mark.parametrize("round", [1, 3])
@pytest.mark.parametrize("strikes", [False, True])
def test_a_lurker_comes_in_as_their_round_begins(stage, round, strikes):
    stage.play(SetCue(3, Cue(round, strikes)))
    for action in [Begin()] + [Auto(Span.ROUND)] * (round - 1):
        assert stage[3].lurking
        stage.play(action)
    assert stage.scene.state.round == round
    assert (stage[3].lurking, stage[3].ambushing) == (False, strikes)
    assert stage.scene.role(3).reveal is (Reveal.HIDDEN if strikes else Reveal.NAME)
    # Once they have struck they are seen, as the forecast assumes.
    stage.play(Auto(Span.ROUND))
    assert (stage.scene.role(3).reveal, stage[3].unseen, stage[3].cue) == (Reveal.NAME, False, None)


def test_in_3d6_a_quick_arrival_acts_in_their_round():
    entrants = [Entrant(n, "F", n % 2, SHEETS[three_d6], three_d6.Health()) for n in (1, 2)]
    state = start(three_d6, entrants, three_d6.STOCK, Dice(lambda: 1))
    late = replace(state.fighters[0], id=3, initiative=None, cue=Cue(1))
    state = replace(state, fighters=(*state.fighters, late))
    assert three_d6.settle(state, three_d6.STOCK, Dice(lambda: 6)).state.current.id == 3


def test_a_lurker_does_not_wait_for_a_round_that_would_never_come(stage):
    stage.play(SetCue(3, Cue(9)))
    stage.play(Begin())
    assert "appears" in stage.play(staging.Mark(2, Status.FLED))
    assert stage.choices.default is not None


def test_a_cue_is_for_a_lurker_and_a_round_to_come(stage):
    assert stage.refusal(SetCue(2, Cue(2))) == "strike.not_lurking"
    stage.play(Begin())
    assert stage.refusal(SetCue(3, Cue(1))) == "cue.range"
    stage.play(SetCue(3, Cue(2)))
    stage.play(staging.Disclose(3, Reveal.NAME))
    assert stage[3].cue is None


def test_the_side_chosen_while_preparing_is_surprised(stage):
    assert stage.refusal(SetSurprise(2)) == "side.unknown"
    stage.play(SetSurprise(0))
    assert stage.play(Begin()).count("surprised") == 1
    assert [stage[id].surprised for id in (1, 2)] == [True, False]
