"""Writing a page, showing it, and searching, as people do."""

from playwright.sync_api import expect

from characters.models import Campaign
from tests.journal.writing import viewer_of, write
from tests.pictures.samples import upload
from tests.table import Table


def test_a_draft_with_a_picture_survives_a_reload_until_it_is_saved(page_for):
    table = Table()
    page, editor = page_for(table.gm), f"{table.url}journal/new/"
    page.goto(editor)
    page.get_by_label("Title").fill("The mill")
    page.locator("#id_text").fill("It **burns**.")
    page.get_by_label("Everyone").check()
    page.get_by_role("button", name="Picture").click()
    file = {"name": "mill.png", "mimeType": "image/png", "buffer": upload().read()}
    # htmx listens to what it has fetched only once that has settled.
    page.locator("#picture-choices:not(.htmx-settling) #id_file").set_input_files(file)
    expect(page.locator("#preview img")).to_be_visible()

    page.reload()
    expect(page.locator("#preview strong")).to_have_text("burns")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("article img")).to_have_js_property("naturalWidth", 8)
    assert table.campaign.pages.get().audience == "all"
    page.goto(editor)
    expect(page.locator("#id_text")).to_have_value("")


def test_a_pasted_picture_is_uploaded_and_inserted(page_for):
    table = Table()
    page = page_for(table.player)
    page.goto(f"{table.url}journal/new/")
    page.locator("#id_text").evaluate(
        """(text, bytes) => {
            const clipboardData = new DataTransfer();
            clipboardData.items.add(new File([new Uint8Array(bytes)], "pasted.png"));
            text.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        list(upload().read()),
    )

    expect(page.locator("#preview img")).to_be_visible()
    expect(page.locator("#id_text")).to_have_value(
        f"![](picture:{table.campaign.pictures.get().key})"
    )


def test_a_stale_draft_does_not_overwrite_what_was_saved_meanwhile(page_for):
    table = Table()
    written = write(viewer_of(table, table.gm), "Inn", "one")
    slow, quick = page_for(table.gm), page_for(table.gm)
    for page, text in (slow, "mine"), (quick, "theirs"):
        page.goto(f"{written.get_absolute_url()}edit/")
        page.locator("#id_text").fill(text)
    quick.get_by_role("button", name="Save").click()
    expect(quick.locator("article .prose")).to_have_text("theirs")

    slow.reload()
    slow.get_by_role("button", name="Save").click()
    expect(slow.locator(".changes del")).to_have_text("theirs")
    slow.get_by_role("button", name="Save").click()
    expect(slow.locator("article .prose")).to_have_text("mine")


def test_show_now_reaches_a_phone_and_the_table_screen_until_it_is_stopped(page_for):
    table = Table()
    table.campaign.screen_token = "token"
    table.campaign.save()
    letter = write(viewer_of(table, table.gm), "A letter", "Come at dusk.\n\n:::gm\nA trap.\n:::")
    gm, phone, screen = page_for(table.gm), page_for(table.player), page_for()
    phone.goto(table.url)
    screen.goto("/screen/token/")
    gm.goto(letter.get_absolute_url())
    gm.on("dialog", lambda question: question.accept())
    gm.get_by_role("button", name="Show now").click()

    for page in phone, screen:
        expect(page.locator("dialog[open] .prose")).to_have_text("Come at dusk.")
    phone.get_by_role("button", name="Close").click()
    phone.wait_for_function("() => localStorage.dismissed")
    phone.reload()
    expect(phone.get_by_role("button", name="Look again")).to_be_visible()
    expect(phone.locator("dialog[open]")).to_have_count(0)
    gm.get_by_role("button", name="Stop showing").click()
    for page in gm, phone, screen:
        expect(page.locator("#shown")).to_have_count(0)


def test_searching_takes_only_the_keyboard(page_for):
    table = Table()
    write(viewer_of(table, table.gm), "Peñón", audience="all")
    page = page_for(table.player)
    page.goto(table.url)
    page.keyboard.type("/penon")
    expect(page.locator("dialog[open] a", has_text="Peñón")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")

    expect(page.locator("h1")).to_have_text("Peñón")


def test_the_journals_pages(inspect_as):
    gm = inspect_as("gm")
    campaign = Campaign.objects.get(slug="demo-megazoria")
    hub, place = campaign.get_absolute_url(), campaign.pages.get(kind="place").get_absolute_url()

    gm.visit(f"{hub}journal/", place, f"{place}versions/", f"{hub}pictures/")
    for kind in "adventure", "scene":
        gm.visit(campaign.pages.filter(kind=kind).last().get_absolute_url())
    gm.visit(f"{hub}journal/import/", f"{hub}journal/new/?name=Mill")
    gm.visit(campaign.pictures.first().get_absolute_url(), f"{hub}search/?q=bar", f"{place}edit/")
    gm.open_drawer("[data-open=pictures]")
