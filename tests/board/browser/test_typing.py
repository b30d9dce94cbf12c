"""What is typed on the board stays until it is sent, and what is on screen is what is played."""

from random import Random

import pytest
from playwright.sync_api import expect

from combat.rules.pool.actions import AllIn, OpenHostilities
from combat.rules.pool.plans import Disarm
from combat.rules.scene import Reveal
from combat.rules.seam import Status
from combat.rules.staging import AddReminder, Correct, Disclose, Mark
from combat.rules.three_d6.actions import Reorder
from combat.rules.three_d6.sheet import Health
from tests.board.browser.looking import news, unfold
from tests.board.browser.test_pool_fight import LAPTOP, PHONE, board, fight, play, press
from tests.board.pool.moves import roll, spend
from tests.soaking import length
from tests.table import Table


def caught_up(page, seat):
    expect(page.locator("#board")).to_have_attribute("data-seq", str(seat.seq))


def reload(page):
    page.reload()
    expect(page.locator("#live[data-connected]")).to_be_attached()


@pytest.fixture
def pool(server):
    return Table("megazoria")


@pytest.fixture
def seat(table, server):
    """In 3d6: Ana acts first, with a machine gun, and then two bandits."""
    ana = table.character("Ana", ["assault-2x,x"], stats={"life": 500, "stun": 500})
    bandit = table.character("Bandit", ["axe"], kind="template")
    seat = table.running([ana], [bandit], copies=2)
    seat.play(Reorder(seat["Ana"].id, 1))
    return seat


@pytest.fixture
def page(page_for, seat):
    return board(page_for, seat, seat.table.gm, viewport=LAPTOP)


def test_a_drawer_follows_a_wound_and_sends_all_that_was_typed_in_it(seat, page):
    press(page, "Bandit 1")
    page.get_by_label("Stun").fill("15")
    page.get_by_label("Condition", exact=True).fill("Dazed")
    seat.play(Correct(seat["Bandit 1"].id, Health(life_lost=7)))
    expect(page.get_by_label("Life")).to_have_value("3")
    reload(page)
    page.get_by_label("Condition", exact=True).press("Enter")

    expect(page.locator("#drawer")).to_be_hidden()
    assert (seat["Bandit 1"].life, seat["Bandit 1"].stun) == (3, 15)
    expect(page.locator(f"#fighter-{seat['Bandit 1'].id}")).to_contain_text("Dazed")


def test_whole_round_plays_the_attack_on_screen_and_its_dice_only_once(seat, page):
    page.get_by_role("radio", name="Bandit 2").check()
    page.get_by_label("It is on its tripod").check()
    page.get_by_label("Attacker's dice").fill("666")
    play(unfold(page, "ways"), "#auto-round")

    assert (seat["Bandit 2"].life, seat["Bandit 1"].life, seat.scene.state.round) == (0, 10, 2)
    assert seat.log().count("<small>typed</small>") == seat.log().count("6 6 6") > 0


def test_a_half_mended_attack_outlasts_a_condition_and_a_fled_target_gives_way(seat, page):
    page.get_by_role("radio", name="Bandit 2").check()
    page.get_by_label("It is on its tripod").check()
    page.get_by_label("Attacker's dice").fill("452")
    play(page, "#attack")
    play(page, "#undo")
    page.get_by_label("Distance (m)").fill("40")
    seat.play(AddReminder(seat["Ana"].id, "Cold"))
    caught_up(page, seat)
    expect(page.get_by_role("radio", name="Bandit 2")).to_be_checked()
    expect(page.get_by_label("Attacker's dice")).to_have_value("452")
    expect(page.get_by_label("Distance (m)")).to_have_value("40")

    page.get_by_role("radio", name="Bandit 1").check()
    seat.play(Mark(seat["Bandit 1"].id, Status.FLED))
    expect(page.get_by_role("radio", name="Bandit 2")).to_be_checked()
    expect(page.locator("#unsent")).to_contain_text("Attack · Ana")


def test_a_gunman_who_chooses_bare_hands_gets_the_boxes_of_a_blow(page):
    unfold(page, "style").get_by_role("radio", name="Bare hands").check()
    expect(page.get_by_label("Defender's dice")).to_be_visible()
    expect(page.get_by_label("Distance (m)")).to_be_hidden()
    expect(page.locator(".style > summary")).to_contain_text("3d6 + 10", use_inner_text=True)


def test_real_dice_resolve_the_spend_on_screen_and_undo_returns_both(pool, page_for):
    seat = fight(pool)
    roll(seat, "1", "0")
    page = board(page_for, seat, pool.gm, viewport=LAPTOP)
    page.locator(".choice", has_text="Disarm them").click()
    unfold(page, "ways").click("#resolve-typed")
    page.get_by_label("Disarm 1").fill("6")
    play(page, "#drawer .primary")
    expect(news(page)).to_contain_text("Ana disarms Orc")

    play(page, "#undo")
    expect(page.locator(".choice[aria-pressed=true]")).to_contain_text("Disarm them")
    unfold(page, "ways").click("#resolve-typed")
    expect(page.get_by_label("Disarm 1")).to_have_value("6")


def test_a_built_spend_outlasts_all_in_a_reveal_and_a_reload(pool, page_for):
    seat = fight(pool, heroes=2, orcs=2)
    seat.play(OpenHostilities(0))
    roll(seat, "3", "2", "0", "2")
    pages = [board(page_for, seat, user, viewport=LAPTOP) for user in (pool.gm, pool.player)]
    for page in pages:
        page.locator(".choice", has_text="Disarm them").click()
    seat.play(AllIn(seat["Bea"].id, 1))
    seat.play(Disclose(seat["Orc 1"].id, Reveal.FULL))
    for page in pages:
        caught_up(page, seat)
        expect(page.locator(".choice[aria-pressed=true]")).to_contain_text("Disarm them")
        reload(page)
        expect(page.locator(".choice[aria-pressed=true]")).to_contain_text("Disarm them")
    play(pages[0], f"#commit-{seat['Ana'].id}")

    assert seat.scene.state.claim(seat["Ana"].id).plan.disarms == (Disarm(improvements=2),)
    expect(pages[0].locator("#unsent")).to_be_empty()
    expect(pages[1].locator("#unsent")).to_contain_text("Spend · Ana")


def test_a_spend_that_failed_offline_is_reported_as_unused(pool, page_for):
    seat = fight(pool)
    roll(seat, "3", "0")
    page = board(page_for, seat, pool.player, viewport=PHONE)
    page.context.set_offline(True)
    page.click(".commit")
    expect(page.locator("#trouble")).to_contain_text("No answer")
    seat.post("act/resolve")
    page.context.set_offline(False)
    expect(page.locator("#unsent")).to_contain_text("wasn’t used: Spend · Ana")


def test_a_player_types_their_own_blow(pool, page_for):
    seat = fight(pool)
    roll(seat, "1", "0")
    spend(seat, "Ana", hits=[{}])
    page = board(page_for, seat, pool.player, viewport=PHONE)
    unfold(page, f"dice-of-{seat['Ana'].id}").get_by_label("Weapon die").fill("1")
    page.keyboard.press("Enter")
    page.keyboard.type("6 6")
    play(page, "text=Send the dice")
    seat.post("act/resolve")
    assert [wound.zone for wound in seat["Orc"].health.wounds] == ["head"]


def test_dice_that_read_two_ways_are_asked_about(pool, page_for):
    weak = {"characteristics": {"strength": 1}, "skills": {}}
    seat = pool.running([pool.character("Ana", stats=weak)], [pool.character("Orc", kind="npc")])
    page = board(page_for, seat, pool.gm, viewport=LAPTOP)
    page.get_by_label("Real dice: Ana").fill("1")
    page.get_by_label("Real dice: Orc").fill("0")
    page.keyboard.press("Enter")
    play(page, "#notice >> text=One success >> nth=-1")
    assert seat.scene.state.claim(seat["Ana"].id).successes == 1


def test_closing_asks_before_it_drops_successes(pool, page_for):
    seat = fight(pool)
    roll(seat, "3", "0")
    page, asked = board(page_for, seat, pool.gm, viewport=LAPTOP), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.click("#more > summary")
    press(page, "Close the encounter")
    assert (len(asked), seat.scene.phase) == (1, "running")


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(length(1, 3)))
def test_typed_pools_outlast_any_mix_of_pushes_refusals_undos_and_reloads(pool, page_for, seed):
    seat, chance = fight(pool, heroes=2, orcs=2), Random(seed)
    page = board(page_for, seat, pool.gm, viewport=LAPTOP)
    ids = [each.id for each in seat.scene.state.fighters]
    # Ana always wins, so that a roll is never the end of the round.
    typed = dict.fromkeys(ids, "") | {ids[0]: "5", ids[2]: "0"}
    for id, text in typed.items():
        page.fill(f"#pool-{id}", text)

    def type_one():
        id = chance.choice(ids[1::2])
        typed[id] = chance.choice(["", "0", "2", "654321"])
        page.fill(f"#pool-{id}", typed[id])

    def push():
        seat.play(AddReminder(chance.choice(ids), f"Mark {chance.randrange(5)}"))

    def be_refused():
        page.fill(f"#pool-{ids[0]}", "777777")
        page.click("#roll-everyone")
        expect(page.locator("#notice")).to_contain_text("A die has no 7")
        page.fill(f"#pool-{ids[0]}", "5")
        page.click("#notice")

    def send_and_undo():
        button = chance.choice(["#roll-everyone", "#auto", "#auto-round"])
        play(unfold(page, "ways") if "auto" in button else page, button)
        play(page, "#undo")

    steps = [type_one, push, be_refused, send_and_undo, None]
    for step in length(steps, chance.choices(steps, k=12)):
        step() if step else reload(page)
        caught_up(page, seat)
        for id, text in typed.items():
            expect(page.locator(f"#pool-{id}")).to_have_value(text)
    play(page, "#roll-everyone")
    assert seat.scene.state.claim(ids[0]).successes == 5
    play(page, "#resolve")
    for box in page.locator(".fighter > input.last").all():
        expect(box).to_have_value("")
    expect(page.locator("#unsent")).to_be_empty()
