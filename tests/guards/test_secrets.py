"""Nothing of the GM's reaches a player or the table screen, by any way."""

import re
from collections import Counter
from itertools import chain, count, islice

import pytest

from megazoria.search.sources import SOURCES
from tests.guards.browsing import Form, Page, attempt, crawl, route_of, send
from tests.guards.routes import ACTIONS, ROUTES, Rank, url_of
from tests.guards.scripts import TEMPER_IN_WORDS
from tests.guards.world import in_any_system
from tests.soaking import SOAKING, in_turn, length, some
from tests.table import browser

# Attributes that hold database keys and counters, which may be any number.
KEYS = re.compile(
    r"id|for|name|href|action|formaction|hx-.*|aria-(?!label$|value).*|data-s.*|data-from|title"
)
# The one part of the odds that rests on no foe's statistics.
CAUGHT = re.compile('<p class="hint">A hit catches:.*?</p>')
# The minutes past the hour may be any number too.
CLOCK = re.compile(r"\d\d?:\d\d( [ap]\.m\.)? UTC")
# How many pages of one route are read at a time.
PER_ROUTE = length(2, 20)


def secrets_in(page, world):
    everything = f"{page.source} {page.response.headers}"
    hidden = rf"SECRET[\w-]*|{world.id_of(world.lurker)}|{world.map.key}"
    shown = [
        value
        for tag, attrs in page.elements
        for name, value in attrs.items()
        if not KEYS.fullmatch(name) and not (name == "value" and _is_key(tag, attrs))
        if tag not in ("time", "path", "circle", "rect")
    ]
    text = CLOCK.sub("", " ".join(page.words + shown))
    numbers = re.findall(r"(?<![\w.,-])\d+(?![\w%]|[.,]\d)", text)
    telling = {number for number in numbers if int(number) in world.script.numbers}
    return {*re.findall(hidden, everything, re.IGNORECASE)} - {"secret"} | telling


def _is_key(tag, attrs):
    return (
        tag == "option" or attrs.get("type") == "checkbox" or attrs.get("name") in ("seq", "next")
    )


def live_pages(world):
    board, sheet = world.seat.url, world.ana.get_absolute_url()
    pages = [world.url, board, sheet]
    return [*pages, *(f"{page}events/" for page in pages), f"{board}log/", f"{board}log.md"]


def read(client, urls):
    return (Page(url, client.get(url)) for url in urls)


def is_new(form, tried):
    kind = form.method, form.url, *form.data
    tried[kind] += 1
    return SOAKING or tried[kind] == 1


def offered(client, world, tried):
    """The board, and whatever its drawers, odds and forms answer. Only a soak repeats a form."""
    for page in crawl(client, world.seat.url, within=world.seat.url, per_route=PER_ROUTE):
        yield page
        forms = [f for f in page.forms if f.url.startswith(world.seat.url) and is_new(f, tried)]
        for form in forms:
            yield Page(form.url, attempt(client, form, form.data))
        for form in length([form for form in forms if form.method == "post"][:1], forms):
            for change in {"seq": 0}, {"dice-attack": "7"}:
                yield Page(form.url, attempt(client, form, form.data | change))


def assert_none_in(pages, world, moment, words=()):
    for page in pages:
        found = secrets_in(page, world) | {each for each in words if each in page.source}
        assert not found, f"{page.url}, at: {moment}"


def test_the_gm_is_shown_every_secret(world):
    """Or the tests below would be looking for what isn't there to find."""
    gm = browser(world.gm)
    list(world.moments())
    urls = [world.url, f"{world.url}members/", world.planned.url, *live_pages(world)]
    urls += [f"{world.url}{path}/" for path in ("pictures", "packs", "ledger", "journal", "checks")]
    urls += [url_of("experience", world, character_id=world.bea.pk), url_of("board-notes", world)]
    versions = url_of("page-versions", world)
    urls += [f"{versions}?version={each.pk}" for each in world.diary.versions.all()]
    urls += [each.get_absolute_url() for each in world.campaign.characters.all()]
    found = set().union(*(secrets_in(page, world) for page in read(gm, urls)))

    assert {
        *world.secrets,
        *map(str, world.script.numbers),
        str(world.id_of(world.lurker)),
    } <= found
    assert all(each in gm.get(world.ogre.get_absolute_url()).text for each in TEMPER_IN_WORDS)


@pytest.mark.soak
def test_no_secret_reaches_a_player_or_the_screen_at_any_moment_of_a_fight(world):
    player, screen, gm = browser(world.player), browser(), browser(world.gm)
    viewed_as = [f"{world.seat.url}events/?as={each}" for each in (world.player.pk, 0)]
    tried = Counter()
    for turn, moment in enumerate(world.moments()):
        pages = chain(
            offered(player, world, tried),
            read(player, in_turn(live_pages(world), turn, 3)),
            read(screen, in_turn([world.screen, f"{world.screen}events/"], turn, 2)),
            read(gm, in_turn(viewed_as, turn, 2)),
        )
        # Elsewhere the rules and a player's own sheet form list every tactic.
        assert_none_in(pages, world, moment, TEMPER_IN_WORDS)


@pytest.mark.soak
def test_no_secret_is_on_any_page_that_a_player_can_reach(world):
    player = browser(world.player)
    moments = world.moments()
    start = [url_of(name, world) for name, rank in ROUTES.items() if Rank.ACCOUNT <= rank < Rank.GM]
    for stretch in islice(moments, 1), moments:
        *_, moment = stretch
        pages = crawl(player, *start, within=world.url, per_route=PER_ROUTE)
        assert_none_in(pages, world, moment)


@pytest.mark.soak
def test_no_secret_is_in_the_arithmetic_that_a_player_can_ask_for(world):
    list(world.moments())
    player, gm, found = browser(world.player), browser(world.gm), set()
    for seq in some(range(world.seat.seq + 1), 15):
        for position in count():
            url = url_of("arithmetic", world, seq=seq, position=position)
            assert_none_in(read(player, [url]), world, "the end")
            page = Page(url, gm.get(url))
            if page.response.status_code == 404:
                break
            found |= secrets_in(page, world)
    assert found & set(map(str, world.script.numbers))


def test_a_player_gets_no_odds_that_would_give_a_foes_statistics_away(world):
    player, gm, asked = browser(world.player), browser(world.gm), set()
    for moment in world.moments():
        board = Page(world.seat.url, player.get(world.seat.url))
        forms = [form for form in board.forms if "/odds/" in form.url]
        for form in forms:
            assert not CAUGHT.sub("", send(player, form, form.data).text), (
                f"{form.url}, at: {moment}"
            )
            if send(gm, form, form.data).content:
                asked.add(route_of(form.url)[1])

    ranks, previews = ACTIONS[world.campaign.system], world.seat.fight.system.odds.previews
    assert asked == {name for name in previews if ranks[name] is Rank.OWNER}


@in_any_system
def test_a_gm_viewing_as_a_player_is_led_to_that_players_log(world):
    next(world.moments())
    logs = f"{world.seat.url}log"
    pages = list(crawl(browser(world.gm), f"{world.seat.url}?as={world.player.pk}", within=logs))

    assert any("log.md" in page.url for page in pages)
    assert_none_in(pages, world, "viewing as a player")


@in_any_system
def test_a_search_finds_no_secret(world):
    next(world.moments())
    player = browser(world.player)
    for query in "q=lurk", "q=e&kind=npc", "kind=template", "archived=1", f"as={world.gm.pk}":
        assert_none_in(read(player, [f"{world.url}characters/?{query}"]), world, query)
    assert "Ogre" in player.get(f"{world.url}characters/?q=ogr").text


def test_the_campaigns_search_finds_nothing_by_a_secret(world):
    next(world.moments())
    url = url_of("search", world)
    gm, player = (browser(user).get(url, {"q": "SECRET-"}) for user in (world.gm, world.player))
    everything = [f"{url}?q=e&in={source}" for source in SOURCES]

    assert {group["key"] for group in gm.context["groups"]} >= set(SOURCES) - {"rules", "equipment"}
    assert player.context["groups"] == []
    assert_none_in(read(browser(world.player), everything), world, "a search")


@in_any_system
def test_no_secret_is_in_the_journal_by_any_other_way(world):
    next(world.moments())
    player, screen = browser(world.player), browser()
    screen.get(world.screen)
    versions = url_of("page-versions", world)
    urls = [f"{versions}?version={each.pk}" for each in world.diary.versions.all()]
    preview = {"text": f"[[Ana]] ![](picture:{world.map.key}) ![]({world.map.url})"}

    assert_none_in(read(player, urls), world, "versions")
    assert_none_in(read(screen, [url_of("shown", world)]), world, "shown")
    assert "<img" not in player.post(url_of("preview-page", world), preview).text
    assert "<img" in browser(world.gm).post(url_of("preview-page", world), preview).text


def test_no_secret_is_in_the_packs_or_the_recap_by_any_other_way(world):
    list(world.moments())
    player, names = browser(world.player), ("packs", "packs-events", "ledger", "ledger-events")
    npcs = world.ogre, world.lurker
    urls = [f"{url_of(name, world)}?character={npc.pk}" for name in names for npc in npcs]
    urls += [f"{url_of('raise-odds', world)}?foe={npc.uid}" for npc in npcs]
    recap = browser(world.gm).get(url_of("spoils", world)).context["form"].initial["recap"]

    assert_none_in(read(player, [*urls, url_of("summary", world)]), world, "the end")
    assert "5 crowns: Someone → Ana" in player.get(url_of("ledger", world)).text
    assert "[[Ambush]]" in recap
    assert "SECRET" not in recap
    assert not set(re.findall(r"\d+", recap)) & set(map(str, world.script.numbers))


def test_a_secret_name_is_as_free_to_a_player_as_any_other(world):
    player = browser(world.player)
    url = world.last_step_of_a_hero
    forms = Page(url, player.get(url)).forms
    form = next(form for form in forms if form.url == url_of("new-hero", world))

    assert send(player, form, form.data | {"name": world.lurker.name}).status_code == 302


@pytest.mark.soak
def test_naming_a_hidden_fighter_gets_the_same_answer_as_naming_nobody(world):
    player = browser(world.player)
    hidden, nobody, tried = str(world.id_of(world.lurker)), "731999999", Counter()

    def answer(form, field, id):
        response = attempt(player, form, form.data | {field: id})
        return response.status_code, _without_tokens(response.text).replace(id, "ID")

    for moment in world.moments():
        board = Page(world.seat.url, player.get(world.seat.url))
        forms = [form for form in board.forms if form.url.startswith(world.seat.url)]
        seq = world.seat.seq_for(world.player)
        forms += [
            Form(method, url_of("act", world, name=name), True, {"seq": seq, "fighter": 0})
            for name, rank in ACTIONS[world.campaign.system].items()
            for method in ("get", "post")
            if rank is Rank.OWNER
        ]
        for form in (form for form in forms if is_new(form, tried)):
            for field in {"fighter", "target"} & form.data.keys():
                assert answer(form, field, hidden) == answer(form, field, nobody), (form, moment)


def _without_tokens(html):
    return re.sub(r"\b\w{64}\b", "", html)
