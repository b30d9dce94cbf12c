"""Preparing a fight as a GM does, with the ready foes and heroes."""

import pytest
from playwright.sync_api import expect

from combat.lib import background
from combat.models import Encounter
from combat.odds import questions
from combat.odds.balancing import Balance, Refusal
from combat.rules.staging import Begin
from tests.browser.inspector import faults_in
from tests.browser.live import watch
from tests.table import Table, account

MOST_CLICKS = 12


@pytest.fixture
def no_forecasts(monkeypatch):
    monkeypatch.setattr(background, "ask", lambda *_, **__: background.Answer(done=True))


def add(page, name):
    return page.get_by_role("button", name=f"Add: {name}", exact=True)


def counts(page):
    return page.locator(".lineup-row input")


@pytest.mark.parametrize(("system", "width"), [("megazoria", 1366), ("3d6", 360)])
def test_the_first_blow_takes_at_most_twelve_clicks(page_for, no_forecasts, system, width):
    gm = account("gm")
    gm.is_superuser = True
    gm.save()
    page, clicks = page_for(gm, viewport={"width": width, "height": 768}), []

    def click(locator):
        clicks.append(locator)
        locator.first.click()

    page.goto("/")
    click(page.get_by_role("link", name="New campaign"))
    page.get_by_label("Name").fill("Saga")
    click(page.locator(f"[name=system][value='{system}']"))
    page.get_by_label("Start with a short adventure").uncheck()
    click(page.get_by_role("button", name="Create the campaign"))
    click(page.locator("a[href$='/encounters/new/']:visible"))
    click(page.locator("main form button.primary"))
    click(page.get_by_role("button", name="Add the party"))
    click(add(page, "Giant serpent"))
    expect(page.locator(".lineup-row")).to_be_visible()
    assert not faults_in(page)
    click(page.get_by_role("button", name="Begin", exact=True))
    expect(page.locator(".board.running")).to_be_visible()
    # Everyone rolls, and then the spends land. In 3d6 these are two turns.
    for _ in range(2):
        seq = page.locator("#board").get_attribute("data-seq")
        click(page.locator("#board .primary[data-key=f]:visible"))
        expect(page.locator("#board")).not_to_have_attribute("data-seq", seq)
    assert Encounter.objects.get().seq == 5
    assert len(clicks) <= MOST_CLICKS


def test_six_bandits_of_three_kinds_take_six_quick_clicks_and_one_makes_it_fair(server, page_for):
    table = Table()
    fight = table.encounter("Ford", ("Us", "Them"))
    page = watch(page_for(table.gm), fight.encounter.get_absolute_url())
    page.keyboard.press("f")
    expect(page.locator(".party li")).to_have_count(4)
    for name, clicks in ("Outlaw", 3), ("Soldier", 2), ("Cutpurse", 1):
        add(page, name).click(click_count=clicks)
    expect(counts(page)).to_have_count(3)
    assert [box.input_value() for box in counts(page).all()] == ["3", "2", "1"]

    expect(page.locator("#offer-rioter")).to_contain_text("a hero")

    counts(page).nth(1).fill("9")
    page.keyboard.press("Enter")
    expect(page.locator("#judged h2")).to_have_text("Hopeless")
    page.get_by_role("button", name="Make it fair").click()
    expect(page.locator("#judged h2")).to_have_text("Fair")
    page.keyboard.press("u")
    expect(counts(page).nth(1)).to_have_value("9")
    expect(page.locator("#judged h2")).to_have_text("Hopeless")


def test_the_nearest_lineup_is_taken_only_if_the_gm_says_so(
    server, table, hero, bandit, page_for, no_forecasts, monkeypatch
):
    nearest = Balance((3,), (0,), 0.5, Refusal.NO_FIT)
    monkeypatch.setattr(questions, "balance", lambda *_: background.Answer(nearest, done=True))
    page = watch(page_for(table.gm), table.prepared([hero], [bandit]).url)
    page.get_by_role("button", name="Make it fair").click()
    expect(page.locator("#searching")).to_contain_text("about 5 times in 10")
    expect(counts(page)).to_have_value("1")
    page.get_by_role("button", name="Take the nearest").click()
    expect(counts(page)).to_have_value("3")


def test_begin_asks_first_while_a_fair_fight_is_being_looked_for(
    server, table, hero, bandit, page_for, monkeypatch
):
    monkeypatch.setattr(background, "ask", lambda *_, **__: background.Answer(done=False))
    seat, asked = table.prepared([hero], [bandit]), []
    page = watch(page_for(table.gm), seat.url)
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Make it fair").click()
    expect(page.locator("#searching")).to_contain_text("Trying other counts")
    page.locator("#begin").click()
    assert "still being tried" in asked[0]
    assert seat.scene.phase == "prepared"


def test_a_page_gives_way_to_the_board_where_the_picker_adds_reinforcements(
    server, table, hero, bandit, page_for, no_forecasts
):
    seat = table.prepared([hero], [bandit])
    page = watch(page_for(table.gm), seat.url)
    seat.play(Begin())
    expect(page.locator("#live[data-connected] #board")).to_be_visible()
    page.locator("#more > summary").click()
    page.get_by_role("button", name="Add fighters").click()
    page.locator("#offer-wolf").get_by_label("One more").dblclick()
    page.get_by_label("Find a foe").fill("bear")
    expect(page.locator("#offers b")).to_have_text(["Wolf", "Bear"])
    page.locator("#offer-bear").get_by_label("One more").click()
    assert not faults_in(page)
    page.locator("#drawer").get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#drawer")).to_be_hidden()
    names = {each.name for each in seat.scene.state.fighters}
    assert names == {"Íñigo", "Bandit", "Bear", "Wolf 1", "Wolf 2"}


def test_a_creature_is_measured_as_it_is_made(server, table, hero, bandit, page_for):
    page = watch(page_for(table.gm), table.prepared([hero], [bandit]).url)
    page.get_by_role("link", name="Make a creature").click()
    page.get_by_label("Name").fill("Rat king")
    page.get_by_role("link", name="Giant rat").click()
    expect(page.locator("#starts [aria-current]")).to_contain_text("Giant rat")
    expect(page.locator("#measure")).to_contain_text("a hero")
    for label in "Physique", "Life", "Stun", "Strength":
        page.get_by_label(label, exact=True).select_option("30")
    expect(page.locator("#measure")).to_contain_text("A match for the party")
    assert not faults_in(page)
    page.get_by_role("button", name="Save and add to the fight").click()
    expect(page.locator(".lineup-row b")).to_have_text(["Bandit", "Rat king"])


def test_the_board_says_who_will_win_when_it_is_asked(server, seat, page_for, answers_at_once):
    page = watch(page_for(seat.table.gm), seat.url)
    page.get_by_text("Who will win?").click()
    expect(page.locator("#verdict-line")).to_contain_text("The party wins")
