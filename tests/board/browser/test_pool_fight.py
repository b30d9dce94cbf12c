"""Megazoria in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from combat.rules.pool.actions import CallForRolls, Rule, Spend
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan, Trial
from combat.rules.pool.state import Ruling
from combat.rules.pool.words import Zone
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose
from tests.board.browser.looking import show, unfold
from tests.board.moves import on
from tests.board.pool.moves import dice, roll, spend, swordsman
from tests.browser.inspector import faults_in
from tests.browser.live import watch
from tests.soaking import length
from tests.table import Table

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}


@pytest.fixture
def table(server):
    return Table("megazoria")


def fight(table, heroes=1, orcs=1):
    names = ["Ana", "Bea", "Cid", "Dan"][:heroes]
    party = [
        swordsman(table, name, owner=table.player if name == "Ana" else None) for name in names
    ]
    orc = swordsman(table, "Orc", kind="template" if orcs > 1 else "npc")
    return table.running(party, [orc], copies=orcs)


def declared(seat):
    return seat.scene.state.claim(seat["Ana"].id).plan


def board(page_for, seat, user, **options):
    return watch(page_for(user, **options), seat.url)


def press(page, name, nth=0):
    page.get_by_role("button", name=name, exact=True).nth(nth).click()


def play(page, selector):
    """Click, and wait for the board that answers."""
    seq = page.locator("#board").get_attribute("data-seq")
    page.click(selector)
    expect(page.locator("#board")).not_to_have_attribute("data-seq", seq)


@pytest.mark.soak
@pytest.mark.parametrize("heroes", length([2], [1, 2]))
def test_a_gm_plays_a_fight_to_its_end(table, page_for, heroes):
    seat = fight(table, heroes)
    page = board(page_for, seat, table.gm, viewport=LAPTOP)
    for _ in range(100):
        if page.locator("#verdict").count():
            break
        play(page, "#action [data-key=f] >> nth=0")
    play(page, "#close")
    expect(page.locator("#closed")).to_be_visible()
    assert not all(
        seat.fight.rules.is_standing(f, seat.scene.tables) for f in seat.scene.state.fighters
    )


def test_a_round_of_four_against_four_takes_two_clicks(table, page_for):
    page = board(page_for, fight(table, 4, 4), table.gm, viewport=LAPTOP)
    play(page, "#roll-everyone")
    play(page, "#resolve")
    expect(page.locator(".round-count")).to_have_text("Round 2")


def test_the_next_step_stays_in_view_while_typing_the_last_fighters_dice(table, page_for):
    page = board(page_for, fight(table, 4, 8), table.gm, viewport=LAPTOP)
    page.get_by_label("Real dice: Orc 8").fill("6")
    expect(page.locator("#stages")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("#stages[data-stage=spend]")).to_be_in_viewport()


@pytest.mark.soak
@pytest.mark.parametrize("scheme", length(["dark"], ["light", "dark"]))
def test_a_player_declares_rolls_and_builds_the_texts_example_on_a_phone(table, page_for, scheme):
    seat = fight(table)
    page = board(page_for, seat, table.player, viewport=PHONE, color_scheme=scheme)
    assert faults_in(page) == []
    play(page, "[value=ready]")
    seat.play(CallForRolls())
    page.get_by_role("textbox", name="Real dice").fill("666 554")
    on(seat, "Orc", "roll", **dice(seat, "Orc", "pool-{}", "1"))
    expect(page.locator("#board")).to_have_attribute("data-seq", str(seat.seq))
    play(page, "#action [data-key=f]")

    left = unfold(page, "own-spend").locator("[data-left]")
    expect(left).to_have_text("0")
    press(page, "Remove: Hit")
    expect(left).to_have_text("5")
    press(page, "+ Dominate")
    press(page, "Close in")
    press(page, "+ Hit")
    press(page, "Aim +1")
    page.get_by_label("Aim at").select_option("neck")
    press(page, "+ Hit")
    expect(left).to_have_text("1")

    # What the GM does meanwhile leaves the half-built spend alone.
    on(seat, "Orc", "condition", name="Dazed")
    expect(page.locator("#roster")).to_contain_text("Dazed")
    press(page, "Power +1", nth=1)
    expect(page.get_by_role("button", name="Power +1").nth(1)).to_be_disabled()
    assert faults_in(page) == []
    play(page, ".commit")
    hits = (Hit(location=1, zone=Zone.NECK), Hit(power=1))
    assert declared(seat) == Plan((Domination(Manoeuvre.CLOSE_IN),), hits=hits)


def test_the_builder_takes_from_power_and_bars_what_the_rules_would_refuse(table, page_for):
    seat = fight(table)
    roll(seat, "3", "0")
    page = unfold(board(page_for, seat, table.player, viewport=PHONE), "own-spend")
    press(page, "+ Dominate")
    expect(page.get_by_role("button", name="Spook the mount")).to_have_count(0)
    press(page, "Back off")
    press(page, "+ Dominate")
    for barred in ("Back off", "Close in"):
        expect(page.get_by_role("button", name=barred, exact=True)).to_be_disabled()
    press(page, "Slash 2")
    press(page, "Puncture 2")
    for barred in ("+ Hit", "+ Disarm", "Aim +1", "Power −1"):
        expect(page.get_by_role("button", name=barred, exact=True)).to_be_disabled()
    play(page, ".commit")
    assert declared(seat) == Plan((Domination(Manoeuvre.BACK_OFF),), hits=(Hit(face=1),))


def test_weapon_control_follows_the_weapon_that_is_picked_up(table, page_for):
    seat = fight(table)
    roll(seat, "0", "1")
    spend(seat, "Orc", disarms=[{}])
    seat.post("act/resolve", **dice(seat, "Orc", "disarm-{}-0", "6"))
    roll(seat, "3", "0")
    page = unfold(board(page_for, seat, table.player, viewport=PHONE), "own-spend")
    press(page, "Puncture 2")
    press(page, "Remove: pick up the weapon")
    expect(page.get_by_role("button", name="Puncture 2")).to_be_hidden()
    expect(page.locator("[data-left]")).to_have_text("2")
    assert json.loads(page.locator("[name=plan]").input_value())["hits"][0]["face"] is None


def test_the_gm_adds_a_check_to_a_declared_spend(table, page_for):
    seat = fight(table)
    seat.play(Rule(seat["Orc"].id, Ruling(), mounted=True, fatigue=0))
    roll(seat, "3", "0")
    seat.play(Spend(seat["Ana"].id, Plan((Domination(Manoeuvre.SPOOK),), (Disarm(True, 1),))))
    page = board(page_for, seat, table.gm, viewport=LAPTOP)
    page.get_by_role("button", name="Change: Ana").click()
    unfold(page, "own-spend")
    page.get_by_label("Check first").select_option("5")
    page.locator("[data-check=characteristic]").select_option("will")
    assert faults_in(page) == []
    play(page, "#action .commit")
    checked = Domination(Manoeuvre.SPOOK, check=Trial("will", 5))
    assert declared(seat) == Plan((checked,), (Disarm(True, 1),))


def test_the_sheet_its_form_and_the_reference_fit_a_phone_in_spanish(table, page_for):
    wounds = [{"zone": "lead_leg", "severity": "critical"}]
    ana = swordsman(table, "Ana", ["plate_harness", "buckler"], health={"wounds": wounds})
    page = page_for(table.gm, viewport=PHONE, locale="es")
    for path in (ana.get_absolute_url(), f"{ana.get_absolute_url()}edit/", f"{table.url}rules/"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text("Arnés de placas")
        assert faults_in(page) == []


def test_an_entrys_arithmetic_opens_and_follows_what_is_revealed(table, page_for):
    seat = fight(table, heroes=4, orcs=4)
    for name in ("Orc 2", "Orc 3", "Orc 4"):
        seat.play(Disclose(seat[name].id, Reveal.FULL))
    roll(seat, "3", *"0000000")
    seat.post("act/resolve")
    page = board(page_for, seat, table.player, viewport=PHONE)
    result = show(page, "story").locator("#story .moment", has_text="Ana").first
    expect(result.locator("[data-from] li")).to_have_count(0)

    result.locator("summary").press("Enter")
    expect(result).to_contain_text("Strength 3 + Sword 3 = 6")
    expect(result).not_to_contain_text("Orc 1 rolls")
    assert faults_in(page) == []

    seat.play(Disclose(seat["Orc 1"].id, Reveal.FULL))
    expect(result).to_contain_text("Orc 1 rolls")


def test_viewing_as_a_player_asks_for_nothing_that_is_refused(table, page_for):
    seat = fight(table)
    page, asked = page_for(table.gm), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{seat.url}?as={table.player.pk}")
    expect(page.locator("#live[data-connected] [data-odds]")).to_be_attached()
    seat.play(CallForRolls())
    expect(page.locator("#stages")).to_have_attribute("data-stage", "roll")
    # Longer than the odds wait for typing to pause.
    page.wait_for_timeout(300)
    assert [url for url in asked if "/odds/" in url] == []
    with page.expect_request(re.compile(rf"/log/\d+/0/\?.*as={table.player.pk}")):
        page.keyboard.press("l")


def test_a_new_result_brings_the_story_back_to_its_top(table, page_for):
    seat = fight(table, heroes=4, orcs=4)
    page = board(page_for, seat, table.gm, viewport={"width": 1366, "height": 400})
    for button in "#roll-everyone", "#resolve", "#roll-everyone", "#resolve":
        play(page, button)
    log = page.locator("#story")
    log.hover()
    assert log.evaluate("log => (log.scrollTo(0, 9999), log.scrollTop)") > 0

    page.keyboard.press("u")
    expect(page.locator(".routine.undo")).to_be_in_viewport()


def test_a_phone_comes_back_to_the_top_after_a_long_declaration(table, page_for):
    page = board(page_for, fight(table), table.player, viewport=PHONE)
    page.click(".style > summary")
    page.locator("#action").evaluate("action => action.scrollTo(0, 9999)")
    press(page, "Attack Orc")
    expect(page.get_by_text("Ana is ready. Change your mind?")).to_be_in_viewport()
