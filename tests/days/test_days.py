"""Letting days pass, and taking them back."""

import re

import pytest

from characters.models import Character
from combat.days.queries import today
from tests.table import Table, browser


@pytest.fixture
def ana(table):
    return table.character("Ana", owner=table.player, health={"life_lost": 8, "stun_lost": 5})


def post(table, path="", **data):
    return browser(table.gm).post(f"{table.url}days/{path}", data, follow=True)


def let_pass(table, days, regimen="rest", **data):
    return post(table, days=days, regimen=regimen, **data)


def undo(table, interval=None):
    return post(table, "undo/", interval=interval or table.campaign.intervals.latest("until").pk)


def preview(table, **query):
    return browser(table.gm).get(f"{table.url}days/", query).text


def lost(*characters):
    return [Character.objects.get(pk=each.pk).health.get("life_lost", 0) for each in characters]


def test_a_preview_shows_the_recovery_and_changes_nothing(table, ana):
    table.character("Unhurt", health={"exploded": [["grenade", 1]]})
    page = preview(table, days=3, regimen="rest_with_care")
    assert re.findall(r"Life <b>(\d+)</b>", page) == ["2", "8"]
    assert "On day 4" in page
    assert (lost(ana), today(table.campaign)) == ([8], 1)


def test_everyone_recovers_but_for_the_exceptions(table, ana):
    nursed, left, dying, saved = (
        table.character(f"NPC {number}", kind="npc", health={"life_lost": life})
        for number, life in enumerate((8, 8, 10, 10))
    )
    dead = table.character("Dead", dead=True, health={"life_lost": 8})
    exceptions = {
        f"regimen-{nursed.pk}": "rest_with_care",
        f"regimen-{left.pk}": "left_out",
        f"regimen-{saved.pk}": "rest",
        f"stabilise-{saved.pk}": "on",
    }
    assert "It is now day 4." in let_pass(table, 3, **exceptions).text
    everyone = ana, nursed, left, dying, saved, dead
    assert lost(*everyone) == [5, 2, 8, 10, 6, 8]
    assert "spends 3 days resting" in browser(table.player).get(ana.get_absolute_url()).text

    assert "Day 4" in browser(table.player).get(table.url).text

    assert "It is day 1 again." in undo(table).text
    assert lost(*everyone) == [8, 8, 8, 10, 10, 8]


def test_an_npc_does_not_share_the_partys_care(table, ana):
    ogre = table.character("Ogre", kind="npc", health={"life_lost": 8})
    assert re.search(f'name="regimen-{ogre.pk}"[^>]*>\\s*<option value="left_out"', preview(table))
    let_pass(table, 3, "rest_with_care")
    assert lost(ana, ogre) == [2, 8]


def test_what_is_left_of_a_day_is_kept_on_the_sheet(db):
    table = Table("megazoria")
    ana = table.character("Ana", health={"wounds": [{"zone": "head", "severity": "light"}]})
    wounds = []
    for days in 3, 2, 1:
        let_pass(table, days, "travel")
        ana.refresh_from_db()
        wounds.append(len(ana.health.get("wounds", [])))
    assert wounds == [1, 1, 0]


def test_those_in_a_running_fight_are_left_alone_and_named(table, ana):
    table.running([ana], [table.character("Ogre", kind="template")])
    assert "left as they were: Ana." in let_pass(table, 3).text
    assert lost(ana) == [8]


@pytest.mark.postgres
def test_an_outdated_preview_is_refused(table, ana):
    seen = re.search(r'name="seen" value="(.+?)"', preview(table))[1]
    assert [let_pass(table, 2, seen=seen).status_code for _ in range(2)] == [200, 409]
    assert (lost(ana), today(table.campaign)) == ([6], 3)


def test_undo_keeps_what_has_happened_since_and_says_so(table, ana):
    bea = table.character("Bea", health={"life_lost": 4})
    let_pass(table, 2)
    Character.objects.filter(pk=ana.pk).update(health={"life_lost": 9})
    assert "left as they are now: Ana." in undo(table).text
    assert lost(ana, bea) == [9, 4]


def test_only_the_latest_days_are_undone(table, ana):
    let_pass(table, 1)
    first = table.campaign.intervals.get().pk
    let_pass(table, 2)
    assert "nothing was undone" in undo(table, first).text
    assert (lost(ana), today(table.campaign)) == ([5], 4)


@pytest.mark.parametrize("days", ["", "0", "3651", "1.5"])
def test_a_bad_number_of_days_is_refused(table, ana, days):
    assert let_pass(table, days).status_code == 422
    assert (lost(ana), today(table.campaign)) == ([8], 1)


@pytest.mark.parametrize("limit", ["MAX_PATIENTS", "MAX_INTERVALS"])
def test_past_a_limit_no_days_pass(table, ana, monkeypatch, limit):
    monkeypatch.setattr(f"combat.days.operations.{limit}", 0)
    assert let_pass(table, 1).status_code == 422
    assert today(table.campaign) == 1
