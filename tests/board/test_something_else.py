"""Surprise, deeds and stunts, played through the pages."""

import json
import re

import pytest

from combat.board.summary import recap
from combat.rules.playing import Auto
from combat.rules.pool import RollAll
from combat.rules.staging import Begin, Strike
from tests.board.moves import on
from tests.board.pool.moves import text
from tests.builder import enlist
from tests.table import Table

CART = "I tip the cart onto them"
PASSES = {"3d6": {"skill": "strength", "difficulty": 15, "dice-check": "18"}}
PASSES["megazoria"] = {"characteristic": "strength", "difficulty": 4, "dice-check": "=2"}

pytestmark = pytest.mark.parametrize("system", PASSES)


@pytest.fixture
def seat(system, db):
    """Ana and Bea against two bandits. In 3d6 it is Ana's turn, and then Bea's."""
    table = Table(system)
    ana = table.character("Ana", ["sword"], owner=table.player)
    bea = table.character("Bea", ["sword"], owner=table.teammate)
    seat = table.prepared([ana, bea], [table.character("Bandit", ["axe"], kind="template")], 2)
    order = enumerate(seat.scene.state.fighters)
    seat.play(Begin(), **{f"initiative-{each.id}": str(18 - 4 * n) for n, each in order})
    return seat


def test_help_is_one_button_and_a_step_of_the_friends_roll(seat, system):
    pau, value = seat.table.player, f"help:{seat['Bea'].id}"
    assert f'value="{value}"' in seat.page(pau, f"act/deed/?fighter={seat['Ana'].id}")
    assert "Ana helps Bea" in text(on(seat, "Ana", "deed", pau, deed=value).text)
    events = seat.play(seat.fight.choices.default).written.events
    helps = [step for each in events for step in each.steps if "help" in step.key]
    assert [step.origin for step in helps] == ["house"]


def test_each_deed_says_what_it_does(seat, system):
    said = text(seat.page(seat.table.player, f"act/deed/?fighter={seat['Ana'].id}"))
    if system == "3d6":
        assert "+2 to their next attack or check" in said
        assert re.search(r"Leaves its victim Held \([^)]*−4", said)
    else:
        assert "+2 dice this round" in said


def test_a_target_shows_its_conditions(seat, system):
    on(seat, "Bandit 2", "listed-condition", listed="blinded")
    targets = re.findall(
        r'<label class="choice target.*?</label>', seat.page(seat.table.player), re.S
    )
    assert ["Blinded" in each for each in targets if "Bandit" in each] == [False, True]


def test_a_fighter_on_the_ground_is_shown_how_to_stand_up(seat, system):
    assert "stand up" not in text(seat.page(seat.table.player)).lower()
    on(seat, "Ana", "listed-condition", listed="prone")
    assert "stand up" in text(seat.page(seat.table.player)).lower()


def test_a_helped_attack_shows_its_bonus_before_the_roll(seat, system):
    def figure():
        shown = re.search(r"3d6 \+ (\d+)|(\d+) dice, each", seat.page(seat.table.teammate))
        return int(shown[1] or shown[2])

    if system == "3d6":
        on(seat, "Ana", "pass")
    alone = figure()
    if system == "3d6":
        seat.post("undo")
    on(seat, "Ana", "deed", deed=f"help:{seat['Bea'].id}")
    assert figure() == alone + 2


def test_players_see_no_victory_while_a_foe_who_has_struck_fights_on_unseen(seat, system):
    table = seat.table
    seat.play(enlist(table.character("Shade", kind="npc"), side=1, hidden=True))
    for name in "Bandit 1", "Bandit 2":
        on(seat, name, "mark", status="fled")
    assert "Victory" in seat.page(table.player)
    seat.play(Strike(seat["Shade"].id))
    if system == "3d6":
        seat.play(Auto(), attack="3")
    else:
        seat.play(RollAll(), **{f"pool-{e.id}-successes": "0" for e in seat.scene.state.fighters})
    assert "Victory" not in seat.page(table.player)


def test_a_hero_who_strikes_from_hiding_is_shown_in_full_by_the_button_in_their_row(seat, system):
    seat.play(enlist(seat.table.character("Cid"), side=0, hidden=True))
    seat.play(Strike(seat["Cid"].id))
    [sent] = re.findall(r"""hx-vals='({"fighter": \d+, "reveal": .*?)'""", seat.page())
    seat.post("act/reveal", **json.loads(sent))
    assert seat.scene.role(seat["Cid"].id).reveal == "full"


def test_after_the_fight_the_dialog_is_named_for_first_aid(seat, system):
    path = f"act/deed/?fighter={seat['Ana'].id}"
    ruling = {"words": CART, "victims": seat["Bea"].id, "harm": "light", "condition": "bleeding"}
    on(seat, "Ana", "stunt", **ruling, **PASSES[system])
    assert ">Something else · Ana</h2>" in seat.page(path=path)
    for name in "Bandit 1", "Bandit 2":
        on(seat, name, "mark", status="fled")
    assert ">First aid · Ana</h2>" in seat.page(seat.table.player, path)


def test_a_player_is_told_how_their_stunt_went_as_they_would_a_blow(seat, system):
    on(seat, "Ana", "stunt", words=CART, **PASSES[system])
    mine, theirs = seat.page(seat.table.player), seat.page(seat.table.teammate)
    assert "stunt works" in mine.partition('class="own-blows"')[2].partition('id="roster"')[0]
    assert 'class="own-blows"' not in theirs


def test_a_stunt_is_one_entry_from_the_players_words_and_one_undo(seat, system):
    pau = seat.table.player
    assert "The GM is ruling" in on(seat, "Ana", "propose-stunt", pau, words=CART).text
    assert f'value="{CART}"' in seat.page()
    before, seq = seat.scene, seat.seq
    bandits = [seat[f"Bandit {n}"].id for n in (1, 2)]
    ruling = {"words": CART, "victims": bandits, "harm": "heavy", "condition": "prone"}
    assert on(seat, "Ana", "stunt", pau, **ruling, **PASSES[system]).status_code == 403

    assert on(seat, "Ana", "stunt", **ruling, **PASSES[system]).status_code == 200
    assert seat.seq == seq + 1
    for old, new in zip(before.state.fighters[2:], seat.scene.state.fighters[2:], strict=True):
        assert (new.health != old.health, [c.key for c in new.conditions]) == (True, ["prone"])
    assert CART in text(seat.page(seat.table.teammate))
    seat.post("undo")
    assert seat.scene == before


def test_the_recap_says_what_a_stunt_that_worked_was(seat, system):
    on(seat, "Ana", "stunt", words=CART, **PASSES[system])
    assert recap(seat.fight).index(CART) < recap(seat.fight).index("stunt works")


def test_a_stunt_that_affects_nobody_is_refused_with_what_was_typed(seat, system):
    on(seat, "Ana", "propose-stunt", seat.table.player, words=CART)
    refused = on(seat, "Ana", "stunt", words="The barrel", harm="heavy", **PASSES[system])
    assert (refused.status_code, 'value="The barrel"' in refused.text) == (422, True)


def test_a_stunt_that_catches_a_lurker_tells_the_players_nothing_of_it(seat, system):
    table = seat.table
    seat.play(enlist(table.character("Shade", kind="npc"), side=1, hidden=True))
    ruling = {"words": CART, "victims": seat["Shade"].id, "harm": "light", "condition": "prone"}
    on(seat, "Ana", "stunt", **ruling, **PASSES[system])
    assert seat["Shade"].conditions
    paths = "", "log/", "log.md", f"act/deed/?fighter={seat['Ana'].id}"
    assert "Shade" not in "".join(seat.page(table.player, path) for path in paths)


def test_the_gm_begins_with_a_side_surprised(system, db):
    table = Table(system)
    seat = table.prepared([table.character("Ana")], [table.character("Orc", kind="npc")])
    assert seat.post("act/begin", surprised=7).status_code == 422
    assert "Orc is taken by surprise" in text(seat.post("act/begin", surprised=1).text)
    assert [seat[name].surprised for name in ("Ana", "Orc")] == [False, True]
