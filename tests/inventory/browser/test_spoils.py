"""Packs, raises and the end of a fight, between the GM's laptop and the players' phones."""

import pytest
from playwright.sync_api import expect

from characters.models import Campaign
from combat.inventory.goods import COIN, OUTSIDE, STASH, Goods, Holder, Transfer
from combat.inventory.operations import experience, ledger
from combat.odds import comparing
from combat.rules.seam import Status
from combat.rules.staging import Mark
from tests.browser.inspector import faults_in
from tests.browser.live import watch
from tests.table import Table

PHONE = {"viewport": {"width": 360, "height": 740}}
COLOUR = "button => getComputedStyle(button).backgroundColor"


@pytest.fixture(autouse=True)
def odds_at_once(answers_at_once, monkeypatch):
    monkeypatch.setattr(comparing, "_SLACK", 10)


def test_a_fight_is_closed_its_gear_is_taken_and_a_raise_is_allowed(page_for):
    table = Table()
    ana = table.character("Ana", ["sword"], owner=table.player)
    seat = table.running([ana], [table.character("Bandit", ["axe"], kind="template")])
    seat.play(Mark(seat["Bandit"].id, Status.DEAD))
    gm, phone = page_for(table.gm), page_for(table.player, **PHONE)
    phone.goto(seat.url)

    gm.goto(seat.url)
    gm.keyboard.press("c")
    expect(phone.locator("#summary")).to_contain_text("It ended in round")
    expect(gm.locator("#summary")).to_contain_text("Bandit dies.")
    gold, plain = (gm.locator(each).evaluate(COLOUR) for each in ("#hand-out", "#leave"))
    gm.keyboard.press("s")
    gm.get_by_label("Axe").select_option("stash")
    gm.get_by_label("Experience for each").fill("11")
    gm.get_by_role("button", name="Hand it out").click()
    expect(gm.locator("#handed-out")).to_contain_text("Ana gains 11 experience")
    gm.mouse.move(0, 0)
    expect(gm.locator("#hand-out")).to_have_css("background-color", plain)
    expect(gm.locator("#leave")).to_have_css("background-color", gold)
    gm.keyboard.press("b")
    gm.wait_for_url(f"**{table.url}")

    expect(phone.locator("#handed-out")).to_contain_text("Ana gains 11 experience")
    phone.goto(f"{table.url}packs/")
    phone.get_by_role("button", name="Take").click()
    expect(phone.get_by_role("status")).to_contain_text("Axe: The stash → Ana")
    expect(phone.locator(f"#pack-{ana.pk}")).to_contain_text("Axe")
    phone.get_by_role("link", name="Raises").click()
    agility = phone.locator(".raise", has_text="Agility")
    expect(agility).to_contain_text("defence 11 instead of 10")
    phone.get_by_role("link", name="Try each in a duel").click()
    expect(agility).to_contain_text("% → ")
    agility.get_by_role("radio").check()
    phone.get_by_label("How it was learnt").fill("Dodging")
    ledger.record(table.campaign, "marta", [Transfer(Goods.thing("Rope"), 1, OUTSIDE, STASH)])
    experience.award(table.campaign, "marta", [ana], 1)
    expect(phone.locator("#ask-form")).to_contain_text("12 to spend")
    phone.get_by_role("button", name="Ask the GM").click()
    expect(phone.locator(".request")).to_contain_text("Dodging")

    gm.goto(phone.url)
    expect(gm.locator(".request")).to_contain_text("% → ")
    gm.get_by_role("button", name="Allow").click()
    expect(agility).to_contain_text("11 → 12")
    expect(phone.locator(".request")).to_have_count(0)


def test_the_gm_opens_the_shop_and_a_player_buys_and_sells_in_two_taps(page_for):
    table = Table("megazoria")
    ana = table.character("Ana", ["sword"], owner=table.player)
    ledger.record(table.campaign, "marta", [Transfer(COIN, 30, OUTSIDE, Holder.pack(ana))])
    Campaign.objects.update(shop_open=False)
    gm, phone = page_for(table.gm), watch(page_for(table.player, **PHONE), f"{table.url}shop/")
    expect(phone.locator("#shop")).to_contain_text("The shop is closed")
    gm.goto(f"{table.url}shop/")
    gm.get_by_role("button", name="Open the shop").click()

    phone.get_by_text("Great axe").click()
    expect(phone.get_by_role("row", name="Potency")).to_contain_text("1-4 slash 2; 5-6 puncture 2")
    assert faults_in(phone) == []
    phone.get_by_role("button", name="Buy and equip").click()
    expect(phone.locator(".money")).to_have_text("6 coins")
    phone.locator("#sell").get_by_text("Sword").click()
    phone.get_by_role("button", name="Sell one for 12").click()
    expect(phone.locator(".money")).to_have_text("18 coins")
    assert [(row.item.key, row.equipped) for row in ana.carried.all()] == [("great_axe", True)]


def test_every_page_of_the_spoils(inspect_as):
    gm, player = inspect_as("gm"), inspect_as("player")
    campaign = Campaign.objects.get(slug="demo-megazoria")
    hub, closed = campaign.get_absolute_url(), campaign.encounters.get(phase="closed")
    own = campaign.characters.get(owner__username="player").get_absolute_url()

    player.visit(f"{hub}packs/", f"{hub}shop/", f"{hub}stash/share/", f"{own}pack/give/")
    gm.visit(f"{hub}ledger/", f"{closed.get_absolute_url()}spoils/", f"{own}experience/")
