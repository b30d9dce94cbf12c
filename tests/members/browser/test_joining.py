"""A newcomer's first minutes, as they and their GM see them."""

from playwright.sync_api import expect

from tests.table import PASSWORD, Table, browser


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


def test_the_gm_sees_people_join_and_keeps_an_unsaved_choice(server, page_for):
    table = Table()
    aldara, bran = table.character("Aldara"), table.character("Bran")
    invite = table.campaign.invites.create(character=aldara)
    page = page_for(table.gm)
    page.goto(f"{table.url}members/")
    page.get_by_label("Bran").select_option(str(table.player.pk))

    browser(table.outsider).post(invite.get_absolute_url())

    expect(page.locator("#members")).to_contain_text(table.outsider.username)
    expect(page.locator("#invites .shared")).to_have_count(0)
    # A part asks again only after it has dealt with its last answer.
    for _ in range(2):
        with page.expect_response(lambda each: "part=assignments" in each.url and each.ok):
            pass
    expect(page.get_by_label("Bran")).to_have_value(str(table.player.pk))
    page.locator(f"#assign-{bran.pk}").click()
    expect(page.get_by_text("Saved who plays Bran.")).to_be_visible()

    table.character("Ciro")
    expect(page.get_by_label("Ciro")).to_be_visible()
    expect(page.get_by_label("Aldara")).to_have_value(str(table.outsider.pk))
    expect(page.get_by_text("Saved who plays Bran.")).to_be_visible()
