"""A character's sheet on a phone."""

import pytest
from playwright.sync_api import expect

from combat.systems import SYSTEMS
from tests.browser.inspector import faults_in
from tests.browser.live import watch
from tests.table import Table

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
CLIMB = {"name": "Climb 'n' \"jump\"", "level": 2, "characteristic": "strength"}


@pytest.mark.parametrize(
    ("system", "stats", "skill", "tested"),
    [
        ("3d6", {"skills": [CLIMB]}, CLIMB["name"], CLIMB["name"]),
        ("3d6", {}, "ranged attack", "ranged attack"),
        ("megazoria", {"skills": {"fight": 3, "sword": 2}}, "Sword", "Strength, Sword"),
    ],
)
def test_a_statistic_is_rolled_by_a_tap_or_a_key(page_for, system, stats, skill, tested):
    table = Table(system)
    ana = table.character("Ana", ["sword"], owner=table.player, stats=stats)
    phone = watch(page_for(table.player, **PHONE), ana.get_absolute_url())
    result, history = phone.locator("#rolled"), phone.locator("#checking .entry")

    phone.get_by_role("button", name=f"Roll {skill}").tap()
    expect(result).to_contain_text(f"a check ({tested})")
    expect(result).to_be_in_viewport(ratio=1)
    assert faults_in(phone) == []

    agility = phone.get_by_role("button", name="Roll agility")
    for rolls in (2, 3):
        agility.press("Enter")
        expect(history).to_have_count(rolls)
        expect(result).to_contain_text("a check (agility)", ignore_case=True)
        expect(agility).to_be_focused()
    phone.keyboard.press("Escape")
    expect(result).to_be_hidden()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_essentials_fit_the_first_screen_and_the_rest_unfolds(page_for, system):
    table = Table(system)
    ana = table.character("Ana", ["sword"], owner=table.player, notes="Born at sea")
    table.running([ana], [table.character("Ogre", kind="template")])
    phone = watch(page_for(table.player, locale="es-ES", **PHONE), ana.get_absolute_url())
    for part in "#essentials", ".abilities":
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    expect(phone.locator("#inventory")).to_contain_text("Espada")
    expect(phone.locator(".masthead").get_by_text("Reglas")).to_be_in_viewport(ratio=1)

    notes = phone.get_by_text("Born at sea")
    for event, visible in ("beforeprint", True), ("afterprint", False):
        phone.evaluate("(name) => dispatchEvent(new Event(name))", event)
        expect(notes).to_be_visible(visible=visible)
    phone.locator("#notes summary").press("Enter")
    expect(notes).to_be_visible()


def test_a_tap_uses_the_check_forms_difficulty_and_dice(page_for, table):
    ana = table.character("Ana", owner=table.player, stats={"agility": 12})
    phone = watch(page_for(table.player, **PHONE), ana.get_absolute_url())
    phone.get_by_text("Checks and history").tap()
    phone.get_by_label("Difficulty").fill("26")
    phone.locator("[name=dice-check]").fill("456")
    phone.get_by_role("button", name="Roll agility").tap()
    expect(phone.locator("#rolled")).to_contain_text("passes a check (agility): 27 against 26")
    expect(phone.locator("[name=dice-check]")).to_have_value("")
