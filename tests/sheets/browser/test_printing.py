import re

import pytest
from playwright.sync_api import expect

from combat.systems import SYSTEMS
from tests.table import Table

# A4 less the margins, in CSS pixels.
PRINTABLE = {"width": 688, "height": 1016}


@pytest.mark.parametrize("system", SYSTEMS)
def test_sheets_and_cards_fit_a4_with_long_names_and_no_buttons(page_for, system):
    table = Table(system)
    gear = ["sword"], ["axe", "knife", "spear"]
    characters = [table.character(f"{'W' * 78} {number}", *gear, kind="npc") for number in range(5)]
    page = page_for(table.gm, viewport=PRINTABLE, color_scheme="dark")
    page.emulate_media(media="print")
    for url in (characters[0].get_absolute_url(), f"{table.url}characters/cards/"):
        page.goto(url)
        expect(page.locator(":is(button, .button, select, nav):visible")).to_have_count(0)
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PRINTABLE["width"]

    expect(page.locator(".print-cards > .card")).to_have_count(5)
    for card in page.locator(".print-cards > .card").all():
        expect(card).to_have_css("break-inside", "avoid")
        assert card.bounding_box()["height"] < PRINTABLE["height"]


def test_a_well_equipped_hero_prints_on_one_page(page_for):
    table = Table("megazoria")
    worn = ["sword", "round_shield", "mail_shirt", "leather_cuirass", "helmet", "greaves"]
    spare = ["knife", "axe", "spear", "crossbow", "javelin", "sling"]
    ana = table.character("Ana", worn, spare, notes="Born at sea. " * 60)
    page = page_for(table.gm)
    page.goto(ana.get_absolute_url())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
