"""The server has taken an action and pushed the new board, but its answer is still on the way."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from combat.rules.staging import AddReminder
from megazoria.hosting.handler import ThreadPoolHandler
from tests.browser.live import watch

KEEP_THE_LAST_PUSH = """
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            this.addEventListener("page", ({ data }) => (window.lastPush = data));
        }
    };
"""


@pytest.fixture
def seat(table, server):
    tough = {"life": 500, "stun": 500}
    ana = table.character("Ana", ["sword"], stats=tough | {"agility": 60})
    return table.running([ana], [table.character("Troll", kind="npc", stats=tough)])


@pytest.fixture
def page(page_for, seat):
    page = page_for(seat.table.gm)
    page.add_init_script(KEEP_THE_LAST_PUSH)
    return watch(page, seat.url)


@contextmanager
def answers_held():
    """On the server, because Playwright's `route` can miss a request made just after it."""
    respond, released = ThreadPoolHandler.respond, threading.Event()

    def respond_late(handler, scope, body):
        response = respond(handler, scope, body)
        if scope["method"] == "POST":
            released.wait()
        return response

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ThreadPoolHandler, "respond", respond_late)
        try:
            yield
        finally:
            released.set()


def wait_for_push(page, seq):
    page.wait_for_function("mark => window.lastPush?.includes(mark)", arg=f'data-seq="{seq}"')


def test_an_impatient_second_press_is_dropped(page, seat):
    before = seat.seq
    with answers_held():
        page.keyboard.press("a")
        wait_for_push(page, before + 1)
        page.keyboard.press("a")
    expect(page.get_by_role("heading", name="Troll’s turn")).to_be_visible()
    page.keyboard.press("u")
    expect(page.locator(".routine.undo")).to_be_visible()
    assert seat.seq == before + 2


def test_the_next_turn_is_not_offered_while_a_press_would_be_dropped(page, seat):
    before = seat.seq
    with answers_held():
        page.keyboard.press("a")
        wait_for_push(page, before + 1)
        expect(page.get_by_role("heading", name="Ana’s turn")).to_be_visible()
    expect(page.get_by_role("heading", name="Troll’s turn")).to_be_visible()


def test_what_others_did_meanwhile_comes_with_the_answer(page, seat):
    before = seat.seq
    with answers_held():
        page.keyboard.press("a")
        wait_for_push(page, before + 1)
        seat.play(AddReminder(seat["Ana"].id, "Inspired"))
        wait_for_push(page, before + 2)
    expect(page.locator("#roster")).to_contain_text("Inspired")
