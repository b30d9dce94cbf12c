"""Archers and a serpent, in a real browser."""

import pytest
from playwright.sync_api import expect

from combat.rules.field import Point
from combat.rules.placing import LayOut, Put
from combat.rules.pool import preview
from combat.rules.staging import Begin
from tests.board.browser.looking import unfold
from tests.board.browser.test_pool_fight import LAPTOP, PHONE, board, play
from tests.board.pool.moves import SERPENT, declare, swordsman, text
from tests.browser.inspector import faults_in
from tests.table import Table


@pytest.fixture
def hunt(server):
    table = Table("megazoria")
    stats = {"skills": {"fight": 3, "bow": 3}}
    ana = table.character("Ana", ["simple_bow"], ["knife"], stats=stats, owner=table.player)
    serpent = table.character("Serpent", ["bite"], stats=SERPENT, kind="npc", reveal="full")
    return table.running([swordsman(table, "Bea"), swordsman(table, "Cid"), ana], [serpent])


def test_a_player_shoots_from_a_phone_and_the_gm_types_the_dice(page_for, hunt):
    phone = board(page_for, hunt, hunt.table.player, viewport=PHONE)
    laptop = board(page_for, hunt, hunt.table.gm, viewport=LAPTOP)
    ana = hunt["Ana"].id
    unfold(phone, "style").get_by_label("Metres").fill("12")
    # 6 dice at 4+, since the serpent is in melee, against 3.
    expect(phone.locator(".declaration .scores")).to_contain_text("74.6%")
    assert faults_in(phone) == []
    play(phone, f"#ready-wait-{ana}")
    expect(laptop.locator(f"#round-{ana}")).to_contain_text("12 m")
    for fighter in hunt.scene.state.fighters:
        laptop.fill(f"#pool-{fighter.id}", "4" if fighter.id == ana else "0")
    laptop.fill(f"#evasion-{ana}", "=1")
    assert faults_in(laptop) == []
    play(laptop, "#roll-everyone")
    unfold(phone, "own-spend").get_by_label("Aim at").select_option(label="Neck")
    expect(phone.get_by_role("button", name="+ Hit")).to_be_hidden()
    play(phone, f"#commit-{ana}")
    [hit] = hunt.scene.state.claim(ana).plan.hits
    assert (hit.location, hit.zone) == (2, "serpent.neck")


def test_the_main_button_of_an_archer_caught_in_melee_names_whom_she_will_fight(page_for, server):
    table = Table("megazoria")
    ana = table.character("Ana", ["simple_bow"], ["knife"], owner=table.player)
    seat = table.running([ana], [swordsman(table, "Orc", kind="template")], copies=3)
    seat.play(LayOut(20))
    for name, x in ("Ana", 0), ("Orc 1", 1), ("Orc 2", 40), ("Orc 3", 45):
        seat.play(Put(seat[name].id, Point(x, 0)))
    declare(seat, "Ana", "Orc 2", style="simple_bow:bow:shot", readiness="")
    assert '<span class="verb">Attack Orc 1</span>' in seat.page(table.player)
    assert "Knife (a foe will be too close for a shot)" in text(seat.page(table.player))

    phone = board(page_for, seat, table.player, viewport=PHONE)
    for choice, verb in ("Only defend", "Only defend"), ("Orc 3", "Attack Orc 1"):
        phone.locator(".choice", has_text=choice).click()
        expect(phone.locator(".verb")).to_have_text(verb)
    play(phone, ".declaration .main")
    rolled = preview(seat.scene.state, seat.scene.tables).by_id()
    assert rolled[seat["Ana"].id].goal == seat["Orc 1"].id


@pytest.mark.parametrize("system", ["3d6", "megazoria"])
def test_the_main_button_says_when_an_attack_would_be_only_a_run(page_for, server, system):
    table = Table(system)
    ana = table.character("Ana", ["sword"], owner=table.player)
    seat = table.prepared([ana], [table.character("Orc", kind="npc")])
    seat.play(LayOut(60))
    seat.play(
        Begin(), **{f"initiative-{seat['Ana'].id}": "18", f"initiative-{seat['Orc'].id}": "3"}
    )
    phone = board(page_for, seat, table.player, viewport=PHONE)
    expect(phone.locator(".verb")).to_have_text("Run at Orc")
