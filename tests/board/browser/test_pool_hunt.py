"""Archers and a serpent, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.board.browser.looking import unfold
from tests.board.browser.test_pool_fight import LAPTOP, PHONE, board, play
from tests.board.pool.moves import SERPENT, swordsman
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
