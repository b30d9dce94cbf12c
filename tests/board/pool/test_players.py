"""Players declare, roll and spend side by side, and learn nothing secret by it."""

import re

import pytest

from combat.models import PoolWeapon
from combat.rules.pool.actions import CallForRolls
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose, Strike
from tests.board.moves import on
from tests.board.pool.moves import declare, dice, roll, spend, swordsman, text
from tests.builder import enlist


def test_two_players_play_a_round_at_once_from_boards_that_the_other_has_changed(melee):
    players = {"Ana": melee.table.player, "Bea": melee.table.teammate}

    def both(act):
        seen = melee.seq
        for name, user in players.items():
            assert act(name, user, seen).status_code == 200

    melee.post("auto", span="npcs")
    targets = {"Ana": "Orc 1", "Bea": "Orc 2"}
    both(lambda name, user, seq: declare(melee, name, targets[name], user, seq=seq))
    both(
        lambda name, user, seq: on(
            melee, name, "roll", user, seq=seq, **dice(melee, name, "pool-{}", "666666")
        )
    )
    both(lambda name, user, seq: spend(melee, name, user, {"seq": seq}, hits=[{}]))
    both(lambda name, user, seq: on(melee, name, "blow-dice", user, seq=seq))
    assert "Waiting for the GM" in melee.page(melee.table.player)
    melee.post("act/resolve")
    assert all(melee[name].health.wounds for name in targets.values())


def test_a_spend_sent_twice_counts_once(duel):
    roll(duel, "2", "0")
    seen = {"seq": duel.seq}
    answers = [spend(duel, "Ana", duel.table.player, seen, hits=[{}]) for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 409]


def test_nobody_changes_their_declaration_after_seeing_a_roll(melee):
    melee.play(CallForRolls())
    on(melee, "Ana", "roll", melee.table.player)
    response = declare(melee, "Bea", "Orc 1", melee.table.teammate)
    assert response.status_code == 422
    assert "Declarations are closed" in response.text


@pytest.mark.parametrize("action", ["declare", "roll", "all-in", "spend", "check"])
@pytest.mark.parametrize("name", ["Bea", "Orc 1"])
def test_a_player_acts_only_for_their_own_fighter(melee, action, name):
    assert on(melee, name, action, melee.table.player).status_code == 403


@pytest.mark.parametrize(
    "action",
    ["roll-all", "resolve", "ruling", "impose", "pair", "opener", "blow", "health"],
)
def test_the_gms_actions_are_the_gms_alone(duel, action):
    assert on(duel, "Ana", action, duel.table.player, foe=duel["Orc"].id).status_code == 403


def test_a_player_neither_revises_a_spend_nor_sets_its_check(duel):
    roll(duel, "2", "0")
    checked = {"move": "tire", "check": {"characteristic": "will", "difficulty": 2}}
    assert spend(duel, "Ana", duel.table.player, dominations=[checked]).status_code == 422
    spend(duel, "Ana", duel.table.player)
    assert spend(duel, "Ana", duel.table.player, {"revising": "on"}, hits=[{}]).status_code == 422


def test_typed_dice_are_refused_when_the_campaign_has_them_off(duel):
    duel.table.campaign.players_type_dice = False
    duel.table.campaign.save()
    duel.play(CallForRolls())
    assert "dice-pool" not in duel.page(duel.table.player)
    typed = dice(duel, "Ana", "pool-{}", "6")
    assert on(duel, "Ana", "roll", duel.table.player, **typed).status_code == 422


def test_nothing_of_an_npcs_sheet_reaches_a_player_at_any_stage(table, ana):
    sword = PoolWeapon.objects.get(campaign=table.campaign, key="greatsword")
    sword.name, sword.grip = "Widowmaker", 77
    sword.save()
    stats = {"skills": {"sword": 23}, "characteristics": {"endurance": 29}}
    troll = table.character("Troll", ["greatsword", "plate_harness"], kind="npc", stats=stats)
    seat = table.running([ana], [troll])
    secrets = ["Widowmaker", "Plate harness", "Sword 23", "26d6", "77", "of 60", "/60", "290"]
    seen = {table.gm: "", table.player: ""}
    for step in (
        lambda: roll(seat, "5", "0"),
        lambda: spend(seat, "Ana", disarms=[{}], hits=[{"power": 3}]),
        lambda: seat.post("act/resolve"),
        lambda: roll(seat, "0", "1"),
        lambda: seat.post("act/resolve"),
    ):
        assert step().status_code == 200
        for user in seen:
            seen[user] += text(seat.opened(user) + seat.log(user))
    assert [each for each in secrets if each in seen[table.gm]] == secrets
    assert [each for each in secrets if each in seen[table.player]] == []
    assert "6d6 · 5+" in seen[table.player]


def test_a_hidden_foe_is_never_named_even_to_the_player_who_fights_them(table, ana):
    seat = table.running([ana], [swordsman(table, "Shade", kind="npc")])
    seat.play(Disclose(seat["Shade"].id, Reveal.HIDDEN))
    seat.play(Strike(seat["Shade"].id))
    roll(seat, "0", "0")
    seat.post("act/opener", side=0)
    pages = [seat.page(table.player), declare(seat, "Ana", "Shade", table.player).text]
    roll(seat, "2", "2")
    pages.append(seat.page(table.player))
    on(seat, "Ana", "all-in", table.player, successes=2)
    pages.append(seat.page(table.player))
    spend(seat, "Shade", hits=[{}])
    pages.append(spend(seat, "Ana", table.player, dominations=[{"move": "spook"}]).text)
    assert "someone unseen" in pages[-1]
    seat.post("act/resolve")
    assert "Shade" not in "".join([*pages, seat.page(table.player)])


def test_the_table_screen_shows_who_fights_whom_but_nobody_hidden(melee, client):
    campaign = melee.table.campaign
    campaign.screen_token = "token"
    campaign.save()
    melee.play(Disclose(melee["Orc 2"].id, Reveal.HIDDEN))
    shown = text(client.get("/screen/token/").text)
    assert "Ana Orc 1 Wounds" in shown
    assert "Orc 2" not in shown


def test_foes_who_are_alike_share_one_line_of_dice(table, ana):
    orc, ogre = swordsman(table, "Orc", kind="template"), swordsman(table, "Ogre", sword=5)
    seat = table.running([ana], [orc], copies=2)
    seat.play(enlist(ogre, side=1))
    shown = text(seat.page())
    assert "4d6 · 4+ against Orc 1, Orc 2 Sword 3 against Sword 3" in shown
    assert "4d6 · 5+ against Ogre Sword 3 against Sword 5" in shown


def box(page, fighter):
    return re.search(rf'name="dice-pool-{fighter.id}"[^>]* value="([^"]*)"', page)[1]


def test_undone_real_dice_come_back_to_their_boxes_for_that_round_only(melee):
    on(melee, "Ana", "roller", melee.table.player, roller="player")
    melee.play(CallForRolls())
    on(melee, "Ana", "roll", **dice(melee, "Ana", "pool-{}", "654321"))
    on(melee, "Bea", "roll", **dice(melee, "Bea", "pool-{}", "2"))
    on(melee, "Orc 1", "roll")
    for _ in range(3):
        page = melee.post("undo").text
    assert [box(page, melee[name]) for name in ("Ana", "Bea", "Orc 1")] == ["654321", "2", ""]
    assert box(melee.page(melee.table.player), melee["Ana"]) == "654321"

    page = roll(melee, "0", "0", "0", "0").text
    assert melee.scene.state.round == 2
    assert box(page, melee["Ana"]) == ""
