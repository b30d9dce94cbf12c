import pytest
from playwright.sync_api import expect

from tests.tables.desk import Desk


@pytest.mark.parametrize("scripts", [True, False])
def test_a_skill_is_inserted_between_two_others(table, page_for, scripts):
    skills = [{"name": name, "level": 2, "characteristic": "agility"} for name in ("Aim", "Swim")]
    ana = table.character("Ana", stats={"skills": skills})
    page = page_for(table.gm, java_script_enabled=scripts)
    page.goto(f"{ana.get_absolute_url()}edit/")
    if scripts:
        page.get_by_role("button", name="Insert a row above").nth(1).click()
    else:
        page.get_by_label("Where it goes").first.select_option(label="Before row 2")
    page.get_by_role("textbox", name="Skill").nth(1 if scripts else 2).fill("Climb")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(ana.get_absolute_url())
    ana.refresh_from_db()
    assert [each["name"] for each in ana.stats["skills"]] == ["Aim", "Climb", "Swim"]


def test_a_decimal_comma_is_kept_by_an_english_browser(table, page_for):
    page = page_for(table.gm)
    page.goto("/gm/campaigns/saga/tables/multipliers/")
    page.get_by_label("Blunt, Stun").clear()
    page.keyboard.type("0,3\n")
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    assert Desk(table).game.tables.multipliers.blunt.stun == 0.3
