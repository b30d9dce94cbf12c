"""What a page does when the server is restored from a backup, or can't save."""

import re
from urllib.parse import urlsplit

import pytest
from django.db import OperationalError
from playwright.sync_api import expect

from characters.models import Campaign
from tests.browser.live import watch
from tests.browser.tabs import MOTION
from tests.site.visitor import Visitor


def test_an_open_board_shows_a_restored_fight_and_plays_on(browser, site):
    with browser.new_context(reduced_motion=MOTION) as context:
        with site.serve() as server, Visitor(server.url) as gm:
            url, board = server.url, gm.sign_in().find_board()
            saved = gm.seq(board)
            site.run("backup", "backup.zip")
            context.add_cookies(
                [{"name": name, "value": value, "url": url} for name, value in gm.cookies.items()]
            )
            page = watch(context.new_page(), url + board)
            for seq in (saved + 1, saved + 2):
                page.keyboard.press("u")
                expect(page.locator("#board")).to_have_attribute("data-seq", str(seq))
        site.run("restore", "backup.zip")
        with site.serve("--port", urlsplit(url).port):
            expect(page.locator("#board")).to_have_attribute("data-seq", str(saved))
            page.keyboard.press("a")
            expect(page.locator("#board")).to_have_attribute("data-seq", str(saved + 1))


KEEP_THE_STREAM = """
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            window.stream = this;
            this.addEventListener("page", ({ data }) => (window.firstPush ??= data));
        }
    };
"""


def test_a_push_that_is_older_than_the_last_answer_is_ignored(table, page_for):
    seat = table.running([table.character("Ana")], [table.character("Troll", kind="npc")])
    page = page_for(table.gm)
    page.add_init_script(KEEP_THE_STREAM)
    after = str(seat.seq + 1)
    watch(page, seat.url).keyboard.press("a")
    expect(page.locator("#board")).to_have_attribute("data-seq", after)
    shown = page.evaluate("""() => {
        stream.dispatchEvent(new MessageEvent("page", { data: firstPush }));
        return document.getElementById("board").dataset.seq;
    }""")
    assert shown == after


@pytest.mark.parametrize("scripts", [True, False])
def test_a_form_that_could_not_be_saved_is_sent_again(table, page_for, problems, scripts):
    def refuse(*args, **options):
        raise OperationalError("disk is full")

    problems.expect("status of 503")
    page = page_for(table.gm, java_script_enabled=scripts)
    page.goto("/new-campaign/")
    page.get_by_label("Name").fill('La "Peña" <del> Dragón')
    page.get_by_role("radio").first.check()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Campaign, "save", refuse)
        page.locator("main button.primary").click()
        expect(page.get_by_text("nothing has changed")).to_be_visible()
    page.locator("main button.primary").click()
    expect(page.locator("h1")).to_contain_text('La "Peña" <del> Dragón')


def test_back_asks_for_a_whole_page(table, page_for):
    page = page_for(table.gm)
    page.goto(f"{table.url}characters/")
    with page.expect_response(re.compile(r"\?q=")):
        page.get_by_role("searchbox").fill("ana")
    page.wait_for_url(re.compile(r"\?q="))
    page.goto(table.url)
    page.go_back()
    expect(page.locator(".masthead")).to_be_visible()
    assert page.evaluate("htmx.config.historyRestoreAsHxRequest") is False
