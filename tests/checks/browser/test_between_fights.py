"""Checks and days, between the GM's laptop and a player's phone."""

from playwright.sync_api import expect

from tests.browser.live import watch
from tests.sheets.browser.test_sheet import PHONE


def test_a_check_is_asked_and_rolled_and_then_a_week_passes(page_for, table):
    table.character("Ana", owner=table.player, health={"life_lost": 8})
    phone = watch(page_for(table.player, **PHONE), table.url)
    gm = watch(page_for(table.gm), table.url)

    gm.get_by_role("link", name="Ask for a check").click()
    gm.get_by_label("Difficulty").fill("22")
    expect(gm.locator("#odds")).to_contain_text("13 or more on 3d6")
    gm.get_by_role("button", name="Ask for it").click()
    phone.get_by_role("link", name="The GM asks Ana for a check").tap()
    phone.get_by_label("Real dice: Ana").fill("456")
    phone.locator(".group-check").get_by_role("button", name="Roll").tap()
    for page in gm, phone:
        expect(page.locator(".group-check")).to_contain_text("25 against 22")

    for rolls in 1, 2:
        # Two quick taps would be a double tap, which rolls once.
        phone.locator("#dice-form").get_by_role("button", name="Roll").press("Enter")
        for page in gm, phone:
            expect(page.locator(".plain-roll")).to_have_count(rolls)

    watch(phone, table.url)
    gm.goto(f"{table.url}days/")
    gm.get_by_label("Days", exact=True).fill("7")
    expect(gm.locator("#preview")).to_contain_text("Life 9/10")
    gm.get_by_role("button", name="Let them pass").click()
    expect(phone.locator("#own")).to_contain_text("Life 9/10")
    gm.get_by_role("button", name="Undo").click()
    expect(phone.locator("#own")).to_contain_text("Life 2/10")
