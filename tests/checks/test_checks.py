"""Checks that the GM asks for outside a fight, and plain dice."""

import re

import pytest

from characters.models import Campaign
from combat.models import CheckRoll, PlainRoll
from combat.rules.staging import Close
from tests.table import Table, browser, client_for

AGILITY = {"skill": "agility", "difficulty": 22}


@pytest.fixture
def party(table):
    ana = table.character("Ana", owner=table.player, stats={"agility": 12})
    return ana, table.character("Bea", owner=table.teammate)


def post(table, path, user=None, **data):
    return browser(user or table.gm).post(f"{table.url}{path}/", data)


def page(table, user):
    return client_for(user).get(f"{table.url}checks/").text


def ask(table, characters, trial=AGILITY, **data):
    """Return each character's roll."""
    ids = [each.pk for each in characters]
    assert post(table, "checks/new", characters=ids, **trial, **data).status_code == 302
    return [CheckRoll.objects.filter(character=each).latest("pk") for each in characters]


def roll(table, asked, user=None, **data):
    return post(table, f"checks/rolls/{asked.pk}", user, **data)


def test_the_gm_sees_everyones_odds_before_asking(table, party):
    query = {"preview": "", "characters": [each.pk for each in party], **AGILITY}
    odds = client_for(table.gm).get(f"{table.url}checks/new/", query).text
    # Of 216 rolls, 108 are 11 or more, and 56 are 13 or more.
    for shown in "50.0%", "11 or more on 3d6", "25.9%", "13 or more on 3d6":
        assert shown in odds
    assert not CheckRoll.objects.exists()


def test_each_player_rolls_their_own_and_everyone_sees_it(table, party):
    anas, beas = ask(table, party, reason="The wall")
    assert "Passed:" not in page(table, table.player)
    assert roll(table, beas, table.player).status_code == 403
    roll(table, anas, table.player, dice="11")
    roll(table, beas, table.teammate, dice="444")
    for shown in "The wall", "Passed: 1 of 2", "23 against 22", "22 against 22, and needed more":
        assert shown in page(table, table.player)


def test_a_player_is_called_from_the_hub_and_their_sheet_until_they_roll(table, party):
    def calls(user):
        pages = (client_for(user).get(url).text for url in (table.url, party[0].get_absolute_url()))
        return ["The GM asks Ana for a check" in each for each in pages]

    [asked] = ask(table, party[:1])
    assert (calls(table.player), calls(table.teammate)) == ([True, True], [False, False])
    assert "Waiting for 1 roll" in client_for(table.gm).get(table.url).text
    roll(table, asked, table.player)
    assert calls(table.player) == [False, False]


def test_someone_without_the_skill_rolls_it_at_level_0(table, party):
    skills = [{"name": "Climb", "level": 3, "characteristic": "strength"}]
    cleo = table.character("Cleo", stats={"skills": skills})
    asked = ask(table, [cleo, party[0]], {"skill": "skill:climb", "difficulty": 20})
    assert "23 against 20" in roll(table, asked[0], dice="10").text
    assert "20 against 20" in roll(table, asked[1], dice="10").text


def test_a_megazoria_check_takes_faces_or_a_count(db):
    table = Table("megazoria")
    stats = {"characteristics": {"reflexes": 3}}
    party = [table.character(name, stats=stats) for name in ("Ana", "Bea")]
    asked = ask(table, party, {"characteristic": "reflexes", "difficulty": 6})
    # 1 − (5/6)³
    assert "42.1%" in page(table, table.gm)
    assert "Passed: 0 of 2" in roll(table, asked[0], dice="155").text
    assert "Passed: 1 of 2" in roll(table, asked[1], dice="2").text


@pytest.mark.postgres
def test_a_roll_stands_until_the_gm_takes_it_back(table, party):
    asked, _ = ask(table, party)
    roll(table, asked, dice="3", seen=0)
    again = roll(table, asked, dice="18", seen=0)
    assert (again.status_code, "15 against 22" in again.text) == (409, True)
    post(table, f"checks/rolls/{asked.pk}/take-back", seen=0)
    assert roll(table, asked, dice="18", seen=0).status_code == 409
    assert "rolled again" in roll(table, asked, dice="18", seen=1).text


def test_dice_that_cannot_be_used_roll_nothing(table, party):
    asked, _ = ask(table, party)
    assert roll(table, asked, table.player, dice="777").status_code == 422
    table.campaign.players_type_dice = False
    table.campaign.save()
    assert roll(table, asked, table.player, dice="18").status_code == 422
    assert not CheckRoll.objects.filter(events__isnull=False).exists()


@pytest.mark.parametrize(("how", "tally"), [({}, " of 2"), ({"stop": "yes"}, "Passed: 1 of 1")])
def test_the_gm_rolls_for_the_rest_or_stops_waiting(table, party, how, tally):
    asked, _ = ask(table, party)
    roll(table, asked, dice="18")
    finished = post(table, f"checks/{asked.group_id}/finish", **how).text
    assert tally in finished
    assert "30 against 22" in finished
    assert not CheckRoll.objects.filter(events__isnull=True).exists()


def test_what_is_secret_changes_nothing_on_a_players_pages(table, party):
    def seen():
        pages = (player.get(url).text for url in urls)
        return [re.sub(r'value="\w{64}"|"X-CSRFToken": "\w+"', "", each) for each in pages]

    urls = table.url, f"{table.url}checks/", party[0].get_absolute_url()
    player = client_for(table.player)
    before = seen()
    asked, _ = ask(table, party, secret="on")
    roll(table, asked)
    post(table, "dice", formula="d20", secret="on")
    assert seen() == before


def test_only_so_many_checks_wait(table, party, monkeypatch):
    monkeypatch.setattr("combat.checks.operations.MAX_WAITING", 1)
    ask(table, party)
    refused = post(table, "checks/new", characters=party[0].pk, reason="Typed", **AGILITY)
    assert (refused.status_code, "Typed" in refused.text) == (422, True)
    assert table.campaign.checks.count() == 1


def test_plain_dice_are_rolled_once_and_shown_with_their_sum(table):
    for _ in range(2):
        post(table, "dice", table.player, formula="2d6-1", submission="dice-")
    first, second = PlainRoll.objects.get().faces
    shown = page(table, table.teammate)
    assert f"<b>{first + second - 1}</b>" in shown
    assert f"{first} + {second} − 1" in shown


@pytest.mark.parametrize("sent", [{"formula": "2x6"}, {"formula": "2d8", "secret": "on"}])
def test_refused_dice_keep_what_was_typed(table, sent):
    refused = post(table, "dice", table.player, **sent)
    assert (refused.status_code, f'value="{sent["formula"]}"' in refused.text) == (422, True)
    assert not PlainRoll.objects.exists()


def test_a_plain_roll_that_is_taken_back_stays_in_the_list(table):
    post(table, "dice", formula="d6")
    post(table, f"dice/{PlainRoll.objects.get().pk}/take-back")
    assert PlainRoll.objects.get().taken_back


def test_only_the_latest_plain_rolls_are_kept(table, monkeypatch):
    monkeypatch.setattr("combat.checks.operations.KEPT", 2)
    for formula in "d4", "d6", "d8":
        post(table, "dice", formula=formula)
    assert [each.formula for each in PlainRoll.objects.order_by("pk")] == ["d6", "d8"]


def test_secret_checks_and_rolls_never_push_out_those_that_players_see(table, party, monkeypatch):
    monkeypatch.setattr("combat.checks.operations.KEPT", 1)
    ogre = table.character("Ogre", kind="npc")
    for reason, secret in ("Oldest", {}), ("Latest", {}), ("Unseen", {"secret": "on"}):
        ask(table, party, reason=f"{reason} check", **secret)
        post(table, "dice", formula="d6", reason=f"{reason} roll", **secret)
    ask(table, [ogre])

    shown = re.findall(r"(?:Oldest|Latest|Unseen) \w+", page(table, table.player))
    assert set(shown) == {"Latest check", "Latest roll"}
    assert (table.campaign.checks.count(), PlainRoll.objects.count()) == (2, 2)


def test_the_table_screen_shows_the_last_open_check_until_a_fight_begins(table, party, bandit):
    def screen():
        return browser().get("/screen/tv/").text

    Campaign.objects.update(screen_token="tv")
    anas, _, _ = ask(table, [*party, table.character("Spy", kind="npc")], reason="The wall")
    ask(table, party, reason="The trap", secret=True)
    roll(table, anas, table.player, dice="11")
    assert re.findall("The wall|The trap|Spy|Passes|Fails|Yet to roll", screen()) == [
        "The wall",
        "Passes",
        "Yet to roll",
    ]
    seat = table.running(party, [bandit])
    ask(table, party, reason="The rope")
    assert "Ambush" in screen()
    seat.play(Close())
    assert "Ambush" in screen()
    ask(table, party, reason="The lock")
    assert "The lock" in screen()
