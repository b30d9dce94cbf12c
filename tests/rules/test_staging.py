"""The GM's actions that work alike in both systems."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from combat.rules import pool, staging, three_d6
from combat.rules.dice import Dice
from combat.rules.playing import NOBODYS_LANE, Auto, Played, Several, Span, choices, lane
from combat.rules.pool import actions
from combat.rules.scene import Casting, Reveal, Role, Scene
from combat.rules.seam import Entrant, Status, find
from combat.rules.steps import IllegalAction
from tests.rules.pool.cast import warrior, wounds
from tests.rules.three_d6.cast import SWORD, armed

SHEETS = {pool: warrior(), three_d6: armed(SWORD)}
DYING = {pool: wounds("mortal head"), three_d6: three_d6.Health(life_lost=10)}


class Stage:
    """Ana, with the id 1, and whoever joins her. Ids count up."""

    def __init__(self, rules):
        # Nobody ever hits with ones.
        self.rules, self.dice = rules, Dice(lambda: 1)
        self.scene = Scene(("Heroes", "Villains"), rules.STOCK, rules.State())
        self.join("Ana", side=0)

    def play(self, action):
        played = Played(self.scene).then(action, self.rules, self.dice)
        self.scene = played.scene
        return [event.headline.key for event in played.events]

    def join(self, name, number=0, side=1, hidden=False):
        id, reveal = len(self.scene.roles) + 1, Reveal.HIDDEN if hidden else Reveal.NAME
        role = Role(id, name, Casting.COPY if number else Casting.NPC, number, reveal)
        name = f"{name} {number}" if number else name
        entrant = Entrant(id, name, side, SHEETS[self.rules], self.rules.Health())
        self.play(staging.Join(((role, entrant),)))

    def refusal(self, action):
        with pytest.raises(IllegalAction) as refused:
            self.play(action)
        return refused.value.reason.key

    def __getitem__(self, id):
        return find(self.scene.state, id)

    @property
    def names(self):
        return [self[role.id].name for role in self.scene.roles[1:]]

    @property
    def choices(self):
        return choices(self.scene, self.rules)


@pytest.fixture(params=[pool, three_d6], ids=["megazoria", "3d6"])
def stage(request):
    return Stage(request.param)


@pytest.fixture
def ambush(stage):
    """Ana against a bandit (2) and a lurker (3), in round 1."""
    stage.join("Bandit", 1)
    stage.join("Bandit", 2, hidden=True)
    stage.play(staging.Begin())
    return stage


def test_several_skips_what_changes_nothing_unless_all_do(ambush):
    flee = staging.Mark(2, Status.FLED)
    assert ambush.play(Several((flee, flee, staging.Note("Gone")))) == ["marked.fled", "note"]
    assert ambush.refusal(Several((flee, flee))) == "unchanged"
    assert ambush.refusal(Several((staging.Note("Who?"), staging.Strike(99)))) == "fighter.unknown"


def test_auto_after_other_actions_ends_with_the_round_that_they_began_in(ambush):
    ambush.play(Several((ambush.choices.default, Auto(Span.ROUND))))
    assert ambush.scene.state.round == 2
    ambush.play(Several((Auto(Span.ROUND), Auto(Span.ROUND))))
    assert ambush.scene.state.round == 3


def test_several_has_a_lane_only_if_all_its_actions_share_it():
    own, note = actions.RollPool(1), staging.Note("Hm")
    assert lane(Several((own, own)), pool) == 1
    assert lane(Several((note, note)), pool) == NOBODYS_LANE
    assert lane(Several((own, actions.RollPool(2))), pool) is None


@pytest.mark.parametrize("text", ["", "  ", "x" * 501])
def test_a_note_has_from_1_to_500_characters(stage, text):
    assert stage.refusal(staging.Note(text)) == "note.length"
    assert stage.play(staging.Note("x" * 500)) == ["note"]


def test_a_new_name_must_be_free(ambush):
    assert ambush.refusal(staging.Rename(2, " ANA ")) == "rename.in_use"
    assert ambush.play(staging.Rename(2, "One  Eye")) == ["renamed"]
    assert ambush.names == ["One Eye", "Bandit 2"]


def test_no_two_fighters_share_a_name(stage):
    stage.join("Bandit 2")
    stage.join("Bandit", 1)
    stage.join("Bandit", 2)
    stage.join("Bandit 1")
    assert stage.names == ["Bandit 2", "Bandit 1", "Bandit 3", "Bandit 1 (2)"]


def test_a_lurker_takes_a_number_only_on_being_revealed(ambush):
    ambush.play(staging.Strike(3))
    ambush.join("Bandit", 2, hidden=True)
    ambush.join("Bandit", 2)
    assert ambush.names == ["Bandit 1", "Bandit 3", "Bandit 4", "Bandit 2"]
    ambush.play(staging.Disclose(4, Reveal.NAME))
    assert ambush.names == ["Bandit 1", "Bandit 4", "Bandit 3", "Bandit 2"]


def test_hiding_a_copy_before_the_fight_leaves_no_gap(stage):
    for number in 1, 2, 3:
        stage.join("Bandit", number)
    stage.play(staging.Disclose(2, Reveal.HIDDEN))
    assert stage.names == ["Bandit 3", "Bandit 1", "Bandit 2"]


def test_auto_stops_when_a_side_has_only_lurkers(ambush):
    ambush.play(staging.Mark(2, Status.DEAD))
    assert ambush.refusal(Auto()) == "auto.lurkers"
    ambush.play(staging.Strike(3))
    assert 3 in ambush.choices.waiting
    assert ambush.refusal(staging.Strike(3)) == "strike.not_lurking"


def test_revealing_ends_lurking_and_hiding_begins_it(ambush):
    ambush.play(staging.Disclose(3, Reveal.NAME))
    ambush.play(staging.Disclose(2, Reveal.HIDDEN))
    assert (ambush[2].lurking, ambush[3].lurking) == (True, False)
    ambush.play(Auto(Span.ROUND))
    assert (ambush[1].target, ambush[2].target) == (3, None)


def test_an_unseen_foe_is_the_default_target_only_while_there_is_no_other(stage):
    stage.join("Ghost", hidden=True)
    stage.play(staging.Begin())
    stage.play(staging.Strike(2))
    stage.play(Auto(Span.ROUND))
    assert stage[1].target == 2
    stage.join("Bandit", 1)
    while 1 not in stage.choices.waiting:
        stage.play(Auto())
    assert stage.choices.waiting[1].target == 3


def test_a_hidden_fighter_of_a_stored_fight_still_acts(ambush):
    ambush.scene = ambush.scene.with_role(replace(ambush.scene.role(2), reveal=Reveal.HIDDEN))
    ambush.play(Auto(Span.ROUND))
    assert (ambush[1].target, ambush[2].target) == (2, 1)


def test_a_correction_that_fells_someone_says_so_and_back_in_stands_them_up(ambush):
    assert ambush.play(staging.Correct(2, DYING[ambush.rules]))[:2] == ["corrected", "dying"]
    assert ambush.play(staging.Mark(2, Status.IN))[:2] == ["marked.in", "corrected"]
    least = {pool: wounds("serious head"), three_d6: three_d6.Health(life_lost=9)}
    assert ambush[2].health == least[ambush.rules]
    assert ambush.refusal(staging.Mark(2, Status.IN)) == "unchanged"


def test_a_lowered_maximum_that_fells_someone_says_so(ambush):
    hurt, sheet, told = {
        pool: (wounds("serious head", "serious trunk"), warrior(endurance=1), "out"),
        three_d6: (three_d6.Health(life_lost=6), armed(SWORD, life=5), "dying"),
    }[ambush.rules]
    ambush.play(staging.Correct(2, hurt))
    edit = staging.TakeIn(ambush.scene.tables, (Entrant(2, "Bandit 1", 1, sheet, hurt),))
    assert ambush.play(edit)[:2] == ["took_in.sheet", told]


@pytest.mark.parametrize("seed", range(15))
def test_any_run_of_hiding_striking_and_mending_leaves_a_fight_that_can_go_on(ambush, seed):
    rng, rules = Random(seed), ambush.rules
    ambush.dice = Dice.random(rng)
    for side in 0, 0, 1, 1:
        ambush.join("Bandit", 9, side, hidden=rng.random() < 0.5)
    for _ in range(120):
        id = rng.randint(1, 7)
        options = [
            Auto(),
            staging.Strike(id),
            staging.Disclose(id, rng.choice([Reveal.HIDDEN, Reveal.NAME, Reveal.FULL])),
            staging.Mark(id, rng.choice([Status.IN, Status.IN, Status.FLED])),
            *list(ambush.choices.waiting.values())[:2],
            *([actions.MendRoll(id), actions.CallForRolls()] if rules is pool else []),
        ]
        with suppress(IllegalAction):
            ambush.play(rng.choice(options))
        scene = ambush.scene
        assert rules.is_valid(scene.state, scene.tables)
        assert len(set(ambush.names)) == 6
        lurkers = {each.id for each in scene.state.fighters if each.lurking}
        for actor, default in ambush.choices.waiting.items():
            assert lurkers.isdisjoint({actor, getattr(default, "target", None)})
            Played(scene).then(default, rules, ambush.dice)
