"""Writing pages through their forms, and who may read them."""

import pytest
from django.db import connection

from characters.journal import sessions
from characters.journal.embedding import picture_markdown
from characters.models import JournalPage
from characters.models import journal as limits
from characters.pictures.storing import add_picture
from characters.prose import markup
from tests.guards.browsing import Page
from tests.journal.writing import Editor, viewer_of, write
from tests.pictures.samples import upload
from tests.table import browser


@pytest.fixture
def gm(table):
    return viewer_of(table, table.gm)


@pytest.fixture
def player(table):
    return viewer_of(table, table.player)


def readers_of(table, url):
    users = table.gm, table.player, table.teammate, table.outsider
    return " ".join(user.username for user in users if browser(user).get(url).status_code == 200)


def text_of(page):
    page.refresh_from_db()
    return page.text


@pytest.mark.parametrize(
    ("kind", "heading"), [("adventure", "New adventure"), ("place", "New place"), ("", "New page")]
)
def test_a_new_page_is_headed_by_its_kind(table, kind, heading):
    page = browser(table.gm).get(f"{table.url}journal/new/?kind={kind}").text
    assert heading in page.partition("<h1>")[2].partition("</h1>")[0]


def test_a_page_is_secret_until_it_is_shared(table):
    Editor(table.gm, f"{table.url}journal/new/?kind=session").save(text="**Rain**")
    page = JournalPage.objects.get()
    url = page.get_absolute_url()

    assert (page.name, page.kind) == ("Session 1", "session")
    assert "<strong>Rain</strong>" in browser(table.gm).get(url).text
    assert readers_of(table, url) == "marta"
    assert Editor.of(table.gm, page).save(audience="chosen").status_code == 422
    for audience, expected in ("chosen", "marta teo"), ("all", "marta pau teo"), ("gms", "marta"):
        Editor.of(table.gm, page).save(audience=audience, readers=[table.teammate.pk])
        assert readers_of(table, url) == expected


def test_a_players_page_is_theirs_and_the_gms(table):
    url = Editor(table.player, f"{table.url}journal/new/").save(name="Diary")["Location"]

    assert readers_of(table, url) == readers_of(table, f"{url}edit/") == "marta pau"


def test_a_gm_who_becomes_a_player_loses_the_gms_pages(table, gm):
    url = write(gm, "Plans").get_absolute_url()
    table.campaign.memberships.update(is_gm=False)

    assert readers_of(table, url) == ""


def test_readers_can_edit_a_page_that_lets_them_but_not_share_or_delete_it(table, gm):
    page = write(gm, "Loot", "Rope", "chosen", [table.player.pk], readers_edit=True)
    Editor.of(table.player, page).save(text="Rope, lamp", audience="all")

    assert (text_of(page), page.audience) == ("Rope, lamp", "chosen")
    assert browser(table.player).post(f"{page.get_absolute_url()}delete/").status_code == 403


def test_a_player_neither_sees_nor_destroys_a_passage(table, gm, player):
    page = write(player, "Diary", "First")
    url, client = page.get_absolute_url(), browser(table.player)
    Editor.of(table.gm, page).save(text="First\n\n:::gm\nSECRET\n:::\n\nSecond")
    editor = Editor.of(table.player, page)

    assert editor.data["text"] == "First\n\nSecond"
    assert editor.save(text="::: mine").status_code == 422
    editor.save(text="All new")
    assert text_of(page) == "All new\n\n:::gm\nSECRET\n:::"
    client.post(f"{url}versions/{page.versions.earliest('pk').pk}/restore/")
    assert text_of(page) == "First\n\n:::gm\nSECRET\n:::"
    client.post(f"{url}delete/")
    assert readers_of(table, url) == "marta"


def test_two_editors_keep_each_others_work(table, gm):
    page = write(gm, "Inn", "one\ntwo\nthree")
    first, second = Editor.of(table.gm, page), Editor.of(table.gm, page)
    first.save(text="ONE\ntwo\nthree", name="The inn")
    second.save(text="one\r\ntwo\r\nTHREE", kind="place")

    assert (text_of(page), page.name, page.kind) == ("ONE\ntwo\nTHREE", "The inn", "place")


def test_a_clash_shows_both_texts_and_saves_only_when_sent_again(table, gm):
    page = write(gm, "Inn", "one")
    first, second = Editor.of(table.gm, page), Editor.of(table.gm, page)
    first.save(text="theirs")
    refused = second.save(text="mine")

    assert (refused.status_code, text_of(page)) == (422, "theirs")
    assert refused.context["changes"] == [("-", "theirs"), ("+", "mine")]
    Editor(table.gm, second.url, refused).save()
    assert list(page.versions.order_by("pk").values_list("text", flat=True)) == [
        "one",
        "theirs",
        "mine",
    ]


def test_a_secret_added_meanwhile_is_no_clash_for_a_player(table, player):
    page = write(player, "Diary", "one")
    editor = Editor.of(table.player, page)
    Editor.of(table.gm, page).save(text="one\n\n:::gm\nSECRET\n:::")

    assert editor.save(text="two").status_code == 302
    assert text_of(page) == "two\n\n:::gm\nSECRET\n:::"


def test_only_the_latest_versions_are_kept_and_a_player_gets_only_theirs(table, gm, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VERSIONS", 2)
    page = write(gm, "Inn", "one", "all", readers_edit=True)
    for text in "two", "three":
        Editor.of(table.gm, page).save(text=text)
    restore = f"{page.get_absolute_url()}versions/{page.versions.earliest('pk').pk}/restore/"

    assert browser(table.player).post(restore).status_code == 404
    browser(table.gm).post(restore)
    assert (text_of(page), page.versions.count(), page.size) == ("two", 2, len("twothreetwo"))


def test_a_picture_is_seen_by_those_who_read_the_text_that_uses_it(table, gm):
    picture = add_picture(gm, upload())
    page = write(gm, "Map", f":::gm\n{picture_markdown(picture)}\n:::", "chosen", [table.player.pk])
    assert readers_of(table, picture.url) == "marta"

    Editor.of(table.gm, page).save(text=f"![map](http://testserver{picture.url})")
    assert text_of(page) == f"![map](picture:{picture.key})"
    assert readers_of(table, picture.url) == "marta pau"
    browser(table.gm).post(f"{picture.get_absolute_url()}delete/")
    assert "Missing picture" in browser(table.player).get(page.get_absolute_url()).text


def test_a_player_cannot_get_a_secret_picture_by_using_it(table, gm, player):
    picture, page = add_picture(gm, upload()), write(player, "Diary")
    for text in picture_markdown(picture), f"[a](picture:{picture.key})", f"![]({picture.url})":
        Editor.of(table.player, page).save(text=text)

        assert readers_of(table, picture.url) == "marta"


def test_links_lead_only_to_what_the_reader_may_open(table, gm, hero, bandit):
    fight, secret = table.prepared([hero], [bandit]), write(gm, "Plans")
    page = write(gm, "Inn", "[[inigo]] [[Bandit]] [[Ambush]] [[Plans]]", "all")
    targets = {each.get_absolute_url() for each in (hero, bandit, secret)} | {fight.url}

    def linked(user, start=page):
        url = start.get_absolute_url()
        return set(Page(url, browser(user).get(url)).links)

    assert linked(table.gm) >= targets
    assert linked(table.player) & targets == {hero.get_absolute_url()}
    assert page.get_absolute_url() in linked(table.player, hero) & linked(table.gm, secret)


def test_a_link_in_a_passage_is_no_backlink_for_a_player(table, gm, hero):
    write(gm, "The traitor", ":::gm\n[[Íñigo]]\n:::", "all")
    gms, players = (browser(user).get(hero.get_absolute_url()) for user in (table.gm, table.player))

    assert "The traitor" in gms.text
    assert "The traitor" not in players.text


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [
        ("MAX_TEXT", 5, "up to 5 characters"),
        ("MAX_LINKS", 1, "up to 1 links"),
        ("MAX_PAGES", 0, "holds 0 pages"),
        ("MAX_JOURNAL_SIZE", 20, "with their versions"),
    ],
)
def test_past_a_limit_the_text_is_handed_back(table, monkeypatch, limit, value, reason):
    monkeypatch.setattr(limits, limit, value)
    response = Editor(table.gm, f"{table.url}journal/new/").save(name="Inn", text="[[a]] [[b]]")

    assert reason in response.text
    assert "[[a]] [[b]]" in response.text
    assert not JournalPage.objects.exists()


def test_a_long_page_is_parsed_before_its_campaign_is_locked(table, gm, monkeypatch):
    page, parse, depths = write(gm, "Notes"), markup.parse, []

    def noting(text, budget):
        depths.append(len(connection.atomic_blocks))
        return parse(text, budget)

    editor, outside = Editor.of(table.gm, page), len(connection.atomic_blocks)
    monkeypatch.setattr(markup, "parse", noting)
    text = ("A [[link]] " + "word " * 200 + "\n\n:::gm\nsecret\n:::\n\n") * 240

    assert editor.save(text=text, submission="once").status_code == 302
    assert len(text_of(page)) > 245_000
    assert set(depths) == {outside}


def test_a_text_that_would_cost_too_much_is_handed_back(table):
    text = "[a]: http://x/" + "y" * 25_000 + "\n\n" + "[a] " * 6_000
    response = Editor(table.player, f"{table.url}journal/new/").save(name="Inn", text=text)

    assert response.status_code == 422
    assert "too much formatting" in response.text
    assert len(response.content) < 3 * len(text)


def test_a_recap_starts_a_session_page_and_taking_it_back_removes_that(table, gm, player):
    write(gm, "Session 1", kind="session", date="2020-01-01")
    write(player, "My night", kind="session")
    page = sessions.append_to_session(gm, "## Ambush\n\nWe won.\n")

    assert (page.name, page.audience) == ("Session 2", "all")
    assert sessions.take_back(gm, page.key, "## Ambush\n\nWe won.\n")
    assert JournalPage.objects.count() == 2


def test_a_recap_is_taken_back_from_among_other_text_unless_it_was_edited(table, gm):
    page = write(gm, "Tonight", "Before", "all", kind="session")
    for recap in "First", "Second":
        assert sessions.append_to_session(gm, recap) == page

    assert sessions.take_back(gm, page.key, "First")
    assert text_of(page) == "Before\n\nSecond"
    Editor.of(table.gm, page).save(text="Before\n\nSecond, and glorious")
    assert not sessions.take_back(gm, page.key, "Second")
    assert not sessions.take_back(gm, "gone", "Second")
