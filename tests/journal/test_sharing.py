"""How pages get out: Show now, live pages, the hub's cards, the download and archives."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.template import Context, Template
from django.utils import timezone, translation

from characters.journal import showing
from characters.journal.embedding import picture_markdown
from characters.journal.html import of_field
from characters.journal.templatetags import last_recap
from characters.journal.views.reading import _listing
from characters.models import PageLink, Showing
from characters.pictures.storing import add_picture
from characters.web import shown_now
from characters.web.live import feeds
from characters.web.live.feeds import Credentials, Feed
from characters.web.pages import LiveTemplate
from combat.board.views.screen import ScreenPage
from combat.rules.staging import Begin, Close
from megazoria import archives
from tests.archives.saga import first, imported, lines_of, repacked
from tests.checks.test_checks import ask
from tests.journal.test_adventures import adventure, change
from tests.journal.writing import viewer_of, write
from tests.pictures.samples import upload
from tests.table import account, browser


@pytest.fixture
def gm(table):
    table.campaign.screen_token = "token"
    table.campaign.save()
    return viewer_of(table, table.gm)


def pushed(table):
    """What Pau's and Teo's journals and the table screen are sent, all in one refresh."""
    open_feeds = {
        "screen": Feed(table.campaign.pk, ScreenPage(), "en", Credentials(screen_token="token"))
    }
    for user in table.player, table.teammate:
        credentials = Credentials(user.pk, browser(user).session.session_key, user.password)
        index = LiveTemplate("journal/index.html#journal", _listing, ("", ""))
        open_feeds[user.username] = Feed(table.campaign.pk, index, "en", credentials)
    sent = dict(feeds.refresh(table.campaign.pk, list(open_feeds.values())))
    return {who: sent[feed].decode() for who, feed in open_feeds.items()}


def shown_to(table):
    return [who for who, frame in pushed(table).items() if frame.startswith("event: shown")]


def test_players_with_no_characters_are_not_pushed_each_others_pages(table, gm):
    write(gm, "For Pau", audience="chosen", readers=[table.player.pk])

    assert [who for who, frame in pushed(table).items() if "For Pau" in frame] == ["pau"]


def test_showing_a_secret_page_shares_it_until_it_is_made_secret_again(table, gm):
    page = write(gm, "Letter")
    browser(table.gm).post(f"{page.get_absolute_url()}show/")

    assert shown_to(table) == ["screen", "pau", "teo"]
    table.campaign.pages.update(audience="gms")
    assert shown_to(table) == []


def test_a_page_for_chosen_players_is_shown_only_to_them(table, gm):
    page = write(gm, "Letter", "Psst", "chosen", [table.player.pk])
    browser(table.gm).post(f"{page.get_absolute_url()}show/")
    url = f"{table.url}shown/"

    assert shown_to(table) == ["pau"]
    assert "Psst" in browser(table.player).get(url).text
    assert "Letter" not in browser(table.teammate).get(url).text
    assert "Letter" not in browser(table.gm).get(f"{url}?screen").text


@pytest.mark.parametrize("ending", ["stopped", "forgotten"])
def test_a_picture_is_seen_only_while_it_is_shown(table, gm, ending):
    picture = add_picture(gm, upload())
    browser(table.gm).post(f"{picture.get_absolute_url()}show/")
    assert browser(table.player).get(picture.url).status_code == 200

    if ending == "stopped":
        browser(table.gm).post(f"{table.url}shown/stop/")
    else:
        Showing.objects.update(time=timezone.now() - shown_now.LASTS)
    assert browser(table.player).get(picture.url).status_code == 404
    assert shown_to(table) == []


def test_beginning_a_fight_ends_a_handout_but_playing_it_does_not(table, gm):
    seat = table.prepared([table.character("Ana")], [table.character("Ogre", kind="template")])
    page = write(gm, "Letter")
    for action, audience in (Begin(), []), (Close(), ["screen", "pau", "teo"]):
        showing.show_page(gm, page)
        seat.play(action)
        assert shown_to(table) == audience


def test_a_call_to_roll_ends_a_handout_but_a_secret_check_does_not(table, gm, hero):
    showing.show_page(gm, write(gm, "Letter"))
    ask(table, [hero], secret="on")
    assert shown_to(table) == ["screen", "pau", "teo"]
    ask(table, [hero])
    assert shown_to(table) == []


def test_finishing_a_scene_ends_a_handout(table, gm):
    adventure(table, "Salt", "Inn")
    showing.show_page(gm, write(gm, "Letter"))
    change(table, "Inn", played="true")
    assert shown_to(table) == []


def test_the_hubs_cards_hold_only_what_the_viewer_may_read(table, gm):
    write(gm, "Session 1", "We **won**.\n\n:::gm\nSECRET\n:::", "all", kind="session")
    write(gm, "SECRET plans", kind="session")
    write(viewer_of(table, table.teammate), "SECRET diary")
    write(gm, "A letter", "", "chosen", [table.player.pk])
    cards = Template("{% load journal %}{% shared_lately viewer %}{% last_recap viewer %}")
    html = cards.render(Context({"viewer": viewer_of(table, table.player)}))

    assert "A letter" in html
    assert "We won." in html
    assert "SECRET" not in html
    assert html.count("Session 1") == 1


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("word " * 100 + "\n- We won.\n- We slept.", ["We won.", "We slept."]),
        ("word " * 100 + "end", ["…" + "word " * 83 + "end"]),
    ],
)
def test_the_hubs_recap_starts_at_a_line_if_it_can(table, gm, text, ending):
    write(gm, "Session 1", text, "all", kind="session")
    assert last_recap(gm)["ending"] == ending


def test_the_download_has_a_file_for_each_page_and_picture(table, gm):
    picture = add_picture(gm, upload())
    write(gm, "Inn", f"{picture_markdown(picture)}\n\n:::gm\nSECRET\n:::", date="2026-03-01")
    for name in "inn", "../a/b?", "CON":
        write(gm, name)
    files = ZipFile(BytesIO(browser(table.gm).get(f"{table.url}journal/download/").content))
    path = f"pictures/{picture.key}.webp"

    assert files.namelist() == ["Inn.md", "inn (2).md", "_._a_b_.md", "_CON.md", path]
    assert files.read(path) == picture.file.data
    assert files.read("Inn.md").decode() == (
        '---\ntitle: "Inn"\nkind: "note"\ndate: "2026-03-01"\nauthor: "marta"\n---\n\n'
        f"![]({path})\n\n:::gm\nSECRET\n:::\n"
    )


def test_an_import_keeps_peoples_names_and_gives_no_page_to_a_namesake(table, gm):
    write(gm, "Letter", "", "chosen", [table.player.pk])
    write(viewer_of(table, table.player), "Diary")
    copy = imported(archives.export_campaign(table.campaign))
    copy.memberships.create(user=table.player)
    pages = copy.pages.order_by("pk")

    assert list(pages.values_list("author", "former_readers")) == [("marta", "pau"), ("pau", "pau")]
    for page in pages:
        assert browser(table.player).get(page.get_absolute_url()).status_code == 404
        assert "it was for pau" in browser(account("nerea")).get(page.get_absolute_url()).text


@pytest.mark.parametrize(
    ("kind", "change"),
    [("page", {"audience": "x"}), ("page", {"name": ""}), ("picture", {"data": "PHN2Zy8+"})],
)
def test_an_archive_with_an_unsound_page_or_picture_is_refused(table, gm, kind, change):
    write(gm, "Map", picture_markdown(add_picture(gm, upload())))
    lines = lines_of(archives.export_campaign(table.campaign))
    first(lines, kind).update(change)

    with pytest.raises(archives.ArchiveRefused):
        imported(repacked(lines))


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_link_in_the_demos_leads_somewhere(db, request, language):
    with translation.override(language):
        request.getfixturevalue("demo")
    for membership in account("gm").memberships.all():
        gm, pages = viewer_of(membership, membership.user), membership.campaign.pages.all()
        html = "".join(of_field(gm, page, "text") for page in pages)

        assert pages.filter(kind="session").count() == 1
        assert PageLink.objects.filter(page__in=pages).count() > 8
        assert "<img" in html
        assert "unwritten" not in html
