import os

from playwright.sync_api import expect

from combat.models import Armour

URL = "/gm/campaigns/saga/armours/import/"


def test_a_gm_says_which_column_an_unknown_heading_is(table, page_for, tmp_path):
    file = tmp_path / "armours.csv"
    file.write_text("Garment,Toughness\nFelt cap,4\n")
    page = page_for(table.gm)
    page.goto(URL)
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_label("Garment").select_option("name")
    expect(page.locator("#preview")).to_contain_text("These columns were ignored: “Toughness”.")
    page.get_by_label("Toughness").select_option("physical")
    expect(page.locator("#preview .list")).to_contain_text("physical 4")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_label("Felt cap, Physical")).to_have_value("4")


def test_a_file_edited_after_its_preview_is_asked_for_again(table, page_for, problems, tmp_path):
    problems.expect("htmx:(afterRequest|sendError)|net::ERR_(FAILED|UPLOAD_FILE_CHANGED)")
    file = tmp_path / "armours.csv"
    file.write_text("name,physical\nFelt cap,4\n")
    page = page_for(table.gm)
    page.goto(URL)
    page.locator("input[type=file]").set_input_files(file)
    confirm, trouble = page.get_by_role("button", name="Import"), page.locator("#trouble")
    expect(confirm).to_be_visible()

    page.route(f"**{URL}", lambda route: route.abort(), times=1)
    confirm.click()
    expect(trouble).to_have_text(trouble.get_attribute("data-offline"))

    file.write_text("name,physical\nFelt cap,5\n")
    os.utime(file, (0, file.stat().st_mtime + 60))
    confirm.press("Enter")
    expect(page.locator("#preview")).to_contain_text("The file was changed")
    expect(trouble).to_be_empty()
    assert not Armour.objects.filter(name="Felt cap")
