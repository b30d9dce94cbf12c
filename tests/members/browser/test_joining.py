"""A newcomer's first minutes, on a phone."""

from playwright.sync_api import expect

from tests.table import PASSWORD, Table


def test_a_newcomer_who_waits_is_shown_the_character_that_they_are_given(server, page_for):
    table, page = Table(), page_for()
    character = table.character("Aldara")
    page.goto(server + table.campaign.invites.create().get_absolute_url())
    page.get_by_label("Your name").fill("nuria")
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.get_by_role("button", name="Join").dblclick()
    expect(page.get_by_text("wait for the GM")).to_be_visible()
    page.get_by_label("Live a life").check()

    character.owner = table.campaign.memberships.get(user__username="nuria").user
    character.save()

    link = page.get_by_role("link", name="Aldara")
    expect(link).to_have_attribute("href", character.get_absolute_url())
    expect(page.get_by_text("wait for the GM")).to_be_hidden()
    expect(page.get_by_label("Live a life")).to_be_checked()
