import pytest
from playwright.sync_api import expect

from tests.table import Table

# A margin of 6 gives 1 life and 2 stun, and a sword 3 more. Leather soaks 1, and the body 2 stun.
EXAMPLES = {"3d6": ("25", "19", "3 de vida y 2 de"), "megazoria": ("5", "2", "Ganas por 3")}


@pytest.mark.parametrize("system", EXAMPLES)
def test_how_a_fight_works_fits_a_phone_and_a_link_unfolds_its_topic(page_for, system):
    table, (*totals, outcome) = Table(system), EXAMPLES[system]
    phone = page_for(table.player, locale="es-ES", viewport={"width": 360, "height": 640})
    phone.goto(f"{table.url}rules/")
    expect(phone.locator("#primer")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".example b")).to_have_text(totals)
    expect(phone.locator(".example")).to_contain_text(outcome)
    expect(phone.locator(".topics [open]")).to_have_count(0)
    phone.goto(f"{table.url}rules/#surprise")
    expect(phone.locator("#surprise .rules")).to_be_in_viewport()
