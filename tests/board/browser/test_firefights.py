import pytest
from playwright.sync_api import expect

from combat.models import RangedWeapon
from combat.rules.three_d6.actions import Aim, Pass, Reorder
from tests.board.browser.looking import news, unfold
from tests.board.moves import on
from tests.browser.live import watch


@pytest.fixture
def seat(table, server):
    """Ana acts first, and then three guards."""
    ana = table.character("Ana", ["handgun-.3x"], ["gas-grenade"], owner=table.player)
    guard = table.character("Guard", ["handgun-.3x"], kind="template", stats={"life": 50})
    seat = table.running([ana], [guard], copies=3)
    for place, name in enumerate(("Ana", "Guard 1", "Guard 2", "Guard 3"), 1):
        seat.play(Reorder(seat[name].id, place))
    return seat


def test_a_condition_takes_two_clicks_and_one_made_up_goes_on_those_ticked(seat, page_for):
    page = watch(page_for(seat.table.gm), seat.url)
    page.get_by_role("button", name="Guard 1", exact=True).click()
    page.locator("#drawer").get_by_role("button", name="Blinded").click()
    expect(page.locator(f"#fighter-{seat['Guard 1'].id}")).to_contain_text("Blinded")

    for name in "Guard 2", "Guard 3":
        page.get_by_label(f"Select: {name}").check()
    page.locator("#several").get_by_role("button", name="Make one up").click()
    drawer = page.locator("#drawer")
    drawer.get_by_label("Name", exact=True).fill("Dazzled")
    drawer.get_by_label("Attack", exact=True).fill("-3")
    drawer.get_by_role("button", name="Add").click()
    expect(page.locator("#roster").get_by_text("Dazzled")).to_have_count(2)
    assert seat["Guard 3"].conditions[0].attack == -3


def test_the_distance_follows_the_target_until_one_is_typed(seat, page_for):
    seat.play(Aim(seat["Ana"].id, seat["Guard 2"].id, 45))
    for _ in range(3):
        seat.play(Pass(seat.scene.state.current.id))
    page = watch(page_for(seat.table.gm), seat.url)
    box, form = page.get_by_label("Distance (m)"), page.locator("form.attack")
    expect(box).to_have_value("45")
    form.locator(".target", has_text="Guard 1").click()
    expect(box).to_have_value("10")
    seat.play(Reorder(seat["Guard 3"].id, 2))
    expect(news(page)).to_contain_text("Guard 3 is moved")
    expect(box).to_have_value("10")
    box.fill("7")
    form.locator(".target", has_text="Guard 2").click()
    expect(box).to_have_value("7")
    page.get_by_role("button", name="Aim", exact=True).click()
    expect(news(page)).to_contain_text("Ana takes aim at Guard 2")
    assert [each.metres for each in seat.scene.state.ranges] == [7]


def test_with_an_empty_gun_the_main_key_does_what_is_chosen(table, page_for):
    gun = "handgun-.3x"
    RangedWeapon.objects.filter(key=gun).update(shots=1)
    ana = table.character("Ana", [gun], stats={"agility": 99})
    seat = table.running(
        [ana], [table.character("Ogre", kind="npc", stats={"life": 999, "stun": 999})]
    )
    on(seat, "Ana", "attack", target=seat["Ogre"].id, weapon=gun)
    on(seat, "Ogre", "pass")
    page = watch(page_for(table.gm), seat.url)
    expect(page.locator("[data-key=f]:visible")).to_have_text("Reload")
    unfold(page, "style").get_by_label("Bare hands").check()
    page.keyboard.press("f")
    expect(page.get_by_role("heading", name="Ogre’s turn")).to_be_visible()
    assert (seat["Ana"].bare_handed, seat["Ana"].fired) == (True, ((gun, 1),))
