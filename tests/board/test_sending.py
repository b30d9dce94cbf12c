"""Several forms in one request, typed dice that read two ways, and what Undo hands back."""

from urllib.parse import urlencode

import pytest

from combat.rules.seam import Status
from tests.board.moves import cut, on, pass_turns, tracks
from tests.board.pool.moves import dice, roll, spend, swordsman
from tests.table import Table


def along(seat, name, action, **fields):
    return urlencode({"action": action, "fighter": seat[name].id, **fields})


def test_forms_sent_along_are_one_entry_and_fail_together(seat):
    health, before = along(seat, "Bandit 1", "health", life=4, stun=9), seat.seq
    assert on(seat, "Bandit 1", "condition", **{"with": health}).status_code == 422
    assert seat.seq == before
    on(seat, "Bandit 1", "mark", **{"status": "fled", "with": health})
    assert (tracks(seat, "Bandit 1"), seat["Bandit 1"].status) == ((4, 9), Status.FLED)
    assert seat.seq == before + 1


def test_a_player_can_send_along_only_what_they_could_send(table, seat):
    health = along(seat, "Íñigo", "health", life=1, stun=1)
    assert cut(seat, user=table.player, defence="", **{"with": health}).status_code == 403
    assert seat.post("auto", **{"with": "action=nothing"}).status_code == 400


def test_auto_plays_the_attack_on_screen_as_its_step(seat):
    fields = {"target": seat["Bandit 2"].id, "weapon": "sword:cutting"}
    typed = {"dice-attack": "4 5 2", "dice-defence": "3 3 3"}
    seat.post("auto", **{"with": along(seat, "Íñigo", "attack", **fields, **typed)})
    assert tracks(seat, "Bandit 2") == (6, 17)
    assert sum(each.acted for each in seat.scene.state.fighters) == 1


def test_an_emptied_distance_is_asked_for(table, bandit):
    seat = table.running(
        [table.character("Ana", ["laser-pistol"], stats={"agility": 99})], [bandit]
    )
    shot = {"target": seat["Bandit"].id, "weapon": "laser-pistol"}
    assert "Type how far away" in on(seat, "Ana", "attack", metres="", **shot).text
    assert on(seat, "Ana", "attack", **shot).status_code == 200


def test_a_late_player_character_joins_the_party_unless_told_otherwise(table, seat, bandit):
    late = [table.character(name) for name in ("Late", "Traitor")]
    seat.post("act/add", characters=[late[0].uid, bandit.uid], side="usual")
    seat.post("act/add", characters=late[1].uid, side=1)
    assert [seat[name].side for name in ("Late", "Bandit 3", "Traitor")] == [0, 1, 1]


@pytest.mark.parametrize(("answer", "rolls"), [("6; 5; 4", [6, 5, 4]), ("6,5,4;", [15])])
def test_three_numbers_for_three_joiners_are_asked_about(seat, bandit, answer, rolls):
    box = f"dice-initiative-{next(seat.fight.next_fighter_ids())}"
    joining = {"characters": bandit.uid, "side": 1, "copies": 3}
    asked = seat.post("act/add", **joining, **{box: "6,5,4"})
    assert asked.status_code == 422
    assert f'value="{answer}"' in asked.text

    seat.post("act/add", **joining, **{box: answer})
    agility = seat["Bandit 1"].sheet.agility
    assert [seat[f"Bandit {3 + n}"].initiative - agility for n in range(len(rolls))] == rolls


def test_undo_hands_back_a_drawers_dice_for_that_round_only(seat):
    fields = {"skill": "strength", "difficulty": 17, "free": "on", "dice-check": "654"}
    form = f"act/check/?fighter={seat['Bandit 1'].id}"
    on(seat, "Bandit 1", "check", **fields)
    assert 'value="654"' not in seat.page(path=form)
    seat.post("undo")
    assert all(f'value="{text}"' in seat.page(path=form) for text in ("654", "17"))
    pass_turns(seat, 3)
    assert 'value="654"' not in seat.page(path=form)


def test_undo_hands_back_initiative(table, hero, bandit):
    seat = table.prepared([hero], [bandit])
    seat.post("act/begin", **{f"dice-initiative-{seat['Íñigo'].id}": "652"})
    seat.post("undo")
    assert 'value="652"' in seat.page(path="act/begin/")


@pytest.fixture
def duel(db):
    table = Table("megazoria", slug="pool")
    ana = swordsman(table, "Ana", owner=table.player)
    return table.running([ana], [swordsman(table, "Orc", ["buckler"], kind="npc")])


def test_a_players_blow_dice_are_used_unless_the_gm_types_others(duel):
    roll(duel, "2", "0")
    spend(duel, "Ana", hits=[{"power": 1}])
    player, own = duel.table.player, dice(duel, "Ana", "hit-{}-0-location", "6 6")
    shield = dice(duel, "Ana", "hit-{}-0-shield", "6")
    assert "-shield" not in duel.page(player), "Ana doesn't know what the orc carries"
    assert on(duel, "Ana", "blow-dice", player, **own, **shield).status_code == 422
    assert on(duel, "Ana", "blow-dice", player, **own).status_code == 200
    assert on(duel, "Ana", "blow-dice", player, **own).status_code == 422, "no second try"

    duel.post("act/resolve", **shield)
    assert duel["Orc"].health.wounds[0].zone == "head"
    duel.post("undo")
    duel.post("act/resolve", **shield, **dice(duel, "Ana", "hit-{}-0-location", "1 1"))
    assert duel["Orc"].health.wounds[0].zone == "rear_leg"


def test_a_tie_between_real_dice_asks_for_the_initiative(duel):
    assert "who has the initiative?" in roll(duel, "2", "2").text
    typed = dice(duel, "Ana", "initiative-{}", "0") | dice(duel, "Orc", "initiative-{}", "3")
    first = duel.scene.state.doubts[0].fighter
    duel.post("act/initiative", fighter=first, **typed)
    assert [tie.fighter for tie in duel.scene.state.ties] == [duel["Orc"].id]
