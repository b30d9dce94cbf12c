import pytest
from playwright.sync_api import expect

from characters.models import Character
from combat.rules.pool.plans import Disarm, Plan
from combat.rules.scene import Reveal
from combat.rules.staging import Begin, Disclose
from tests.board.browser.looking import unfold
from tests.board.test_pool_odds import duel, win_by
from tests.browser.inspector import faults_in
from tests.browser.live import watch
from tests.table import Table

PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


@pytest.fixture
def ambush(server):
    table = Table()
    hero = table.character("Ana", ["sword"], stats={"agility": 30, "strength": 30})
    thug = table.character("Thug", ["handgun-.3x"], ["knife"], kind=Character.Kind.TEMPLATE)
    seat = table.prepared([hero], [thug], copies=2)
    seat.play(Begin())
    return seat


def test_the_attack_odds_follow_the_form_and_keep_their_panels_open(ambush, page_for):
    page = page_for(ambush.table.gm)
    page.goto(ambush.url)
    hits = page.locator(".odds dd").first
    expect(hits).to_have_text("100%")

    page.get_by_text("Weapons compared").click()
    unfold(page, "style").get_by_label("Modifier").fill("-20")
    expect(hits).to_have_text("45.4%")
    expect(page.get_by_label("Modifier")).to_be_focused()
    expect(page.get_by_role("row", name="Sword cutting")).to_be_visible()

    page.get_by_role("button", name="Pass").click()
    expect(page.get_by_text("Exact odds against Ana")).to_be_visible()
    expect(page.get_by_role("row", name="Knife piercing")).to_be_visible()


def test_a_forecast_arrives_by_itself(ambush, page_for):
    page = page_for(ambush.table.gm, **PHONE)
    page.goto(ambush.url)
    unfold(page, "more")
    page.get_by_role("link", name="Forecast").click()
    expect(page.get_by_text("Each chance is right to within")).to_be_visible(timeout=60_000)
    expect(page.locator("progress")).to_have_count(0, timeout=60_000)
    assert faults_in(page) == []


def test_the_calculator_answers_as_one_types_and_its_address_can_be_shared(page_for, problems):
    problems.expect("status of 400")
    page = page_for(**PHONE)
    page.goto("/calculator/")
    page.get_by_label("Strength").fill("999")
    expect(page.get_by_text("less than or equal to 200")).to_be_visible()
    assert faults_in(page) == []
    page.get_by_label("Strength").fill("200")
    expect(page.locator("#result dd").first).to_have_text("100%")
    expect(page.get_by_label("Strength")).to_be_focused()

    friend = page_for()
    friend.goto(page.url)
    expect(friend.get_by_label("Strength")).to_have_value("200")
    assert faults_in(friend) == []


def test_a_player_sees_the_odds_of_a_style_and_takes_the_advisers_spend(server, page_for):
    seat = duel(Table(system="megazoria"))
    page = watch(page_for(seat.table.player, **PHONE), seat.url)
    seat.play(Disclose(seat["Ogre"].id, Reveal.FULL))
    expect(page.get_by_text("7d6 at 4+ to their")).to_be_visible()
    unfold(page, "style")
    page.locator("[value='sword:fight']").check()
    expect(page.get_by_text("7d6 at 5+ to their")).to_be_visible()
    assert faults_in(page) == []

    win_by(seat, 5)
    page.locator(".advice").get_by_role("button", name="Disarm them").click()
    expect(page.locator(".odds dd")).to_have_text(["0%", "0%", "100%"])
    assert faults_in(page) == []
    page.get_by_role("button", name="Do it", exact=True).click()
    expect(page.locator("form.spend")).to_have_count(0)
    assert seat.scene.state.claims[0].plan == Plan(disarms=(Disarm(improvements=4),))
