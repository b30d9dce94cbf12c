"""A GM's laptop, two phones and a TV, against the real server."""

import re

import pytest
from playwright.sync_api import expect

from combat.rules.playing import Auto
from combat.rules.staging import AddReminder, Correct
from combat.rules.three_d6 import Health
from tests.board.browser.looking import news, unfold
from tests.browser.live import watch
from tests.table import PASSWORD, client_for

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def seat(table, server):
    """Ana, Bea and then a troll, and none of them will fall."""
    tough = {"life": 500, "stun": 500}
    ana = table.character("Ana", ["sword"], owner=table.player, stats=tough | {"agility": 60})
    bea = table.character("Bea", ["axe"], owner=table.teammate, stats=tough | {"agility": 40})
    return table.running([ana, bea], [table.character("Troll", kind="npc", stats=tough)])


def test_a_round_with_two_phones_one_of_which_drops_off_and_catches_up(page_for, table, seat):
    gm = watch(page_for(table.gm), seat.url)
    ana, bea = (watch(page_for(user, **PHONE), seat.url) for user in (table.player, table.teammate))
    expect(ana.locator("#your-turn")).to_be_visible()
    expect(bea.locator("#your-turn")).to_be_hidden()

    bea.context.set_offline(True)
    expect(bea.locator("#connection")).to_be_visible()
    unfold(ana, "style").get_by_label("Attacker's dice").fill("666")
    ana.get_by_role("button", name="Attack Troll").tap()
    expect(news(gm)).to_contain_text(re.compile("Ana .* Troll"))
    expect(bea.locator("#story .hurts")).to_have_count(0)

    bea.context.set_offline(False)
    expect(bea.locator("#your-turn")).to_be_visible()
    expect(bea.locator("#connection")).to_be_hidden()
    expect(bea.locator("#story .hurts")).to_contain_text(re.compile("Ana .* Troll"))
    bea.get_by_role("button", name="Attack Troll").tap()
    expect(gm.get_by_role("heading", name="Troll’s turn")).to_be_visible()
    unfold(gm, "ways").get_by_role("button", name="Play every NPC").click()
    for page in (gm, ana, bea):
        expect(page.locator(".round-count")).to_have_text("Round 2")
    expect(ana).to_have_title("▶ Your turn · Ambush · Megazoria")


def test_an_update_takes_away_no_typing_no_choice_no_focus_and_no_open_panel(page_for, table, seat):
    ana = watch(page_for(table.player, **PHONE), seat.url)
    unfold(ana, "style")
    ana.get_by_role("radio", name="Bare hands").check()
    dice = ana.get_by_label("Attacker's dice")
    dice.press_sequentially("4 2")
    dice.press("ArrowLeft")

    seat.play(AddReminder(seat["Ana"].id, "Inspired"))
    expect(ana.locator("#roster")).to_contain_text("Inspired")
    ana.keyboard.type("5 ")
    expect(dice).to_have_value("4 5 2")
    expect(ana.locator(".style[open]")).to_have_count(1)
    expect(ana.get_by_role("radio", name="Bare hands")).to_be_checked()
    ana.keyboard.press("Enter")
    expect(ana.locator("#waiting")).to_have_text("Bea’s turn")


def test_the_hub_a_sheet_and_the_tv_follow_the_fight(page_for, table, seat):
    client_for(table.gm).post(f"{table.url}members/screen/")
    table.campaign.refresh_from_db()
    sheet_url = table.campaign.characters.get(name="Bea").get_absolute_url()
    hub, sheet = (watch(page_for(table.teammate, **PHONE), url) for url in (table.url, sheet_url))
    tv = watch(page_for(None), f"/screen/{table.campaign.screen_token}/")
    sheet.get_by_text("Checks and history").click()
    sheet.get_by_label("Difficulty").fill("33")

    seat.play(Correct(seat["Bea"].id, Health(life_lost=77)))
    seat.play(Auto())
    for page in (hub, sheet, tv):
        expect(page.locator("#live")).to_contain_text("423/500")
    expect(sheet.get_by_label("Difficulty")).to_have_value("33")
    expect(sheet.locator(".call")).to_contain_text("Your turn")


def test_a_removed_member_is_shown_the_door(page_for, problems, table, seat):
    problems.expect("status of 404")
    # Not the player whose turn it is: her form's request for odds would race with the removal.
    bea = watch(page_for(table.teammate, **PHONE), seat.url)
    member = table.campaign.memberships.get(user=table.teammate)
    client_for(table.gm).post(f"{table.url}members/{member.pk}/remove/")
    expect(bea.get_by_role("heading", name="Nothing here")).to_be_visible()


def test_a_player_follows_an_invite_on_a_phone_and_makes_a_character(page_for, table):
    gm = watch(page_for(table.gm), table.url)
    members = page_for(table.gm)
    members.goto(f"{table.url}members/")
    members.get_by_role("button", name="Make an invite").click()
    expect(members.get_by_role("img", name="QR code")).to_be_visible()

    phone = page_for(locale="es-ES", **PHONE)
    phone.goto(members.get_by_label("Link", exact=True).input_value())
    phone.get_by_label("Tu nombre").fill("nuria")
    for field in phone.locator("[type=password]").all():
        field.fill(PASSWORD)
    phone.get_by_role("button", name="Unirme").tap()
    for answer in "Toma un personaje hecho", "Lope":
        phone.get_by_label(answer).tap()
        phone.get_by_role("button", name="Siguiente").tap()
    phone.get_by_label("Nombre", exact=True).fill("Nuria la Roja")
    # A tap so soon after the last, on the same spot, would count as a double tap.
    phone.get_by_role("button", name="Unirse al grupo").press("Enter")
    expect(phone.locator("#statistics")).to_contain_text("Piloting 4")
    expect(gm.locator("#hub")).to_contain_text("Nuria la Roja")
