"""Undo, redo, closing, and a log that stays true."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Entry, Snapshot
from combat.operations import history, limits
from combat.rules.playing import Auto
from combat.rules.steps import IllegalAction
from megazoria.archives import container
from tests.board.moves import cut, on, pass_turns, tracks
from tests.builder import enlist
from tests.table import Table, client_for


def test_undo_goes_back_to_the_start_and_redo_forward_to_the_end(seat):
    scenes = [seat.scene]
    for move in (
        lambda: on(seat, "Bandit 2", "condition", name="Dazed", rounds=1),
        lambda: cut(seat),
        lambda: on(seat, "Bandit 1", "mark", status="surrendered"),
        lambda: pass_turns(seat, 1),
    ):
        move()
        scenes.append(seat.scene)
    assert scenes[-1].state.round == 2

    for earlier in reversed(scenes[:-1]):
        seat.post("undo")
        assert seat.scene == earlier
    for later in scenes[1:]:
        seat.post("redo")
        assert seat.scene == later
    assert seat.post("redo").status_code == 422
    while seat.post("undo").status_code == 200:
        assert seat.seq < 50
    assert seat.scene.roles == ()


def test_a_new_action_ends_what_could_be_redone(seat):
    cut(seat)
    seat.post("undo")
    pass_turns(seat, 1)
    assert seat.post("redo").status_code == 422
    seat.post("undo")
    assert (tracks(seat, "Bandit 1"), seat.scene.state.current.name) == ((10, 20), "Íñigo")


def test_an_undone_roll_stays_in_the_log_marked_on_every_page(seat):
    cut(seat)
    undone = f'class="entry play undone" id="entry-{seat.seq}"'
    older = f"log/?before={seat.seq + 1}"
    seat.post("undo")
    assert undone in seat.log()
    assert undone in seat.page(path=older)
    seat.post("redo")
    assert undone not in seat.log()
    assert undone not in seat.page(path=older)


def test_closing_writes_wounds_and_death_to_sheets_but_not_to_templates(seat, hero, bandit):
    cut(seat)
    on(seat, "Íñigo", "health", life=4, stun=15)
    on(seat, "Íñigo", "mark", status="dead")
    hero.refresh_from_db()
    assert hero.health == {}
    seat.post("act/close")
    hero.refresh_from_db()
    bandit.refresh_from_db()
    assert (hero.health, hero.dead) == ({"life_lost": 6, "stun_lost": 5}, True)
    assert bandit.health == {}
    assert seat.post("auto").status_code == 422

    seat.post("undo")
    hero.refresh_from_db()
    assert (hero.health, hero.dead, seat.scene.phase) == ({}, False, "running")


def test_reopening_is_refused_once_the_sheet_has_moved_on(seat, hero):
    on(seat, "Íñigo", "health", life=4, stun=15)
    seat.post("act/close")
    hero.health = {"life_lost": 1}
    hero.save()
    assert "has changed since then" in seat.post("undo").text
    hero.refresh_from_db()
    assert (hero.health, seat.scene.phase) == ({"life_lost": 1}, "closed")


def test_a_named_character_is_in_one_running_fight_at_a_time(table, seat, hero, bandit):
    second = table.prepared([hero], [bandit], name="Second")
    assert "is fighting in “Ambush”" in second.post("act/begin").text
    on(seat, "Íñigo", "health", life=4, stun=15)
    seat.post("act/close")
    second.post("act/begin")
    assert tracks(second, "Íñigo") == (4, 15)
    assert "is fighting in “Second”" in seat.post("undo").text


def test_sheets_and_tables_are_stored_once(seat):
    before = Snapshot.objects.count()
    cut(seat)
    pass_turns(seat, 4)
    assert Snapshot.objects.count() == before
    assert "strength" not in str(seat.fight.head.scene)


def test_a_full_log_refuses_more_but_can_be_closed_reopened_and_undone(seat, monkeypatch):
    assert history.MAX_ENTRIES == 10_000
    before = seat.scene
    cut(seat)
    monkeypatch.setattr(history, "MAX_ENTRIES", seat.seq)
    monkeypatch.setattr(history, "SPARE_ENTRIES", 4)

    assert "Close it and go on in a new one" in seat.post("auto").text
    for path in "act/close", "undo", "undo":
        assert seat.post(path).status_code == 200
    assert seat.scene == before
    assert seat.post("redo").status_code == 200
    assert "Close it and go on in a new one" in seat.post("undo").text
    assert seat.post("act/close").status_code == 200


def test_a_full_campaign_plays_on_once_a_closed_fight_is_deleted(table, seat, hero, monkeypatch):
    on(seat, "Íñigo", "health", life=4, stun=15)
    seat.post("act/close")
    other = table.running([hero], [table.character("Wolf", kind="template")], name="Second")
    held = sum(table.campaign.encounters.values_list("size", flat=True))
    monkeypatch.setattr(limits, "MAX_HISTORY", held)
    new = {"name": "Third"}

    assert "delete some closed encounters" in other.post("auto").text
    refused = client_for(table.gm).post(f"{table.url}encounters/new/", new).text
    assert "delete some closed encounters" in refused
    assert 'value="Third"' in refused
    assert seat.post("discard").status_code == 302
    assert not Entry.objects.filter(encounter=seat.id).exists()
    hero.refresh_from_db()
    assert hero.health == {"life_lost": 6, "stun_lost": 5}
    assert other.post("auto").status_code == 200


def test_a_campaign_holds_only_as_many_encounters_as_an_archive(table, seat, monkeypatch):
    assert container.MAX_RECORDS["encounter"] == limits.MAX_ENCOUNTERS
    assert container.MAX_UNPACKED > limits.MAX_HISTORY + limits.SPARE_HISTORY
    monkeypatch.setattr(limits, "MAX_ENCOUNTERS", 1)
    with pytest.raises(IllegalAction, match=r"encounters\.full"):
        table.encounter("Second", ("Us", "Them"))


def test_an_entry_of_a_large_fight_is_stored_in_a_fifth_of_its_json(db):
    table = Table("megazoria")
    soldier = table.character("Soldier", ["sword", "mail_shirt"], kind="template")
    seat = table.running([table.character("Hero")], [soldier], copies=49)
    seat.play(enlist(soldier, side=0, copies=50))
    entry = seat.play(Auto()).head
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT length(scene) + length(events) FROM combat_entry WHERE id = %s", [entry.pk]
        )
        [stored] = cursor.fetchone()
    entry = Entry.objects.get(pk=entry.pk)
    assert stored * 5 < len(json.dumps([entry.scene, entry.events], separators=(",", ":")))


def test_the_log_is_paged_without_gaps(seat):
    pass_turns(seat, 55)
    first = seat.page(path="log/")
    second = seat.page(path="log/" + re.search(r'href="(\?before=\d+)"', first)[1])
    assert list(map(int, re.findall(r'id="entry-(\d+)"', first + second))) == list(
        range(seat.seq, 0, -1)
    )


@pytest.mark.parametrize("viewer", ["gm", "player"])
def test_queries_grow_with_neither_fighters_nor_log(table, seat, bandit, viewer):
    user = getattr(table, viewer)

    def queries():
        while seat.scene.state.current.name != "Íñigo":
            pass_turns(seat, 1)
        table.campaign.touch()
        seat.page()
        with CaptureQueriesContext(connection) as captured:
            seat.page(user)
            assert on(seat, "Íñigo", "pass", user).status_code == 200
        return len(captured)

    few = queries()
    seat.post("act/add", characters=bandit.uid, side=1, copies=40)
    pass_turns(seat, 30)
    assert queries() == few


def test_undoing_an_attack_leaves_its_real_dice_in_the_form(seat):
    cut(seat, attack="452", defence="")
    page = seat.post("undo").text
    assert 'name="dice-attack" value="452"' in page
    assert 'name="dice-defence" value=""' in page


def test_undoing_an_attack_leaves_its_target_kind_and_modifier_too(seat):
    target = seat["Bandit 2"].id
    on(seat, "Íñigo", "attack", target=target, weapon="sword:cutting", modifier=2)
    page = seat.post("undo").text
    assert f'name="target" value="{target}" checked' in page
    assert 'value="sword:cutting" checked' in page
    assert 'name="modifier" data-number value="2"' in " ".join(page.split())
    assert 'data-number value="2"' not in " ".join(seat.post("auto").text.split())


def test_an_entry_that_crosses_into_a_new_round_reads_upwards_like_the_log(seat):
    on(seat, "Bandit 2", "move", position=1)
    seat.post("auto", span="npcs")
    pass_turns(seat, 1)
    seat.post("auto", span="npcs")
    latest = seat.log().split('id="entry-')[1]
    assert (
        latest.index("<b>Bandit 2") < latest.index("How round 1 went") < latest.index("<b>Bandit 1")
    )
