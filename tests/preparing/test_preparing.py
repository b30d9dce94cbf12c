"""The page on which a fight is prepared: its picker, its rows and its verdict."""

import html
import re

import pytest
from django.utils import translation

from combat.lib.background import Answer
from combat.odds import questions
from combat.preparing import measures, picker
from combat.preparing.rows import rows_of
from combat.rules.scene import Cue, Reveal
from combat.rules.staging import Begin
from combat.systems import SYSTEMS
from combat.web.charts import how_often
from tests.building import built_once
from tests.table import Seat, Table, client_for


@pytest.fixture(params=SYSTEMS)
def seat(request, db):
    return four_heroes_against_three_outlaws(request.param)


@built_once
def four_heroes_against_three_outlaws(system):
    table = Table(system)
    seat = Seat(table, table.encounter("Ambush", ("Us", "Them")))
    cast = seat.fight.system.cast.characters()
    heroes = [key for key, each in cast.items() if each.is_hero]
    assert seat.post("act/add", characters=[*heroes, "outlaw"], copies=3).status_code == 200
    return seat


def foes(seat):
    rows = [row for row in rows_of(seat.fight) if row.first.side]
    return [(row.name, len(row.fighters), row.first.step) for row in rows]


def change(seat, name, **values):
    fields = {f"{what}-{seat[name].id}": value for what, value in values.items()}
    return seat.post("act/lineup", **fields)


def offered(seat, query=""):
    return re.findall("<b>(.*?)</b>", seat.page(path=f"picker/?{query}"))


def test_a_gm_gets_this_page_until_the_fight_begins_and_can_ask_for_the_board(seat):
    assert 'id="preparation"' in seat.page()
    assert 'id="board"' in seat.page(path="?board")
    gm, own = client_for(seat.table.gm), {"Preparing": "true"}
    undone = gm.post(f"{seat.url}undo/", {"seq": seat.seq}, headers=own)
    assert "Add the party" in undone.text
    gm.post(f"{seat.url}redo/", {"seq": seat.seq}, headers=own)
    assert 'id="begun"' in gm.post(f"{seat.url}act/begin/", {"seq": seat.seq}, headers=own).text
    assert 'id="board"' in seat.page()
    assert 'id="board"' in client_for(seat.table.player).get(seat.url, headers=own).text


def test_a_rows_count_and_step_are_one_entry_and_leave_the_sheet_alone(seat):
    sheets = seat.table.campaign.characters.values_list("stats", flat=True)
    before, seq = list(sheets), seat.seq
    assert change(seat, "Outlaw 1", count=5, step=2).status_code == 200
    assert (foes(seat), seat.seq, list(sheets.all())) == ([("Outlaw", 5, 2)], seq + 1, before)
    seat.post("undo")
    assert foes(seat) == [("Outlaw", 3, 0)]
    change(seat, "Outlaw 1", count=0)
    assert foes(seat) == []


def test_one_row_can_grow_while_the_last_to_join_shrinks(seat):
    seat.post("act/add", characters="wolf", copies=3)
    wolf, outlaw = seat["Wolf 1"].id, seat["Outlaw 1"].id
    fields = {f"count-{wolf}": 1, f"count-{outlaw}": 5, f"step-{outlaw}": -1}
    assert seat.post("act/lineup", **fields).status_code == 200
    assert foes(seat) == [("Outlaw", 5, -1), ("Wolf", 1, 0)]


@pytest.mark.parametrize("bad", [{"count": 101}, {"count": 99}, {"count": ""}, {"step": 4}])
def test_a_bad_count_or_step_changes_nothing(seat, bad):
    assert change(seat, "Outlaw 1", **bad).status_code == 422
    assert foes(seat) == [("Outlaw", 3, 0)]


def test_some_of_a_row_can_lurk_and_more_of_them_come_alike(seat):
    ambush = {"fighter": seat["Outlaw 1"].id, "entrance": "strikes", "round": 2, "side": 1}
    assert seat.post("act/entrance", **ambush, some=1).status_code == 200
    change(seat, "Outlaw 3", count=2, step=1)
    change(seat, "Outlaw 1", step=-1)
    seat.post("act/add", characters=["cutpurse", "outlaw"])

    assert foes(seat) == [("Outlaw", 3, -1), ("Outlaw", 2, 1), ("Cutpurse", 1, 0)]
    lurkers = [each for each in seat.scene.state.fighters if each.lurking]
    assert [(e.cue, seat.scene.role(e.id).reveal) for e in lurkers] == [
        (Cue(2, strikes=True), Reveal.HIDDEN)
    ] * 2
    assert "Strikes in round 2" in seat.page()
    seat.post("act/entrance", **ambush | {"fighter": lurkers[0].id, "entrance": "open"}, some=2)
    assert not [each for each in seat.scene.state.fighters if each.lurking or each.cue]


@pytest.mark.parametrize(("sent", "caught"), [({}, 3), ({"surprised": ""}, 0)])
def test_surprise_is_kept_for_the_beginning_unless_that_form_says_otherwise(seat, sent, caught):
    seat.post("act/surprise", surprised=1)
    assert '<option value="1" selected>' in seat.page(path="act/begin/")
    seat.post("act/begin", **sent)
    assert sum(e.headline.key == "surprised" for e in seat.fight.events) == caught


def test_reinforcements_of_several_kinds_are_one_entry(seat):
    boss = seat.table.character("Boss", kind="npc")
    seat.play(Begin())
    counts, seq = {"copies-wolf": 2, "copies-bear": 0, f"copies-{boss.uid}": 1}, seat.seq
    assert 'name="copies-wolf"' in seat.page(path="act/add/")
    assert seat.post("act/add", **counts).status_code == 200
    assert sorted(foes(seat)) == [("Boss", 1, 0), ("Outlaw", 3, 0), ("Wolf", 2, 0)]
    assert seat.seq == seq + 1
    assert change(seat, "Wolf 1", count=3).status_code == 422
    for bad in {"copies-wolf": "x"}, {"copies-nobody": 1}, {"characters": "nobody"}, {}:
        assert seat.post("act/add", **bad).status_code == 422


def test_the_picker_lists_everyone_once_and_its_search_finds_those_left_out(seat, monkeypatch):
    monkeypatch.setattr(picker, "MOST_LISTED", 2)
    *_, urraca = (seat.table.character(n, kind="npc") for n in ("Abel", "Blas", "Úrraca"))
    seat.table.character("Ana")
    names = offered(seat)
    assert names[:3] == ["Ana", "Abel", "Blas"]
    assert (names.count("Outlaw"), names.count("Oria"), names.count("Úrraca")) == (1, 0, 0)
    assert "a search finds: 1" in seat.page(path="picker/")
    assert offered(seat, "q=urra") == ["Úrraca"]
    assert offered(seat, f"counts&q=wolf&copies-{urraca.uid}=1") == ["Úrraca", "Wolf"]


@pytest.mark.parametrize(
    ("heroes", "party", "words"),
    [
        (0.15, 4, "No match for a hero"),
        (0.33, 4, "3 to a hero"),
        (0.6, 4, "2 to a hero"),
        (1.2, 4, "A match for a hero"),
        (2.4, 4, "A match for 2 heroes"),
        (3.6, 4, "A match for the party, or more"),
        (0.9, 1, "A match for the party, or more"),
    ],
)
@translation.override("en")
def test_a_measure_in_words(heroes, party, words):
    assert measures.in_words(heroes, party) == words


@translation.override("en")
def test_a_chance_in_words():
    assert [how_often(chance) for chance in (0.04, 0.06, 0.68, 0.949, 0.95)] == [
        "almost never",
        "about 1 time in 10",
        "about 7 times in 10",
        "about 9 times in 10",
        "almost always",
    ]


def make_it(seat, aim, asked=None):
    """Return the card, and the fields that it sends by itself."""
    card = seat.page(path=f"verdict/?aim={aim}&asked={seat.seq if asked is None else asked}")
    return html.unescape(card), dict(re.findall(r'name="(\w+-\d+)" value="(.*?)"', card))


def test_make_it_fair_is_one_entry_that_gives_that_verdict(table, hero, bandit, answers_at_once):
    seat = table.prepared([hero], [bandit], copies=9)
    assert "<h2>Hopeless</h2>" in seat.page(path="verdict/")
    assert "wins <b>almost never" in seat.page(path="verdict/line/")
    assert not make_it(seat, "fair", asked=seat.seq - 1)[1]

    assert seat.post("act/lineup", **make_it(seat, "fair")[1]).status_code == 200
    assert "<h2>Fair</h2>" in seat.page(path="verdict/")
    seat.post("undo")
    assert foes(seat) == [("Bandit", 9, 0)]


def test_it_says_why_a_fight_cannot_be_made_fair(table, hero, answers_at_once):
    scores = dict.fromkeys(("strength", "agility", "physique", "life", "stun"), 90)
    seat = table.prepared([hero], [table.character("Titan", kind="npc", stats=scores)])
    card, changes = make_it(seat, "fair")
    assert "too much even at their fewest and weakest" in card
    assert not changes


def test_running_out_of_time_is_not_blamed_on_the_fight(seat, answers_at_once, monkeypatch):
    monkeypatch.setattr(questions, "balance", lambda *_: Answer(done=True, cut_short=True))
    card, changes = make_it(seat, "fair")
    assert "Time ran out, and nothing was changed." in card
    assert not changes


def test_there_is_no_verdict_without_a_foe(seat):
    change(seat, "Outlaw 1", count=0)
    assert "With a party and a foe" in make_it(seat, "fair")[0]
    assert not seat.page(path="verdict/line/").strip()


def test_a_players_hero_who_would_miss_the_fight_is_pointed_out(seat):
    seat.table.character("Unplayed")
    assert "Not in this fight" not in seat.page()
    late = seat.table.character("Latecomer", owner=seat.table.player)
    assert "Not in this fight: Latecomer." in seat.page()
    seat.post("act/add", characters=[late.uid])
    assert seat["Latecomer"].side == 0
    assert "Not in this fight" not in seat.page()


def test_the_heroes_whom_nobody_plays_are_left_out_with_one_press(seat):
    seat.post("act/add", characters=[seat.table.character(name).uid for name in ("Ana", "Bea")])
    assert "Nobody plays" not in seat.page()
    seat.post("act/add", characters=[seat.table.character("Cai", owner=seat.table.player).uid])
    form = re.search(r'(?s)id="unplayed".*?</form>', seat.page())[0]
    seat.post("act/remove", fighters=re.findall(r'name="fighters" value="(\d+)"', form))
    assert [each.name for each in seat.scene.state.fighters if not each.side] == ["Cai"]
