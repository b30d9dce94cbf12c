"""A fight told blow by blow: what each viewer reads, and what it keeps from them."""

import random
import re

import pytest
from django.utils import translation

from characters.access import Viewer
from combat.board import story, story_cards, telling
from combat.board.log import whole
from combat.board.moments import FALLS
from combat.encounters.visibility import VisibleFight
from combat.rules.playing import Auto, Span
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose
from combat.systems import SYSTEMS
from tests.board.moves import cut
from tests.board.pool.moves import dice, roll, spend, swordsman
from tests.board.shown import words
from tests.builder import enlist
from tests.journal.writing import viewer_of
from tests.soaking import length
from tests.table import Table, client_for


def seen(seat, *, gm=False):
    return VisibleFight(seat.fight, Viewer(seat.table.campaign, gm))


def moments(visible):
    return [each for passage in story.latest(visible) for each in passage.moments.values()]


@pytest.fixture
def duel(db):
    table = Table("megazoria")
    ana = swordsman(table, "Ana", owner=table.player)
    return table.running([ana], [swordsman(table, "Orc", kind="npc")])


@pytest.fixture
def felled(duel):
    """Ana wins by five, and puts it all into one blow: potency 2 + 1 + 4, to the trunk."""
    roll(duel, "6 6 6 6 6 5", "4 1 1 1 1 1")
    spend(duel, "Ana", hits=[{"power": 4}])
    typed = dice(duel, "Ana", "hit-{}-0-face", "1") | dice(duel, "Ana", "hit-{}-0-location", "4 5")
    assert duel.post("act/resolve", **typed).status_code == 200
    return duel


def test_a_fall_is_credited_to_its_blow_with_the_dice_of_an_earlier_entry(felled):
    visible = seen(felled, gm=True)
    [blow] = [each for each in moments(visible) if each.effect]
    assert (blow.by.name, blow.target.name, blow.scores) == ("Ana", "Orc", (6, 1))
    assert [each.faces for each in blow.dice] == [(6, 6, 6, 6, 6, 5), (4, 1, 1, 1, 1, 1)]
    assert blow.fells
    assert re.fullmatch(
        r"Ana (brings Orc down|fells Orc|lays Orc low) with a (sword cut|thrust) to the body\.",
        words(telling.sentence(blow, visible)),
    )


def test_players_get_their_own_dice_and_the_margin_but_not_the_foes_dice(felled):
    [blow] = [each for each in moments(seen(felled)) if each.effect]
    assert (blow.dice[1], blow.scores, blow.notes[0]) == (None, (6, None), "won by 5")
    felled.play(Disclose(felled["Orc"].id, Reveal.FULL))
    [blow] = [each for each in moments(seen(felled)) if each.effect]
    assert blow.scores == (6, 1)


def test_a_players_own_blow_is_told_to_them_first(felled):
    page = words(felled.page(felled.table.player))
    assert page.index("You bring Orc down") < page.index("Victory")
    assert "You bring" not in felled.page(felled.table.teammate)


def test_a_disarm_is_shown_to_its_player_like_a_blow(duel):
    roll(duel, "6 6 6 6 6 6", "1 1 1 1 1 1")
    spend(duel, "Ana", disarms=[{"improvements": 5}])
    duel.post("act/resolve", **dice(duel, "Ana", "disarm-{}-0", "6"))
    own = story_cards.own_blows(VisibleFight(duel.fight, viewer_of(duel.table, duel.table.player)))
    assert "Orc" in words(own)


def test_of_several_tries_at_a_weapon_only_the_last_is_told(duel):
    roll(duel, "6 6 6 6 6 6", "1 1 1 1 1 1")
    spend(duel, "Ana", disarms=[{}, {}, {}])
    tries = [dice(duel, "Ana", f"disarm-{{}}-{n}", "1") for n in range(3)]
    duel.post("act/resolve", **tries[0], **tries[1], **tries[2])
    assert duel.log().count("fails to disarm") == 3
    assert story_cards.column(seen(duel)).count("fails to disarm") == 1


def test_a_blow_opens_on_its_arithmetic(felled):
    address = re.search(r'class="moment hurts fells".*?data-from="(.*?)"', felled.page())[1]
    for user, foes_roll in (felled.table.gm, True), (felled.table.player, False):
        steps = words(client_for(user).get(address).text)
        assert "Strength 3 + Sword 3 = 6" in steps
        assert ("Orc rolls 1 success" in steps) == foes_roll
    assert client_for(felled.table.gm).get(f"{address[:-2]}9/").status_code == 404


def test_an_undone_blow_leaves_the_story_and_comes_back_with_redo(seat):
    cut(seat, attack="6 6 6", defence="1 1 1")
    hits = lambda: [each.target.name for each in moments(seen(seat)) if each.hurts]  # noqa: E731
    assert hits() == ["Bandit 1"]
    assert "Taken back:" in seat.post("undo").text
    assert hits() == []
    seat.post("redo")
    assert hits() == ["Bandit 1"]


def test_hiding_a_fighter_takes_their_blows_out_of_the_story(seat):
    cut(seat, attack="6 6 6", defence="1 1 1")
    assert "Bandit 1" in seat.page(seat.table.player)
    seat.play(Disclose(seat["Bandit 1"].id, Reveal.HIDDEN))
    assert "Bandit 1" not in seat.page(seat.table.player)


def test_a_name_stays_text(table):
    seat = table.running([table.character("<i>%(by)s", ["sword"])], [table.character("Rat")])
    seat.play(Auto(Span.ROUND))
    assert "<i>%(by)s" not in seat.page()
    assert "&lt;i&gt;%(by)s</b>" in seat.page()


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(length(1, 15)))
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_fall_of_a_round_is_told_once_in_both_languages(db, system, seed):
    random.seed(seed)
    table = Table(system)
    party = [table.character(name, ["sword"]) for name in ("Ana", "Bea", "Cid")]
    seat = table.running(party, [table.character("Orc", ["axe"], kind="template")], copies=3)
    told, logged = [], set()
    while seat.fight.choices.default and seat.scene.state.round < 40:
        seat.play(Auto(Span.ROUND))
        for language in "es", "en":
            with translation.override(language):
                visible = seen(seat, gm=True)
                passage = story.latest(visible)[0]
                said = [words(telling.sentence(each, visible)) for each in passage.moments.values()]
                assert all(said)
                assert "%(" not in "".join(said)
        if passage.number == seat.seq:
            told += [each.target.id for each in passage.moments.values() if each.fells]
    for entry in whole(seen(seat, gm=True)):
        falls = (each.headline for each in entry.results() if each.headline.key in FALLS)
        logged |= {each.args["fighter"].id for each in falls}
    assert logged
    assert set(told) == logged


def test_a_blow_from_a_hidden_foe_is_told_without_them(duel):
    roll(duel, "0", "5")
    spend(duel, "Orc", hits=[{"power": 4}])
    duel.post("act/resolve", **dice(duel, "Orc", "hit-{}-0-location", "4 5"))
    duel.play(Disclose(duel["Orc"].id, Reveal.HIDDEN))
    page = words(duel.opened(duel.table.player))
    assert "You go down: a blow to the body." in page
    assert "Orc" not in page


def test_those_who_come_into_a_running_fight_are_announced(table, seat):
    def told():
        return re.findall(r"\w+ (?:joins|comes into) [\w ]+", words(story_cards.column(seen(seat))))

    seat.play(enlist(table.character("Wolf", kind="npc"), side=1))
    seat.play(enlist(table.character("Spy", kind="npc"), side=1, hidden=True))
    assert told() == ["Wolf joins the fight"]
    seat.play(Disclose(seat["Spy"].id, Reveal.NAME))
    assert told() == ["Spy comes into sight", "Wolf joins the fight"]
