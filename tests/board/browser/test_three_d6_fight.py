import re

import pytest
from playwright.sync_api import expect

from combat.rules.three_d6.actions import Reorder
from tests.board.browser.looking import arithmetic, news
from tests.browser.live import watch
from tests.table import account

LAPTOP = {"width": 1366, "height": 680}


@pytest.fixture
def seat(table, server):
    """Ana acts first, then seven bandits."""
    ana = table.character("Ana", ["sword"], stats={"life": 500, "stun": 500}, owner=table.player)
    bandit = table.character("Bandit", ["axe"], kind="template", stats={"life": 50})
    seat = table.running([ana], [bandit], copies=7)
    seat.play(Reorder(seat["Ana"].id, 1))
    return seat


def open_board(page_for, seat):
    return watch(page_for(seat.table.gm, viewport=LAPTOP), seat.url)


def make_character(page, link, name, weapon):
    page.get_by_role("link", name=link).click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("checkbox", name=weapon).check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    page.get_by_role("link", name="Salt and Steel").click()


def test_a_gm_runs_a_fight_from_a_new_campaign_to_the_wounds_on_the_sheet(page_for):
    page = page_for(account("marta"), viewport=LAPTOP)
    page.goto("/")
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Name").fill("Salt and Steel")
    page.get_by_role("radio", name="3d6").check()
    page.get_by_label("Start with a short adventure").uncheck()
    page.get_by_role("button", name="Create the campaign").click()
    make_character(page, "Make the first player character", "Íñigo", "Mace (")
    make_character(page, "New NPC", "Zarza", "Dagger (")
    page.get_by_role("link", name="Prepare an encounter").click()
    page.get_by_role("button", name="Prepare it").click()

    page.get_by_role("button", name="Add: Zarza").click()
    expect(page.locator("#begin")).to_be_enabled()
    page.locator("#more > summary").click()
    page.get_by_role("button", name="Begin with real dice").click()
    page.get_by_label("Initiative · Íñigo").fill("666")
    page.get_by_label("Initiative · Zarza").fill("3")
    page.keyboard.press("Enter")

    expect(page.locator("#board")).to_be_visible()
    page.evaluate("window.samePage = true")

    # The app rolls both sides, and the GM takes it back.
    page.get_by_role("button", name="Attack Zarza").click()
    expect(page.get_by_role("heading", name="Zarza’s turn")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="Íñigo’s turn")).to_be_visible()

    attack, defence = page.get_by_label("Attacker's dice"), page.get_by_label("Defender's dice")
    attack.fill("6 7 6")
    attack.press("Enter")
    expect(page.locator("#notice")).to_contain_text("A die has no 7")
    expect(attack).to_have_value("6 7 6")

    # Margin 15 gives 2/3, the mace +3, blunt makes it 3/9, and the defence takes 2 stun.
    for blow in range(3):
        if blow:
            page.get_by_role("button", name="Pass").click()
            expect(page.get_by_role("heading", name="Íñigo’s turn")).to_be_visible()
        attack.fill("6,6,6")
        defence.fill("3")
        defence.press("Enter")
        expect(news(page)).to_contain_text("3 life, 7 stun")
    fall = re.compile("Íñigo knocks Zarza (out|senseless) with a crushing blow")
    expect(news(page)).to_contain_text(fall)
    expect(page.locator("#announcer")).to_contain_text(fall)
    expect(arithmetic(page)).to_contain_text("Íñigo hits Zarza (Mace): 3 life, 7 stun.")

    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#verdict")).to_be_hidden()
    page.get_by_role("button", name="Redo").click()
    page.locator("#verdict").get_by_role("button").click()
    expect(page.get_by_role("heading", name="This encounter is closed.")).to_be_visible()
    assert page.evaluate("window.samePage")

    page.get_by_role("link", name="Back to the campaign").click()
    page.locator(".character-tile").get_by_role("link", name="Zarza").click()
    expect(page.locator("#health")).to_contain_text("Life 1/10")
    expect(page.locator("#health")).to_contain_text("Stun 0/20")


def test_eight_fighters_the_action_and_the_latest_result_fit_a_laptop(page_for, seat):
    page = open_board(page_for, seat)
    page.keyboard.press("a")
    expect(news(page)).to_contain_text("Ana")
    expect(page.locator(".fighter")).to_have_count(8)
    for part in (page.locator(".fighter").last, page.locator("#attack"), news(page)):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("pause_ms", [0, 200])
def test_a_double_click_gives_one_entry_however_quickly_the_server_answers(
    page_for, seat, pause_ms
):
    page, before = open_board(page_for, seat), seat.seq
    page.locator("#attack").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(pause_ms)
    expect(page.locator("#board")).not_to_have_attribute("data-seq", str(before))
    page.keyboard.press("u")
    expect(page.get_by_role("heading", name="Ana’s turn")).to_be_visible()
    assert seat.seq == before + 2


def test_a_whole_fight_is_run_by_keyboard(page_for, table):
    ana = table.character("Ana", ["maul"], stats={"physique": 100, "agility": 100})
    seat = table.prepared([ana], [table.character("Rat", kind="template")], copies=2)
    page = open_board(page_for, seat)

    def press(*keys, then):
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("body")).to_contain_text(then, use_inner_text=True)

    press("?", then="Turn the letter keys off")
    press("Escape", "f", then="Ana’s turn")
    # Begin loads the board's own page, whose letter keys come with its scripts.
    expect(page.locator("#live[data-connected]")).to_be_attached()
    press("t", "ArrowRight", "d", "9", "Enter", then="Rat 1’s turn")
    press("l", then="Attack: 9 + VAC 55 = 64")
    press("n", then="Round 2")
    press("f", then="Victory")
    press("c", then="This encounter is closed.")


def test_a_drawer_follows_the_fight_and_keeps_what_was_typed(page_for, seat):
    page = open_board(page_for, seat)
    page.get_by_role("button", name="Bandit 3").click()
    page.get_by_label("Condition", exact=True).fill("On fire")
    seat.post("auto")
    expect(page.locator("#drawer [name=seq]").first).to_have_value(str(seat.seq))
    page.keyboard.press("Enter")
    expect(page.locator("#drawer")).to_be_hidden()
    expect(page.locator(f"#fighter-{seat['Bandit 3'].id}")).to_contain_text("On fire")


def test_with_no_network_the_gm_is_told_and_keeps_the_dice(page_for, seat):
    page = open_board(page_for, seat)
    page.context.set_offline(True)
    page.get_by_label("Attacker's dice").fill("452")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("No answer from the server")
    expect(page.get_by_label("Attacker's dice")).to_have_value("452")
