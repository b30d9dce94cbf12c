"""No form drops an edit without a word, and none is sent twice by going back."""

from playwright.sync_api import expect

from combat.tables.admin.pages import list_url
from tests.board.browser.test_pool_fight import LAPTOP, board, press


def questions(page):
    """Collects what the browser asks, and answers no."""
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    return asked


def test_saving_who_plays_one_character_keeps_the_other_rows(table, page_for):
    ana, bea = table.character("Ana"), table.character("Bea")
    page = page_for(table.gm)
    page.goto(f"{table.url}members/")
    mate = str(table.teammate.pk)
    for each in ana, bea:
        page.get_by_label(each.name, exact=True).select_option(mate)
    for each in ana, bea:
        page.locator(f"#assign-{each.pk}").click()
        expect(page.get_by_text(f"Saved who plays {each.name}.")).to_be_visible()
        each.refresh_from_db()
        assert each.owner == table.teammate


def test_the_equipment_list_asks_before_it_drops_an_edit(table, page_for):
    page = page_for(table.gm)
    page.goto(list_url(table.campaign, "armours"))
    asked, box = questions(page), page.get_by_label("Industrial kevlar, Physical")
    box.click()
    page.keyboard.press("ArrowUp")
    page.locator("#changelist [name=q]").fill("kevlar")
    with page.expect_event("dialog"):
        page.locator("#changelist .finder button").click(no_wait_after=True)
    page.locator("tr .action-select").first.check()
    page.locator("[name=action]").select_option("archive")
    page.locator("[name=index]").click()
    assert asked == ["beforeunload", "confirm"]
    expect(box).to_have_value("4")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("row", name="Industrial kevlar")).to_contain_text("Stock: 3/1/0")
    assert len(asked) == 2


def test_a_closed_drawer_keeps_what_was_typed_until_it_is_discarded(table, page_for):
    seat = table.running([table.character("Ana")], [table.character("Orc", kind="npc")])
    page = board(page_for, seat, table.gm, viewport=LAPTOP)
    life = page.locator("#drawer").get_by_label("Life")
    press(page, "Ana")
    stored = life.input_value()
    life.fill("3")
    page.keyboard.press("Escape")
    expect(life).to_have_count(0)
    page.reload()
    press(page, "Ana")
    expect(life).to_have_value("3")
    page.get_by_role("button", name="Discard it").click()
    expect(life).to_have_value(stored)
    expect(page.locator("#unsent")).to_be_empty()


def test_going_back_to_a_saved_page_does_not_offer_it_again(table, page_for):
    page = page_for(table.gm)
    page.goto(f"{table.url}journal/new/")
    page.locator("#editor [name=name]").fill("Old Mill")
    page.locator("#editor [name=text]").fill("Flooded.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Old Mill")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#editor [name=name]:invalid")).to_be_focused()
    expect(page.locator("#editor [name=text]")).to_be_empty()
