"""The board has been drawn, but one of its scripts is still on the way."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.board.browser.looking import arithmetic

# Scripts run in order, so without the first none has run, and without the last all but htmx have.
pytestmark = pytest.mark.parametrize("script", ["site.js", "field/field.js"])


@pytest.fixture
def seat(table, server):
    tough = {"life": 500, "stun": 500}
    ana = table.character("Ana", ["sword"], stats=tough | {"agility": 60})
    return table.running([ana], [table.character("Troll", kind="npc", stats=tough)])


@contextmanager
def loading(page, seat, script):
    held = []
    page.route(f"**/static/js/{script}", lambda route: held.append(route))
    page.goto(seat.url, wait_until="commit")
    page.locator("#keys").wait_for(state="attached")
    yield
    assert page.evaluate("document.readyState") != "complete"
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("#live[data-connected]")).to_be_attached()


def test_dice_sent_early_are_played(page_for, seat, script):
    page, before = page_for(seat.table.gm), seat.seq
    with loading(page, seat, script):
        page.get_by_label("Attacker's dice").fill("4 5 2")
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Troll’s turn")).to_be_visible()
    expect(arithmetic(page)).to_contain_text("Attack: 11")
    assert (seat.seq, page.url.endswith(seat.url)) == (before + 1, True)


def test_a_button_pressed_again_and_again_acts_once(page_for, seat, script):
    page, before = page_for(seat.table.gm), seat.seq
    with loading(page, seat, script):
        for _ in range(3):
            page.get_by_role("button", name="Pass").press("Enter")
    expect(page.get_by_role("heading", name="Troll’s turn")).to_be_visible()
    assert seat.seq == before + 1


def test_what_was_typed_early_outlasts_an_update(page_for, seat, script):
    page = page_for(seat.table.gm)
    with loading(page, seat, script):
        page.get_by_label("Write in the log").fill("The bridge creaks")
    seat.post("auto")
    expect(page.get_by_role("heading", name="Troll’s turn")).to_be_visible()
    expect(page.get_by_label("Write in the log")).to_have_value("The bridge creaks")
