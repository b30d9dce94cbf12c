import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import Character
from combat.rules.staging import Begin
from tests.table import Table

PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


def assert_accessible(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


@pytest.fixture
def ambush(server, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    table = Table()
    hero = table.character("Ana", ["sword"], stats={"agility": 30, "strength": 30})
    thug = table.character("Thug", ["knife"], kind=Character.Kind.TEMPLATE)
    seat = table.prepared([hero], [thug], copies=2)
    seat.play(Begin())
    return seat


def test_the_attack_odds_follow_the_form_and_keep_their_panels_open(ambush, page_for):
    page = page_for(ambush.table.gm)
    page.goto(ambush.url)
    hits = page.locator(".odds dd").first
    expect(hits).to_have_text("100%")

    page.get_by_text("Weapons compared").click()
    page.get_by_label("Modifier").fill("-20")
    expect(hits).to_have_text("45.4%")
    expect(page.get_by_label("Modifier")).to_be_focused()
    expect(page.get_by_role("row", name="Sword cutting")).to_be_visible()

    page.get_by_role("button", name="Pass").click()
    expect(page.get_by_text("Exact odds against Ana")).to_be_visible()
    expect(page.get_by_role("row", name="Knife piercing")).to_be_visible()


def test_a_forecast_arrives_by_itself_and_answers_how_many(ambush, page_for):
    page = page_for(ambush.table.gm, **PHONE)
    page.goto(ambush.url)
    page.get_by_text("More").click()
    page.get_by_role("link", name="Forecast").click()
    expect(page.get_by_text("From 10,000 fights")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Find out").click()
    expect(page.get_by_text("Under 50% with")).to_be_visible(timeout=60_000)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)


def test_the_calculator_answers_as_one_types_and_its_address_can_be_shared(page_for, problems):
    problems.expect("status of 400")
    page = page_for(**PHONE)
    page.goto("/calculator/")
    page.get_by_label("Strength").fill("999")
    expect(page.get_by_text("less than or equal to 200")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Strength").fill("200")
    expect(page.locator("#result dd").first).to_have_text("100%")
    expect(page.get_by_label("Strength")).to_be_focused()

    friend = page_for()
    friend.goto(page.url)
    expect(friend.get_by_label("Strength")).to_have_value("200")
    assert_accessible(friend)
