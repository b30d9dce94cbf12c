"""A player who is on another page is called to a fight that begins, and to a check."""

import re

import pytest

from characters.signals import campaign_changed
from combat.rules.scene import Phase
from tests.checks.test_checks import ask, roll
from tests.journal.writing import viewer_of, write
from tests.table import client_for


@pytest.fixture
def elsewhere(table, hero, seat):
    """The live pages that have no call of their own, starting with a closed fight's board."""
    seat.post("act/close")
    assert seat.scene.phase is Phase.CLOSED
    page = write(viewer_of(table, table.gm), "The inn", audience="all")
    paths = "journal/", "packs/", "ledger/", f"characters/{hero.pk}/experience/"
    return [seat.url, page.get_absolute_url(), *(table.url + path for path in paths)]


def calls(user, urls):
    """Where the calls on each of these pages lead."""
    pages = (client_for(user).get(url).text for url in urls)
    return [re.findall(r'<a class="call\b[^>]*href="([^"]+)"', page) for page in pages]


def test_a_player_is_called_to_a_fight_once_it_begins(table, hero, bandit, elsewhere):
    urls = [*elsewhere, f"{table.url}checks/"]
    second = table.prepared([hero], [bandit], name="The bridge")
    assert calls(table.player, urls) == [[]] * 7
    second.post("act/begin")
    assert calls(table.player, urls) == [[second.url]] * 7


def test_a_player_is_called_to_a_check_until_they_roll(table, hero, elsewhere):
    [asked] = ask(table, [hero])
    assert calls(table.player, elsewhere) == [[asked.group.get_absolute_url()]] * 6
    assert calls(table.teammate, elsewhere[:1]) == [[]]
    roll(table, asked, table.player)
    assert calls(table.player, elsewhere[:1]) == [[]]


def test_only_a_change_of_phase_wakes_the_pages_of_the_whole_campaign(table, hero, bandit):
    seat, woken = table.prepared([hero], [bandit]), []

    def note(encounter_id=None, **_):
        woken.append(encounter_id)

    campaign_changed.connect(note)
    seat.post("act/begin")
    seat.post("auto")
    campaign_changed.disconnect(note)
    assert woken[-2:] == [None, seat.id]


def test_a_second_check_calls_while_an_older_one_waits(table, hero, seat):
    older, newer = (ask(table, [hero])[0].group.get_absolute_url() for _ in range(2))
    urls = [table.url, seat.url, hero.get_absolute_url(), f"{table.url}packs/"]
    for found in calls(table.player, urls):
        assert [url for url in found if url != seat.url] == [newer, older]


@pytest.mark.parametrize("gone", ["archived", "dead"])
def test_nobody_is_awaited_who_can_no_longer_roll(table, hero, gone):
    ask(table, [hero])
    setattr(hero, gone, True)
    hero.save()
    for user in table.gm, table.player:
        assert "call-check" not in client_for(user).get(table.url).text


def test_a_page_that_isnt_live_asks_for_its_calls(table, hero):
    player = client_for(table.player)

    def polled(html):
        return player.get(re.search(r'hx-get="([^"]+/calls/[^"]+)"', html)[1])

    page = player.get(f"{table.url}rules/").text
    assert polled(page).status_code == 204
    [asked] = ask(table, [hero])
    assert asked.group.get_absolute_url() in polled(page).text
    assert polled(polled(page).text).status_code == 204
    assert "/calls/" not in client_for(table.gm).get(f"{table.url}rules/").text
