"""What the GM's commonest work costs on a laptop, with four against six."""

import pytest
from playwright.sync_api import expect

from combat.rules.placing import LayOut
from combat.rules.pool.actions import Spend
from combat.rules.pool.plans import Hit, Plan
from combat.rules.scene import Reveal
from combat.rules.seam import Status
from tests.board.browser.test_pool_fight import LAPTOP, board, fight
from tests.board.pool.moves import roll
from tests.browser.inspector import faults_in
from tests.soaking import length
from tests.table import Table

ORCS = "Orc 1", "Orc 3", "Orc 5"


class Counted:
    """A page that counts every key and click, and can wait for the entries that they make."""

    def __init__(self, page, seat):
        self.page, self.seat, self.spent = page, seat, 0

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.spent += len(keys)

    def click(self, name, role="button", within="body"):
        control = self.page.locator(within).get_by_role(role, name=name)
        expect(control).to_be_in_viewport()
        control.click()
        self.spent += 1

    def wait_for_entry(self, seq):
        expect(self.page.locator("#board")).to_have_attribute("data-seq", str(seq))


@pytest.fixture
def seat(server):
    return fight(Table("megazoria"), heroes=4, orcs=6)


@pytest.fixture
def gm(seat, page_for):
    return Counted(board(page_for, seat, seat.table.gm, viewport=LAPTOP), seat)


def test_a_round_with_the_apps_dice_takes_two_keys(seat, gm):
    for seq in seat.seq + 1, seat.seq + 2:
        gm.keys("f")
        gm.wait_for_entry(seq)
    assert (seat.scene.state.round, gm.spent) == (2, 2)


def test_ten_pools_take_21_keys_and_only_the_last_enter_sends(seat, gm):
    before = seat.seq
    gm.keys("d")
    for successes in "321032103":
        gm.keys(successes, "Enter")
    assert seat.seq == before
    gm.keys("2", "Enter")
    gm.wait_for_entry(before + 1)

    rolled = "".join(str(each.throw.readings[0].successes) for each in seat.scene.state.fighters)
    assert (rolled, gm.spent) == ("3210321032", 21)


@pytest.mark.soak
@pytest.mark.parametrize("locale", length(["es"], ["en", "es"]))
def test_all_ten_fighters_and_their_controls_are_in_view_at_every_stage(seat, page_for, locale):
    page = board(page_for, seat, seat.table.gm, viewport=LAPTOP, locale=locale)
    for stage in "declare", "spend":
        expect(page.locator("#stages")).to_have_attribute("data-stage", stage)
        if stage == "spend":
            expect(page.locator(".claim")).to_have_count(len(seat.scene.state.claims))
        expect(page.locator(".fighter")).to_have_count(10)
        for part in page.locator(".fighter, #action [data-key=f]").all():
            expect(part).to_be_in_viewport(ratio=1)
        assert faults_in(page) == []
        if stage == "declare":
            roll(seat, *"4040131322")


def test_ten_fighters_who_have_yet_to_close_in_are_all_in_view(seat, page_for):
    seat.play(LayOut(12))
    page = board(page_for, seat, seat.table.gm, viewport=LAPTOP, locale="es")
    expect(page.locator(".fighter", has_text="ahora a")).to_have_count(10)
    expect(page.locator(".fighter").last).to_be_in_viewport(ratio=1)


def test_four_ties_on_a_field_are_decided_without_scrolling(seat, page_for):
    seat.play(LayOut(1))
    seat.post("act/opener", side=0)
    roll(seat, *"3333333333")
    page = board(page_for, seat, seat.table.gm, viewport=LAPTOP, locale="es")
    expect(page.locator(".tie")).to_have_count(4)
    assert page.locator("#action").evaluate("each => each.scrollHeight <= each.clientHeight")


def test_changing_a_target_takes_two_clicks(seat, gm):
    before = seat.seq
    gm.click("Declare: Ana")
    gm.click("Orc 6", "radio")
    gm.wait_for_entry(before + 1)
    assert (seat["Ana"].target, gm.spent) == (seat["Orc 6"].id, 2)


def test_the_advisers_spend_takes_three_clicks(seat, gm):
    roll(seat, *"4300000000")
    before = seat.seq
    gm.click("Change: Ana. One hard blow")
    gm.click("Put them out")
    gm.click("Spend", within=".spending .foot")
    gm.wait_for_entry(before + 1)
    plan = seat.scene.state.claim(seat["Ana"].id).plan
    assert (plan.cost, plan != Plan(hits=(Hit(power=3),)), gm.spent) == (4, True, 3)


def test_one_mistyped_roll_is_mended_in_place(seat, gm):
    roll(seat, *"4300000000")
    seat.play(Spend(seat["Bea"].id, Plan(hits=(Hit(),))))
    before, others = seat.seq, [each.throw for each in seat.scene.state.fighters[1:]]
    gm.wait_for_entry(before)
    gm.page.click(f"#round-{seat['Ana'].id} summary")
    expect(gm.page.get_by_label("Mend the roll: Ana")).to_be_focused()
    gm.keys("1", "Enter")
    gm.wait_for_entry(before + 1)

    state = seat.scene.state
    assert state.claim(seat["Ana"].id).successes == 1
    assert state.claim(seat["Bea"].id).plan == Plan(hits=(Hit(),))
    assert [each.throw for each in state.fighters[1:]] == others


@pytest.mark.parametrize("what", ["condition", "flight", "reveal"])
def test_three_fighters_are_dealt_with_in_five_clicks_and_one_entry(seat, gm, what):
    before = seat.seq
    for name in ORCS:
        gm.click(f"Select: {name}", "checkbox")
    if what == "condition":
        assert faults_in(gm.page) == []
        gm.click("Condition for all", "textbox")
        gm.page.keyboard.type("Dazed")
    gm.click(
        {"condition": "Add", "flight": "Fled", "reveal": "Everything"}[what], within="#several"
    )
    gm.wait_for_entry(before + 1)

    done = {
        "condition": lambda fighter: "Dazed" in gm.page.inner_text(f"#fighter-{fighter.id}"),
        "flight": lambda fighter: fighter.status is Status.FLED,
        "reveal": lambda fighter: seat.scene.role(fighter.id).reveal is Reveal.FULL,
    }[what]
    orcs = [each for each in seat.scene.state.fighters if each.side == 1]
    assert tuple(each.name for each in orcs if done(each)) == ORCS
    assert gm.spent <= 5
    expect(gm.page.locator("#several")).to_be_hidden()
