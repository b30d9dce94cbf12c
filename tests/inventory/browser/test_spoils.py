"""Packs, raises and the end of a fight, between the GM's laptop and the players' phones."""

import pytest
from playwright.sync_api import expect

from characters.models import Campaign
from combat.inventory.goods import OUTSIDE, STASH, Goods, Transfer
from combat.inventory.operations import experience, ledger
from combat.lib import background
from combat.rules.seam import Status
from combat.rules.staging import Mark
from tests.table import Table

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture(autouse=True)
def odds_at_once(monkeypatch):
    answers = {}

    def ask(question, job):
        if (key := repr(question)) not in answers:
            answers[key] = background.Progress(background.JobStatus.DONE, result=job())
        return answers[key]

    monkeypatch.setattr(background, "ask", ask)
    monkeypatch.setattr("combat.inventory.views.experience.FIGHTS", 200)


def test_a_fight_is_closed_its_gear_is_taken_and_a_raise_is_allowed(page_for):
    table = Table()
    ana = table.character("Ana", ["sword"], owner=table.player)
    seat = table.running([ana], [table.character("Bandit", ["axe"], kind="template")])
    seat.play(Mark(seat["Bandit 1"].id, Status.DEAD))
    gm, phone = page_for(table.gm), page_for(table.player, **PHONE)
    phone.goto(f"{table.url}packs/")

    gm.goto(seat.url)
    gm.keyboard.press("c")
    expect(gm.locator("#summary")).to_contain_text("Bandit 1 dies.")
    gm.keyboard.press("s")
    gm.get_by_label("Axe").select_option("stash")
    gm.get_by_label("Experience for each").fill("11")
    gm.get_by_role("button", name="Hand it out").click()
    expect(gm.locator("#handed-out")).to_contain_text("Ana gains 11 experience")
    gm.keyboard.press("b")
    gm.wait_for_url(f"**{table.url}")

    phone.get_by_role("button", name="Take").click()
    expect(phone.locator(f"#pack-{ana.pk}")).to_contain_text("Axe")
    phone.get_by_role("link", name="Raises").click()
    agility = phone.get_by_role("row", name="Agility")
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


def test_every_page_of_the_spoils(inspect_as):
    gm, player = inspect_as("gm"), inspect_as("player")
    campaign = Campaign.objects.get(slug="demo-megazoria")
    hub, closed = campaign.get_absolute_url(), campaign.encounters.get(phase="closed")
    own = campaign.characters.get(owner__username="player").get_absolute_url()

    player.visit(f"{hub}packs/", f"{own}pack/give/")
    gm.visit(f"{hub}ledger/", f"{closed.get_absolute_url()}spoils/", f"{own}experience/")
