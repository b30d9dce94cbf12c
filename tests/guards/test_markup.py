"""Markup in every name and note stays text."""

import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from characters.models import User
from combat.models import GameTable
from tests.building import built_once
from tests.guards.browsing import Page, crawl
from tests.guards.routes import url_of
from tests.guards.world import World
from tests.soaking import SOAKING, length
from tests.table import browser

# It would leave an attribute in either quotes, open a tag, run as a template and make a link.
MARKUP = """" evil=1 ' evil=1 <evil>{{7|add:7}}[a](b)"""
LINES = "\r\revent: evil\n\nevent: evil"
# Routes that are sure to show some of it.
NAMING = (
    "hub",
    "board-events",
    "download-log",
    "sheet",
    "rules",
    "members",
    "screen",
    "join",
    "journal",
    "page",
    "edit-page",
    "pictures",
    "shown",
    "packs",
    "ledger",
    "experience",
    "summary",
    "spoils",
)
# How far links are followed. Few of the other pages differ between the systems.
NEARBY = {"3d6": "/", "megazoria": ("/campaigns/saga/characters/", "/campaigns/saga/checks/")}


def dress(text):
    return text + MARKUP


@built_once
def dressed_world(system):
    world = World(system, dress)
    campaign = world.campaign
    for item in campaign.items.all():
        item.name = item.name.removesuffix(MARKUP)[:30] + item.key[:8] + MARKUP
        item.save()
    for table in GameTable.objects.filter(campaign=campaign):
        if isinstance(table.data, list) and "name" in table.data[0]:
            # Short enough for the names of a life path.
            names = (dress(f"{row['name'][:12]} {n}") for n, row in enumerate(table.data))
            table.data = [row | {"name": next(names)} for row in table.data]
            table.save()
    for user in world.gm, world.player, world.teammate:
        user.username = dress(user.username)
        User.objects.filter(pk=user.pk).update(username=user.username)
    campaign.description += LINES
    campaign.coin = "<evil>"
    campaign.save()
    campaign.encounters.update(gm_notes=MARKUP + LINES)
    campaign.characters.update(notes=MARKUP + LINES)
    return world


def shows_markup_as_text(page):
    """Whether the page has any of it. Fails if it has it as anything but text."""
    response, source = page.response, page.source
    kind = response["Content-Type"].partition(";")[0]
    assert "evil=" not in str(response.headers), page.url
    if kind == "text/markdown":
        source = MarkdownIt().render(source)
        assert "<a" not in source
    elif kind == "text/event-stream":
        events = [line for line in response.content.splitlines() if line.startswith(b"event:")]
        assert events in ([b"event: page"], [b"event: shown", b"event: page"]), page.url
    elif kind != "text/html":
        assert (
            response.get("Content-Disposition", "").startswith("attachment") or "evil" not in source
        )
        return False
    assert "<evil" not in source, page.url
    assert not [tag for tag, attrs in page.elements if "evil" in attrs], page.url
    assert "<evil>14" not in unescape(source), f"{page.url} ran it as a template"
    # A recap is edited as Markdown, in which names are already escaped.
    prose = re.sub('(?s)<textarea name="recap".*?</textarea>', "", source)
    assert "&lt;evil" not in unescape(prose), f"{page.url} escaped it twice"
    return MARKUP in unescape(source)


@pytest.mark.soak
def test_markup_stays_text_on_every_page(system, db):
    world = dressed_world(system)
    gm, player, stranger = browser(world.gm), browser(world.player), browser()
    showing = set()

    def look(client, *start, **options):
        showing.update(
            page.url for page in crawl(client, *start, **options) if shows_markup_as_text(page)
        )

    for number, _ in enumerate(world.moments()):
        drawers = world.seat.url if SOAKING or number == 0 else ()
        for client in gm, player:
            look(client, world.seat.url, within=drawers, per_route=1)
    named = [url_of(name, world) for name in NAMING]
    for client in gm, player:
        look(client, *named, "/", per_route=length(1, 3), within=length(NEARBY[system], "/"))
    look(
        player, url_of("shown", world), url_of("page", world), within=world.diary.get_absolute_url()
    )
    look(gm, url_of("search", world) + "?q=evil", within=())
    look(stranger, world.screen, url_of("join", world), within=world.screen)

    for name in NAMING:
        assert url_of(name, world) in showing, name


def test_markup_stays_text_in_a_forecast_and_its_charts(system, db, answers_at_once):
    answers_at_once(8)
    world = dressed_world(system)
    url = f"{world.planned.url}forecast/"
    page = Page(url, browser(world.gm).get(url))
    assert shows_markup_as_text(page)
    assert "<svg" in page.source
