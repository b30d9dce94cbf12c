from combat.rules.staging import Strike
from tests.board.moves import cut, on, pass_turns, tracks
from tests.board.shown import words
from tests.table import client_for


def test_a_player_is_called_on_their_turn_and_attacks(table, seat):
    assert "Your move" in seat.page(table.player)
    assert "Your move" not in seat.page(table.teammate)
    assert cut(seat, user=table.player, attack="18", defence="").status_code == 200
    assert tracks(seat, "Bandit 1") != (10, 20)
    assert "Your move" not in seat.page(table.player)


def test_a_player_cannot_act_out_of_turn_or_for_free(table, seat):
    pass_turns(seat, 1)
    assert cut(seat, user=table.player, defence="").status_code == 422
    response = on(seat, "Íñigo", "weapon", table.player, weapon="unarmed", free="on")
    assert response.status_code == 422


def test_a_player_cannot_act_for_anyone_else(table, seat):
    assert cut(seat, user=table.teammate, defence="").status_code == 403
    pass_turns(seat, 1)
    assert on(seat, "Bandit 1", "pass", table.player).status_code == 403


def test_a_player_cannot_type_the_foes_dice_or_give_themselves_a_modifier(table, seat):
    assert cut(seat, user=table.player, defence="3").status_code == 422
    cut(seat, user=table.player, defence="", modifier=50)
    assert "modifier" not in seat.fight.head.action


def test_the_gm_can_switch_typed_dice_and_player_actions_off(table, seat):
    settings = f"{table.url}settings/"
    client_for(table.gm).post(settings, {"name": "Saga", "players_act": "on"})
    assert "dice-attack" not in seat.page(table.player)
    assert cut(seat, user=table.player, defence="").status_code == 422
    client_for(table.gm).post(settings, {"name": "Saga"})
    assert cut(seat, user=table.player, attack="", defence="").status_code == 403
    assert cut(seat).status_code == 200


def test_the_gm_can_see_the_very_board_that_a_player_sees(table, seat):
    on(seat, "Bandit 2", "reveal", reveal="hidden")
    borrowed = seat.page(path=f"?as={table.player.pk}")
    assert borrowed == seat.page(table.player)
    assert "Bandit 2" not in borrowed


def test_a_player_cannot_borrow_anyone_elses_view(table, seat):
    assert seat.page(table.teammate, f"?as={table.player.pk}") == seat.page(table.teammate)


def test_each_level_of_reveal_shows_a_little_more(table, seat):
    cut(seat)
    shown = {}
    for reveal in ("hidden", "name", "health", "full"):
        on(seat, "Bandit 1", "reveal", reveal=reveal)
        page = seat.opened(table.player)
        shown[reveal] = [text in page for text in ("Bandit 1", "<b>17</b>/20", "VDC 10")]
    assert shown == {
        "hidden": [False, False, False],
        "name": [True, False, False],
        "health": [True, True, False],
        "full": [True, True, True],
    }


def test_a_player_reads_the_damage_they_take_but_not_the_foes_weapon(table, seat):
    pass_turns(seat, 1)
    dice = {"dice-attack": "18", "dice-defence": "3"}
    on(seat, "Bandit 1", "attack", target=seat["Íñigo"].id, weapon="axe:cutting", **dice)
    # Margin 11 gives 2/3 and the axe +3; the armour takes 2 from each, the defence 2 more stun.
    assert "<b>Bandit 1</b> hits <b>Íñigo</b>: 3 life, 2 stun." in seat.opened(table.player)
    assert "axe" not in words(seat.opened(table.player))
    assert "Axe" not in seat.opened(table.player)


def test_a_hidden_foes_blow_is_felt_but_not_attributed(table, seat):
    pass_turns(seat, 1)
    on(seat, "Bandit 1", "reveal", reveal="hidden")
    seat.play(Strike(seat["Bandit 1"].id))
    dice = {"dice-attack": "18", "dice-defence": "3"}
    on(seat, "Bandit 1", "attack", target=seat["Íñigo"].id, weapon="axe:cutting", **dice)
    assert "<b>Íñigo</b> takes 3 life, 2 stun." in seat.page(table.player)
    assert "Bandit 1" not in seat.page(table.player)


def test_a_player_is_told_the_last_blow_that_concerned_them(table, seat):
    cut(seat)
    on(seat, "Bandit 2", "mark", status="fled")
    assert "You hit Bandit 1 with a sword stroke." in words(seat.page(table.player))
    assert "own-blows" not in seat.page(table.teammate)
