"""Pau and the table screen look around, and must find no secret. The GM must find them."""

import re
from collections import Counter

import pytest
from django.utils import translation

from combat.rules.scene import Casting, Phase, Reveal
from tests.guards.browsing import text_of
from tests.guards.chronicle.chronicle import deed
from tests.guards.chronicle.fighting import choose
from tests.guards.test_secrets import offered
from tests.table import Seat, browser

MARKER = re.compile(r"secret-[a-z]+", re.IGNORECASE)
OF_A_FIGHT = "", "events/", "log/", "log.md", "field/?format=json", "summary/"
OF_A_CAMPAIGN = (
    *("", "events/", "characters/", "encounters/", "packs/", "ledger/", "checks/", "pictures/"),
    *("journal/", "journal/download/", "shown/", "search/?q=e", "search/?q=0"),
)


def _check(story, url, text, hidden=()):
    wanted = "|".join([MARKER.pattern, story.map.key, *hidden])
    if found := re.search(wanted, text, re.IGNORECASE):
        pytest.fail(f"{url} tells a secret: {text[max(found.start() - 200, 0) : found.end() + 50]}")


def _read(story, user, url):
    headers = {"Accept-Language": story.pick(["en", "es"]), "HX-Request": story.pick(["", "true"])}
    # A request leaves its language active.
    with translation.override("en"):
        response = story.clients[user].get(url, headers=headers)
    assert response.status_code in (200, 204), url
    return text_of(response)


def _look(story, urls, hidden=()):
    for url in urls:
        _check(story, url, _read(story, story.player, url), hidden)
    return True


def _hidden_ids(fight):
    """Only those who joined hidden have ids that look like no other number."""
    roles = (role for role in fight.scene.roles if role.casting is not Casting.PLAYER)
    return [str(role.id) for role in roles if role.reveal is Reveal.HIDDEN and role.id > 10**9]


@deed(10)
def look_at_a_fight(story):
    bout, fight = choose(story, Phase.RUNNING, Phase.CLOSED)
    if not bout:
        return False
    urls = [fight.encounter.get_absolute_url() + each for each in story.some(OF_A_FIGHT, 2)]
    return _look(story, urls, _hidden_ids(fight))


@deed(5)
def look_at_the_campaign(story):
    pages = story.viewer(story.player).readable_pages().order_by("pk")
    own = story.pick(story.party.filter(owner=story.player)).get_absolute_url()
    urls = [story.url + each for each in OF_A_CAMPAIGN]
    urls += [each.get_absolute_url() for each in (story.pick(pages), story.pick(story.party))]
    return _look(story, story.some([*urls, f"{own}experience/", f"{own}pack/give/"], 2))


@deed(3)
def look_as_the_gm(story):
    bout, fight = choose(story, *Phase)
    return bout and _read(story, story.gm, fight.encounter.get_absolute_url())


@deed(1)
def search_for_a_secret(story):
    """A hit alone would give one away, even with nothing of it shown."""
    found = browser(story.player).get(f"{story.url}search/", {"q": "secret-"})
    assert found.context["groups"] == []
    return True


@deed(3)
def look_at_the_screen(story):
    response = browser().get(f"/screen/{story.campaign.screen_token}/")
    assert response.status_code == 200
    _check(story, "the screen", response.text)
    return True


@deed(1)
def try_what_the_board_offers(story):
    """Pau opens every drawer and sends every form. What they do is rolled back."""
    bout, fight = choose(story, Phase.RUNNING)
    if not bout:
        return False
    story.seat = Seat(story, fight)
    for page in offered(story.clients[story.player], story, Counter()):
        _check(story, page.url, page.source, _hidden_ids(fight))
    return True


def _logs(story):
    begun = story.campaign.encounters.exclude(phase=Phase.PREPARED).order_by("pk")
    return [f"{each.get_absolute_url()}log.md" for each in begun]


def a_log_has_a_secret(story):
    return any(MARKER.search(_read(story, story.gm, url)) for url in _logs(story))


def look_everywhere(story):
    logs = _logs(story)
    _look(story, [*logs, *(story.url + each for each in OF_A_CAMPAIGN)])
    # Or the search would be for what isn't there to find.
    for urls in logs, [f"{story.url}journal/download/"]:
        assert any(MARKER.search(_read(story, story.gm, url)) for url in urls)
