"""A GM's laptop and two phones, one of which loses its connection."""

import pytest
from playwright.sync_api import expect

from combat.rules.pool.actions import RollAll
from combat.rules.staging import AddReminder
from tests.board.browser.looking import unfold
from tests.board.browser.test_pool_fight import LAPTOP, PHONE, board
from tests.board.moves import on
from tests.board.pool.moves import dice, roll, swordsman
from tests.browser.inspector import faults_in
from tests.table import Table


@pytest.fixture
def seat(server):
    table = Table("megazoria")
    ana = swordsman(table, "Ana", owner=table.player)
    bea = swordsman(table, "Bea", owner=table.teammate)
    return table.running([ana, bea], [swordsman(table, "Orc", kind="template")], copies=2)


@pytest.fixture
def phone(page_for, seat):
    return board(page_for, seat, seat.table.player, viewport=PHONE)


def caught_up(page, seat):
    expect(page.locator("#board")).to_have_attribute("data-seq", str(seat.seq))


def test_a_stunt_that_is_being_typed_outlasts_a_friends_leaving(seat, phone):
    phone.get_by_role("button", name="Something else").click()
    phone.get_by_label("in your own words").fill("I throw salt")
    on(seat, "Bea", "mark", status="fled")
    expect(phone.locator("#deeds")).to_have_count(0)
    expect(phone.get_by_label("in your own words")).to_have_value("I throw salt")


def test_the_gm_never_rolls_over_players_who_are_typing(page_for, problems, seat, phone):
    problems.expect("status of 422")
    other = board(page_for, seat, seat.table.teammate, viewport=PHONE)
    gm = board(page_for, seat, seat.table.gm, viewport=LAPTOP)
    for page in phone, other:
        page.get_by_role("button", name="I’ll roll real dice").click()
    expect(gm.locator("#roll-for")).to_have_text("Roll for Ana, Bea")
    gm.locator(f"#pool-{seat['Orc 1'].id}").fill("2")
    gm.locator(f"#pool-{seat['Orc 2'].id}").fill("6 6")
    gm.keyboard.press("Enter")
    expect(gm.locator("[aria-invalid=true]:focus")).to_have_value("6 6")
    gm.keyboard.type("0\n")
    expect(gm.locator(f"#round-{seat['Orc 2'].id} .won")).to_have_text("0")
    phone.get_by_role("textbox", name="Real dice").fill("666 5")
    other.get_by_label("Real dice").fill("444 111")

    gm.keyboard.press("f")
    expect(gm.locator("#notice")).to_contain_text("The app doesn't roll for Ana, Bea.")
    other.keyboard.press("Enter")
    expect(other.locator(".spending")).to_be_hidden()
    expect(phone.locator(f"#round-{seat['Bea'].id} .won")).to_have_text("3")
    phone.keyboard.type("11\n")
    expect(phone.locator(".spending")).to_be_visible()
    assert [claim.successes for claim in seat.scene.state.claims] == [2, 3]

    caught_up(gm, seat)
    gm.keyboard.press("u")
    expect(phone.get_by_role("textbox", name="Real dice")).to_have_value("666 511")
    caught_up(gm, seat)
    gm.keyboard.press("d")
    gm.keyboard.type("1")
    expect(gm.locator(f"#pool-{seat['Ana'].id}")).to_have_value("1")


@pytest.mark.parametrize("reached", [True, False])
def test_after_a_lost_answer_the_phone_says_what_is_true(problems, seat, phone, reached):
    def lose(route):
        if reached:
            route.fetch()
        route.abort()

    for each in "ERR_FAILED", "htmx:":
        problems.expect(each)
    phone.route("**/act/spend/", lose, times=1)
    roll(seat, "3", "0", "0", "0")
    phone.locator(".spending [data-key=f]").click()
    expect(phone.locator("#unsent")).to_contain_text("was saved" if reached else "wasn’t saved")
    assert (seat.scene.state.claims[0].plan is not None) == reached
    if not reached:
        phone.locator(".spending [data-key=f]").click()
    expect(phone.locator("#waiting")).to_have_text("Waiting for the GM")


def test_a_choice_that_was_never_sent_is_said_to_be_lost(seat, phone):
    phone.get_by_label("Only defend").check()
    seat.play(RollAll())
    expect(phone.locator("#unsent")).to_contain_text("wasn’t used: Declare · Ana")


def test_a_mended_roll_leaves_the_focus_in_a_players_words(seat, phone):
    roll(seat, "3", "0", "0", "0")
    unfold(phone, "own-spend").locator("[data-add=other]").dispatch_event("click")
    words = phone.locator(".spending input[data-field=detail]")
    words.fill("I throw")
    on(seat, "Ana", "mend", **dice(seat, "Ana", "pool-{}", "4"))
    caught_up(phone, seat)
    phone.keyboard.type(" sand")
    expect(words).to_have_value("I throw sand")
    assert seat.scene.state.claims[0].plan is None


def test_a_phone_comes_back_when_the_gm_begins_again(problems, seat, phone):
    problems.expect("(status of|Status Error Code) 404")
    seat.post("undo")
    expect(phone.locator("#hub")).to_be_visible()
    seat.post("act/begin")
    expect(phone.locator("#board")).to_be_visible()


def test_the_cart_is_tipped_in_five_of_the_gms_actions(page_for, seat, phone):
    gm = board(page_for, seat, seat.table.gm, viewport=LAPTOP)
    typed = gm.locator(f"#pool-{seat['Bea'].id}")
    typed.fill("3")
    phone.get_by_role("button", name="Something else").click()
    phone.get_by_label("Anything else, in your own words").fill("I tip the cart onto them")
    assert faults_in(phone) == []
    phone.keyboard.press("Enter")
    expect(gm.get_by_label("What they try")).to_have_value("I tip the cart onto them")
    assert faults_in(gm) == []
    for part in gm.get_by_label("Difficulty"), gm.locator("#ruling .odds", has_text="It works"):
        expect(part).to_be_in_viewport(ratio=1)

    for choice in "Orc 1", "Orc 2", "Potency 3", "Prone":
        gm.locator("#ruling .chip", has_text=choice).click()
    seat.play(AddReminder(seat["Bea"].id, "Watching"))
    caught_up(gm, seat)
    gm.keyboard.press("f")
    expect(phone.locator("#roster").get_by_text("Prone")).to_have_count(2)
    assert all(seat[name].health.wounds for name in ("Orc 1", "Orc 2"))
    expect(typed).to_have_value("3")
