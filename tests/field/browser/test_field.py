"""The field in a browser: by mouse, by touch at 360 px, and by keyboard alone."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from combat.rules.field import Place, Point, position
from combat.rules.placing import LayOut, Put, SetPlace
from combat.rules.playing import Several
from combat.rules.staging import Begin
from combat.rules.three_d6.actions import Pass, Reorder
from tests.board.browser.looking import show, unfold
from tests.board.browser.test_pool_fight import LAPTOP, board, fight
from tests.browser.inspector import faults_in
from tests.field.test_field import CRATES, on_a_field
from tests.table import Table

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TO_SCREEN = """([x, y]) => {
  const matrix = document.querySelector("#plan svg").getScreenCTM();
  const spot = new DOMPoint(x, y).matrixTransform(matrix);
  return [spot.x, spot.y];
}"""


@pytest.fixture
def seat(server):
    return on_a_field("megazoria")


def on_screen(page, x, y):
    page.wait_for_selector("#plan svg[style]")
    return page.evaluate(TO_SCREEN, [x, y])


def where(seat, name):
    spot = position(seat.scene.state.field, seat[name].id)
    return pytest.approx((spot.x, spot.y), abs=0.4)


def left_and_width(page):
    """Of the view, in metres. Its height follows the panels above it."""
    return page.locator("#plan svg").get_attribute("viewBox").split()[::2]


def after(page, act):
    seq = page.locator("#board").get_attribute("data-seq")
    act()
    expect(page.locator("#board")).not_to_have_attribute("data-seq", seq)


def test_one_click_gives_a_field_at_the_typed_distance(table, page_for):
    seat = table.prepared([table.character("Ana")], [table.character("Orc", kind="npc")])
    page = board(page_for, seat, table.gm, viewport=LAPTOP)
    page.get_by_role("link", name="Field").click()
    page.get_by_label("metres between the sides").fill("30")
    after(page, page.get_by_role("button", name="Add a field").click)
    assert [where(seat, "Ana"), where(seat, "Orc")] == [(-15, 0), (15, 0)]


def test_a_push_interrupts_neither_a_drag_nor_the_zoom(seat, page_for):
    page = board(page_for, seat, seat.table.gm, viewport=LAPTOP)
    page.mouse.move(*on_screen(page, 10, 0))
    page.mouse.wheel(0, -100)
    page.wait_for_timeout(100)
    zoomed = left_and_width(page)
    page.mouse.down()
    page.mouse.move(*on_screen(page, -2, 0), steps=4)
    expect(page.locator(".ruler text")).to_have_text("12 m · a run")
    expect(page.locator(f"#token-{seat['Ana'].id} .marks")).to_contain_text("%")

    after(page, lambda: seat.play(Put(seat["Bea"].id, Point(-300, 0))))
    expect(page.locator(".ruler text")).to_contain_text("12 m")
    after(page, page.mouse.up)
    assert where(seat, "Orc") == (-2, 0)
    assert left_and_width(page) == zoomed


def test_a_player_drags_or_taps_their_own_token_and_only_measures_with_others(seat, page_for):
    page = show(board(page_for, seat, seat.table.player, **PHONE), "field")
    screen = page.context.new_cdp_session(page)

    def touch(kind, *spot):
        points = [dict(zip("xy", on_screen(page, *spot), strict=True))] if spot else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    before = seat.seq
    touch("touchStart", 10, 0)
    touch("touchMove", 5, 0)
    expect(page.locator(".ruler text")).to_have_text("5 m")
    touch("touchEnd")

    touch("touchStart", -10, 0)
    touch("touchMove", -6, -3)
    label = page.locator(".ruler text").bounding_box()
    assert abs(label["y"] + label["height"] / 2 - on_screen(page, -6, -3)[1]) > 40
    expect(page.locator(".reach")).to_have_count(2)
    after(page, lambda: touch("touchEnd"))
    assert (where(seat, "Ana"), seat.seq) == ((-6, -3), before + 1)

    page.touchscreen.tap(*on_screen(page, -6, -3))
    expect(page.locator(".token.selected")).to_have_count(1)
    after(page, lambda: page.touchscreen.tap(*on_screen(page, -5, 3)))
    assert where(seat, "Ana") == (-5, 3)
    assert faults_in(page) == []


def test_the_gm_sketches_a_place_and_sends_someone_there_by_keyboard(seat, page_for):
    page = board(page_for, seat, seat.table.gm, viewport=LAPTOP)
    page.get_by_role("button", name="Draw a place", exact=True).click()
    page.mouse.move(*on_screen(page, 20, -8))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 30, -2), steps=3)
    page.mouse.up()
    expect(page.locator("#drawer [name=name]")).to_be_focused()
    page.keyboard.type("Ridge")
    after(page, lambda: page.keyboard.press("Enter"))
    ridge = seat.scene.state.field.places[-1]
    assert (ridge.name, ridge.width, ridge.height) == pytest.approx(("Ridge", 10, 6), abs=0.6)

    page.locator(".plan-frame").focus()
    view = page.locator("#plan svg").get_attribute("viewBox")
    page.keyboard.press("ArrowLeft")
    assert page.locator("#plan svg").get_attribute("viewBox") != view
    page.locator("#heading [name=fighter]").focus()
    page.keyboard.type("Orc")
    expect(page.locator("#field-odds")).to_contain_text("Ana: 20 m, chance")
    page.keyboard.press("Tab")
    page.keyboard.type("Ridge")
    page.keyboard.press("Tab")
    after(page, lambda: page.keyboard.press("Enter"))
    assert where(seat, "Orc") == (25, -5)


def test_ten_fighters_still_fit_and_a_crowd_stays_apart(server, page_for):
    seat = fight(Table("megazoria"), heroes=4, orcs=6)
    seat.play(LayOut(30))
    seat.play(SetPlace(CRATES))
    for fighter in seat.scene.state.fighters[2:]:
        seat.play(Put(fighter.id, CRATES.centre))
    page = board(page_for, seat, seat.table.gm, viewport=LAPTOP, reduced_motion="reduce")
    for part in page.locator(".fighter, #action [data-key=f], #field").all():
        expect(part).to_be_in_viewport(ratio=1)
    for fighter in seat.scene.state.fighters:
        page.locator(f"#token-{fighter.id} .disc").click(force=True)
        expect(page.locator("#heading [name=fighter]")).to_have_value(str(fighter.id))
    assert faults_in(page) == []


def test_each_foes_figures_are_clear_of_the_tokens_and_of_each_other(server, page_for):
    seat = fight(Table("megazoria"), heroes=1, orcs=4)
    seat.play(LayOut(60))
    hero, *orcs = seat.scene.state.fighters
    spots = Point(0, 0), Point(1, 0), Point(1, 2), Point(8, 0), Point(8, 2)
    seat.play(
        Several(tuple(Put(each.id, at) for each, at in zip([hero, *orcs], spots, strict=True)))
    )
    seat.play(SetPlace(Place("Far tower", Point(-50, 0), 2, 2)))
    page = board(page_for, seat, seat.table.gm, viewport=LAPTOP, reduced_motion="reduce")
    page.locator("#heading [name=fighter]").select_option(str(hero.id))
    expect(page.locator(".marks:visible", has_text="%")).to_have_count(4)
    boxes = page.locator(".token :is(.disc, .marks:has(.for))").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    for one, other in combinations(boxes, 2):
        wide = min(one["right"], other["right"]) - max(one["left"], other["left"])
        high = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(wide, high) < 4


def test_a_blast_is_aimed_by_a_tap_or_by_keys_and_names_dont_overlap(table, server, page_for):
    ana = table.character("Ana", ["fragmentation-grenade"], owner=table.player)
    seat = table.running([ana], [table.character("Guard", kind="template")], copies=2)
    seat.play(Several((Reorder(seat["Ana"].id, 2), Reorder(seat["Ana"].id, 1))))
    seat.play(LayOut(20))
    for name, x in ("Guard 1", 4), ("Guard 2", 10):
        seat.play(Put(seat[name].id, Point(x, 0)))
    seat.play(SetPlace(Place("The old well", Point(4, 3), 1, 1)))
    page = board(page_for, seat, table.player, locale="es-ES", reduced_motion="reduce", **PHONE)
    show(page, "field").wait_for_selector("#plan svg[style]")
    label = page.locator(f"#token-{seat['Guard 1'].id} .label").bounding_box()
    assert page.locator(".place text").bounding_box()["y"] >= label["y"] + label["height"] - 1

    show(page, "fight")
    pick, caught = page.locator("[data-tool=aim]"), page.locator(".token.caught")
    expect(page.locator(".attack [name=x]")).to_be_hidden()
    pick.tap()
    page.touchscreen.tap(*on_screen(page, 7, 0))
    expect(caught).to_have_count(2)
    expect(page.locator(".attack .odds")).to_contain_text("Guard 1, Guard 2")
    expect(page.locator(".verb")).to_have_text("Atacar ese punto")
    page.locator(".attack .target", has_text="Guard 1").tap()
    expect(page.locator(".attack [name=x]")).to_have_value("")

    pick.press("Enter")
    for key in "Shift+ArrowRight", "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(pick).to_be_focused()
    expect(caught).to_have_id(f"token-{seat['Guard 2'].id}")
    assert faults_in(page) == []
    # With one fighter, a player has only to say where.
    show(page, "field").locator("#heading [name=to]").select_option("away:")
    after(page, page.locator(".goes").first.tap)
    assert where(seat, "Ana") == (-16, 0)
    expect(page.locator("#heading [name=to]")).to_have_value("away:")
    unfold(show(page, "fight"), "style").locator("[name=dice-attack]").fill("18")
    after(page, page.locator("#attack").tap)
    assert [seat[name].life < 10 for name in ("Guard 1", "Guard 2")] == [False, True]


def test_in_a_crowd_a_point_is_picked_among_tokens_on_their_true_spots(table, server, page_for):
    ana = table.character("Ana", ["fragmentation-grenade"], owner=table.player)
    seat = table.running([ana], [table.character("Guard", kind="template")], copies=4)
    seat.play(LayOut(30))
    seat.play(Several(tuple(Put(seat[f"Guard {n}"].id, Point(10, n / 2)) for n in (1, 2, 3, 4))))
    while seat.scene.state.current.name != "Ana":
        seat.play(Pass(seat.scene.state.current.id))
    page = board(page_for, seat, table.player, reduced_motion="reduce", **PHONE)
    page.locator("[data-tool=aim]").tap()
    piece = page.locator(f"#token-{seat['Guard 1'].id} .piece")
    expect(piece).to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")
    page.touchscreen.tap(*on_screen(page, 10, 0.5))
    expect(page.locator(".token.caught")).to_have_count(4)
    expect(piece).not_to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")


def test_a_drag_is_measured_from_where_it_began_and_a_run_asks_first(seat, page_for, problems):
    problems.expect("status of 422")
    seat.play(Several(tuple(Put(seat[name].id, Point(-10, 0)) for name in ("Ana", "Bea"))))
    page = show(board(page_for, seat, seat.table.player, reduced_motion="reduce", **PHONE), "field")
    metre = on_screen(page, 1, 0)[0] - on_screen(page, 0, 0)[0]

    def slide(metres):
        disc = page.locator(f"#token-{seat['Ana'].id} .disc")
        disc.hover(force=True)
        box = disc.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] / 2 + metres * metre, box["y"] + box["height"] / 2)
        page.mouse.up()

    after(page, lambda: slide(3))
    assert where(seat, "Ana") == (-7, 0)
    slide(6)
    expect(page.locator("#notice")).to_contain_text("That is a run of")
    assert where(seat, "Ana") == (-7, 0)
    after(page, page.locator("#notice").get_by_role("button", name="Run").click)
    assert where(seat, "Ana") == (-1, 0)


def test_the_run_button_still_runs_once_the_player_has_agreed(seat, page_for, problems):
    problems.expect("status of 422")
    page = show(board(page_for, seat, seat.table.player, **PHONE), "field")
    speed = float(page.locator(f"#token-{seat['Ana'].id}").get_attribute("data-speed"))
    page.locator("#heading [name=to]").select_option("away:")
    page.locator("#heading").get_by_role("button", name="Run").tap()
    after(page, page.locator("#notice").get_by_role("button", name="Run").tap)
    assert where(seat, "Ana") == (-10 - 2 * speed, 0)


def test_after_a_drag_a_places_name_opens_the_place(seat, page_for):
    page = board(page_for, seat, seat.table.gm, viewport=LAPTOP)
    page.mouse.move(*on_screen(page, 10, 0))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 6, 0), steps=2)
    after(page, page.mouse.up)
    page.locator(".place text").first.click()
    expect(page.locator("#drawer").get_by_label("Name")).to_have_value(CRATES.name)
    assert where(seat, "Orc") == (6, 0)


def test_a_refused_drag_is_explained_only_until_the_players_turn(table, server, page_for):
    ana = table.character("Ana", owner=table.player)
    seat = table.prepared([ana], [table.character("Guard", kind="npc")])
    order = {
        f"initiative-{seat[name].id}": total for name, total in (("Guard", "18"), ("Ana", "3"))
    }
    seat.play(Begin(), **order)
    seat.play(LayOut(20))
    page = board(page_for, seat, table.player, **PHONE)
    show(page, "field")
    page.mouse.move(*on_screen(page, -10, 0))
    page.mouse.down()
    page.mouse.move(*on_screen(page, -5, 0), steps=4)
    page.mouse.up()
    expect(page.locator(".plan-note")).to_contain_text("turn")
    seat.play(Pass(seat["Guard"].id))
    expect(page.locator(".plan-note")).not_to_contain_text("turn")


def test_no_name_is_cut_by_the_edge_of_a_phone(table, server, page_for):
    ana = table.character("Ana", owner=table.player)
    seat = table.running([ana], [table.character("Highway robber", kind="template")], copies=3)
    seat.play(LayOut(20))
    for number in 1, 2, 3:
        seat.play(Put(seat[f"Highway robber {number}"].id, Point(10, 4 * (number - 2))))
    page = board(page_for, seat, table.player, **PHONE)
    show(page, "field").wait_for_selector("#plan svg[style]")
    boxes = [each.bounding_box() for each in page.locator(".token .label:visible").all()]
    assert len(boxes) > 1
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= 360 for box in boxes)
