"""From a site with no campaign to the first blow, with the ready foes and heroes."""

import pytest
from playwright.sync_api import expect

from combat.models import Encounter
from tests.browser.inspector import faults_in
from tests.table import account

MOST_CLICKS = 12


@pytest.mark.parametrize(("system", "width"), [("megazoria", 1366), ("3d6", 360)])
def test_the_first_blow_takes_at_most_twelve_clicks(page_for, system, width):
    gm = account("gm")
    gm.is_superuser = True
    gm.save()
    page, clicks = page_for(gm, viewport={"width": width, "height": 768}), []

    def click(locator):
        clicks.append(locator)
        locator.first.click()

    page.goto("/")
    click(page.get_by_role("link", name="New campaign"))
    page.get_by_label("Name").fill("Saga")
    click(page.locator(f"[name=system][value='{system}']"))
    click(page.get_by_role("button", name="Create the campaign"))
    click(page.locator("a[href$='/encounters/new/']:visible"))
    click(page.locator("main form button.primary"))
    click(page.locator("#preparing .primary", has_text="Ready foes and heroes"))
    click(page.get_by_label("Giant serpent"))
    expect(page.get_by_label("Giant serpent")).to_be_checked()
    assert not faults_in(page)
    click(page.get_by_role("button", name="Add", exact=True))
    click(page.get_by_role("button", name="Begin the fight"))
    expect(page.locator(".board.running")).to_be_visible()
    # Everyone rolls, and then the spends land. In 3d6 these are two turns.
    for _ in range(2):
        seq = page.locator("#board").get_attribute("data-seq")
        click(page.locator("#auto"))
        expect(page.locator("#board")).not_to_have_attribute("data-seq", seq)
    assert Encounter.objects.get().seq == 4
    assert len(clicks) <= MOST_CLICKS
