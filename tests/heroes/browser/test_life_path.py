"""A newcomer lives a life on a phone, with a reload, Back and a lost network on the way."""

from playwright.sync_api import expect

from characters.models import Character
from tests.browser.inspector import PHONE
from tests.heroes.making import Creation


def test_a_life_path_loses_nothing(server, page_for):
    table = Creation()
    page = page_for(table.player, **PHONE)
    page.goto(table.route)

    def go(button, question):
        page.get_by_text(button, exact=True).click()
        expect(page.locator("h1")).to_have_text(question)

    page.get_by_label("Live a life").check()
    go("Next", "Where did you grow up?")
    page.get_by_label("Beside a forge").check()
    expect(page.locator("#so-far")).to_contain_text("strength, dexterity, endurance")
    page.reload()
    go("Next", "Where did your youth go?")
    page.context.set_offline(True)
    page.get_by_label("under siege").check()
    page.get_by_text("Next", exact=True).click()
    expect(page.locator("#trouble")).to_contain_text("No answer")
    page.context.set_offline(False)
    go("Next", "How did you live?")
    expect(page.locator("#trouble")).to_be_hidden()
    page.go_back()
    expect(page.get_by_label("under siege")).to_be_checked()
    go("Next", "How did you live?")
    page.get_by_label("As a soldier").check()
    go("Next", "What are you good at?")
    for name in "Agility", "Agility", "Spear":
        page.get_by_label(f"Raise {name}").click()
    expect(page.get_by_label("Raise Will")).to_be_disabled()
    go("Next", "What do they call you?")
    page.get_by_label("Name", exact=True).fill("Runa")
    go("Back", "What are you good at?")
    go("Next", "What do they call you?")
    page.reload()
    go("Join the party", "Runa")

    stats = Character.objects.get().stats
    assert (stats["characteristics"]["agility"], stats["skills"]["spear"]) == (4, 3)
