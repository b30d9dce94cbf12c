from playwright.sync_api import expect

from characters.models import Campaign, User
from combat.models import Armour
from combat.tables.admin.pages import list_url
from tests.board.browser.looking import arithmetic, news
from tests.tables.desk import SPANISH_EXCEL


def choose(page, content):
    file = {"name": "armaduras.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def test_a_gm_edits_an_armour_and_the_next_fight_uses_it(table, page_for):
    ana = table.character("Ana", ["sword"], stats={"strength": 40, "agility": 40})
    guard = table.character("Guard", ["kevlar"], kind="npc")
    page = page_for(table.gm)
    page.goto(table.url)
    page.get_by_role("link", name="Equipment and tables").click()
    page.get_by_role("link", name="Armours").click()
    page.get_by_label("Industrial kevlar, Physical").fill("99")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row", name="Industrial kevlar")).to_contain_text("Stock: 3/1/0")

    table.campaign.refresh_from_db()
    seat = table.running([ana], [guard])
    page.goto(seat.url)
    page.locator("#attack").click()
    expect(news(page)).to_contain_text("Guard")
    blow = arithmetic(page)
    expect(blow).to_contain_text("nothing gets through")
    expect(blow).to_contain_text("99")


def test_a_gm_imports_a_spanish_excel_file_after_a_preview(table, page_for):
    page = page_for(table.gm, locale="es-ES")
    page.goto(list_url(table.campaign, "armours"))
    page.locator("summary", has_text="Más").click()
    page.get_by_role("link", name="Importar").click()
    choose(page, b"nombre;natural;mental\nPeto roto;dos;0\n")
    expect(page.locator("#preview")).to_contain_text("Fila 2, columna «natural»: «dos» no es")
    choose(page, SPANISH_EXCEL)
    expect(page.locator("#preview")).to_contain_text("Filas nuevas: 3.")
    assert not Armour.objects.filter(name="Coraza de Íñigo")
    page.get_by_role("button", name="Importar").click()
    expect(page.get_by_label('Peto "Añil", ligero, Físico')).to_have_value("2")
    expect(page.get_by_label("Diadema psíquica, Mental")).to_have_value("7")


def test_a_gm_adds_rows_to_a_table_and_deletes_from_a_list(table, page_for):
    page = page_for(table.gm)
    page.goto("/gm/campaigns/saga/tables/physique/")
    page.get_by_role("button", name="Add a row").click()
    for key in ("5", "0", "Tab", "9", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Difference, up to").nth(5)).to_have_value("50")
    page.goto(list_url(table.campaign, "armours") + "&q=space")
    page.locator("#action-toggle").check()
    page.get_by_label("Action:").select_option("Delete")
    page.get_by_role("button", name="Go").click()
    page.get_by_role("button", name="Go ahead").click()
    expect(page.get_by_role("status")).to_contain_text("Deleted: Space assault, Space combat")


def test_no_figure_in_a_list_is_clipped(table, page_for):
    Armour.objects.filter(key="kevlar").update(price=123_456_789)
    page = page_for(table.gm)
    page.goto(list_url(table.campaign, "armours"))
    price = page.get_by_label("Industrial kevlar, Price").element_handle()
    page.wait_for_function("box => box.scrollWidth <= box.clientWidth", arg=price)


def test_the_admins_pages(inspect_as):
    User.objects.create_superuser("root")
    gm, owner = inspect_as("gm"), inspect_as("root")
    first, second = Campaign.objects.order_by("system")
    sword = second.items.get(key="sword")
    sword.name = "Wenceslao" * 8
    sword.save()
    one, two = (f"/gm/campaigns/{each.slug}/" for each in (first, second))

    gm.visit("/gm/", two, list_url(first, "ranged_weapons"), list_url(second, "weapons"))
    gm.visit("/gm/combat/rangedweapon/add/", f"{two}weapons/restore/")
    gm.visit(*(f"/gm/combat/poolweapon/{sword.pk}/{page}/" for page in ("change", "delete")))
    gm.visit(f"{two}tables/skills/", f"{two}tables/zones/", f"{one}tables/ranges/")
    for bound, outcome in (("99", "error"), ("3", "success")):
        gm.page.locator("[name=rows-0-up_to]").fill(bound)
        gm.page.keyboard.press("Enter")
        gm.page.locator(f".message.{outcome}").wait_for()
        gm.page.wait_for_load_state()
        gm.look(f"a first bound of {bound}")
    gm.visit(f"{one}tables/ranges/restore/", f"{one}armours/import/")
    choose(gm.page, SPANISH_EXCEL)
    gm.page.locator("[name=confirm]").wait_for()
    gm.look("the preview")

    user = f"/admin/characters/user/{User.objects.get(username='gm').pk}/"
    owner.visit("/admin/", "/admin/characters/user/", "/admin/characters/membership/add/")
    owner.visit(*(f"{user}{page}/" for page in ("change", "password-link", "delete")))
