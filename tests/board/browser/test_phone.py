"""A player's turn on a small phone, and the call to it from other pages."""

import pytest
from playwright.sync_api import expect

from combat.rules.placing import LayOut
from combat.rules.playing import Auto, Span
from combat.rules.seam import Status
from combat.rules.staging import Begin, Mark
from tests.board.browser.test_pool_fight import fight, play
from tests.board.moves import pass_turns
from tests.board.pool.moves import roll
from tests.browser.inspector import faults_in
from tests.browser.live import watch
from tests.table import Table

SMALL = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
COUNT_NOTES = """{
  window.notes = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (...when) { notes++; start.call(this, ...when); };
}"""


def needs_no_scrolling(page):
    for part in page.locator("#own, #action [data-key=f], #action .choice, .panes").all():
        expect(part).to_be_in_viewport(ratio=1)
    action = page.locator("#action")
    return action.evaluate("action => action.scrollHeight <= action.clientHeight + 1")


@pytest.mark.parametrize("locale", ["en", "es"])
def test_a_round_of_megazoria_needs_no_scrolling_and_shows_the_dice_first(server, page_for, locale):
    seat = fight(Table("megazoria"), heroes=4, orcs=6)
    seat.play(Auto(Span.ROUND), **{f"pool-{each.id}-successes": "0" for each in seat.scene.roles})
    page = watch(page_for(seat.table.player, locale=locale, **SMALL), seat.url)
    assert needs_no_scrolling(page)
    play(page, "#action [data-key=f]")

    roll(seat, "6 6 6 1 1", *"000000000")
    expect(page.locator(".spend .choice")).to_have_count(3)
    dice, choice = (page.locator(each).first.bounding_box() for each in (".throws", ".choice"))
    assert dice["y"] < choice["y"]
    assert needs_no_scrolling(page)
    page.locator(".spend .choice").nth(1).tap()
    play(page, "#action [data-key=f]")
    assert len(seat.scene.state.claim(seat["Ana"].id).plan.hits) == 3


def test_a_turn_of_3d6_needs_no_scrolling_and_being_out_is_plain(server, page_for, seat):
    page = watch(page_for(seat.table.player, locale="es", **SMALL), seat.url)
    assert needs_no_scrolling(page)
    page.get_by_role("radio", name="Bandit 2").check()
    expect(page.locator("#attack")).to_have_text("Atacar a Bandit 2")
    seat.play(Mark(seat["Íñigo"].id, Status.DEAD))
    expect(page.locator(".banner.bad")).to_have_text("Estás fuera de combate")
    assert faults_in(page) == []


def test_any_page_calls_a_player_to_their_turn_with_a_sound_that_can_be_muted(
    server, page_for, seat
):
    pass_turns(seat, 1)
    page = page_for(seat.table.player)
    page.add_init_script(COUNT_NOTES)
    page.goto(f"{seat.table.url}rules/")
    page.click("h1")
    icon = page.locator("link[rel=icon]")
    pass_turns(seat, 1)
    expect(page.locator("a.call")).to_contain_text("You’re next")
    pass_turns(seat, 1)
    expect(page.locator("a.call.urgent")).to_contain_text("Your turn")
    assert "your-turn" in icon.get_attribute("href")
    assert page.evaluate("notes") == 3

    page.click(".masthead .menu > summary")
    page.get_by_label("Sound on my turn").uncheck()
    pass_turns(seat, 1)
    expect(page.locator("a.call.urgent")).to_have_count(0)
    pass_turns(seat, 2)
    expect(page.locator("a.call.urgent")).to_be_visible()
    assert page.evaluate("notes") == 3


def test_choosing_real_dice_and_then_something_else_loses_only_typed_dice(server, page_for, seat):
    page = watch(page_for(seat.table.player, **SMALL), seat.url)

    def knock_down():
        page.get_by_role("radio", name="Bandit 2").check()
        page.get_by_role("button", name="Something else").click()
        page.get_by_role("group", name="Knock down").get_by_role("button").first.click()
        expect(page.locator("#attack")).to_have_count(0)

    knock_down()
    expect(page.locator("#unsent")).to_be_empty()

    seat.post("undo")
    page.get_by_role("button", name="I’ll roll real dice").click()
    expect(page.locator("#own-dice")).to_have_count(0)
    page.get_by_label("Attacker's dice").fill("456")
    knock_down()
    expect(page.locator("#unsent")).to_contain_text("(456)")


def test_a_blast_that_would_catch_its_thrower_says_so_above_the_button(server, page_for, table):
    ana = table.character("Ana", ["fragmentation-grenade"], owner=table.player)
    seat = table.prepared([ana], [table.character("Guard", kind="template")], copies=8)
    seat.play(Begin(), **{f"initiative-{seat['Ana'].id}": "18"})
    seat.play(LayOut(2))
    short = SMALL | {"viewport": {"width": 360, "height": 520}}
    page = watch(page_for(table.player, **short), seat.url)
    page.get_by_role("radio", name="Guard 1").check()
    warning = page.locator(".attack .warning", has_text="A hit catches: Ana")
    expect(warning).to_be_in_viewport(ratio=1)
    box = warning.bounding_box()
    assert box["y"] + box["height"] <= page.locator("#attack").bounding_box()["y"]
