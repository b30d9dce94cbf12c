"""Conditions and cover on the board and on the sheet, in every system."""

import pytest

from combat.rules.cover import Cover
from combat.rules.staging import Begin, Close
from combat.systems import SYSTEMS
from tests.board.moves import on
from tests.table import Table, client_for


@pytest.fixture(params=SYSTEMS)
def seat(request, db):
    table = Table(request.param)
    table.ana = table.character("Ana", ["sword"], owner=table.player)
    return table.running([table.ana], [table.character("Orc", kind="template")], copies=2)


def names(seat, fighter):
    """Their conditions with effects, and their reminders."""
    reminders = seat.scene.role(seat[fighter].id).conditions
    return [each.name for each in seat[fighter].conditions], [each.name for each in reminders]


def test_a_listed_condition_goes_on_all_those_ticked_and_one_undo_takes_it_back(seat):
    orcs = [seat["Orc 1"].id, seat["Orc 2"].id]
    assert seat.post("act/listed-condition", fighters=orcs, listed="blinded").status_code == 200
    assert [names(seat, name) for name in ("Orc 1", "Orc 2")] == [(["Blinded"], [])] * 2
    assert "Blinded, for 2 rounds" in seat.page(seat.table.player)
    seat.post("undo")
    assert names(seat, "Orc 1") == names(seat, "Orc 2") == ([], [])


def test_a_typed_name_is_a_reminder_unless_the_board_asks_for_the_tables(seat):
    on(seat, "Ana", "condition", name="held")
    on(seat, "Ana", "condition", name="HELD")
    assert names(seat, "Ana") == ([], ["HELD"])
    on(seat, "Ana", "condition", name="héld", rounds=4, look_up="on")
    assert names(seat, "Ana") == (["Held"], [])
    assert seat["Ana"].conditions[0].turns == 4
    on(seat, "Ana", "end-condition", name="Held")
    assert names(seat, "Ana") == ([], [])


def test_a_made_up_condition_has_its_effects_and_players_learn_only_its_name(seat):
    orc = seat["Orc 1"].id
    assert f'value="{orc}" ' in seat.page(path=f"act/made-up-condition/?fighters={orc}")
    seat.post("act/made-up-condition", fighters=[orc], name="Webbed", cannot_move="on", turns=777)
    (webbed,) = seat["Orc 1"].conditions
    assert (webbed.cannot_move, webbed.turns, webbed.lasting) == (True, 777, False)
    assert "move" in seat.page(path=f"fighter/?fighter={orc}").split("<b>Webbed</b>")[1][:120]
    assert "Webbed" in seat.page(seat.table.player)


@pytest.mark.parametrize("bad", [{"name": ""}, {"turns": 0}, {"days": "x"}, {"fighters": []}])
def test_a_bad_made_up_condition_changes_nothing(seat, bad):
    seq, good = seat.seq, {"fighters": [seat["Ana"].id], "name": "Webbed"}
    assert seat.post("act/made-up-condition", **good | bad).status_code == 422
    assert seat.seq == seq


def test_a_lasting_condition_goes_to_the_sheet_and_into_the_next_fight_until_it_is_ended(seat):
    table, sheet = seat.table, seat.table.ana.get_absolute_url()
    seat.post("act/made-up-condition", fighters=[seat["Ana"].id], name="Marsh fever", days=9)
    on(seat, "Ana", "listed-condition", listed="frightened")
    seat.play(Close())
    shown = client_for(table.player).get(sheet).text
    assert ("days: 9" in shown, "Frightened" in shown, "End it" in shown) == (True, False, False)
    assert seat.post("undo").status_code == seat.post("redo").status_code == 200

    later = table.prepared([table.ana], [table.character("Wolf", kind="npc")], name="Later")
    assert names(later, "Ana") == (["Marsh fever"], [])
    assert client_for(table.gm).post(f"{sheet}heal/", {"end": "Marsh fever"}).status_code == 200
    later.play(Begin())
    assert names(later, "Ana") == ([], [])


def test_healing_fully_cures_and_a_correction_does_not(seat):
    ana, gm = seat.table.ana, client_for(seat.table.gm)
    seat.post("act/made-up-condition", fighters=[seat["Ana"].id], name="Hex", lasting="on")
    seat.play(Close())
    gm.post(f"{ana.get_absolute_url()}heal/", {"life": 3, "stun": 3})
    ana.refresh_from_db()
    assert ana.health["conditions"][0]["name"] == "Hex"
    gm.post(f"{ana.get_absolute_url()}heal/", {"fully": "yes"})
    ana.refresh_from_db()
    assert ana.health == {}


def test_cover_and_conditions_set_while_preparing_are_there_when_the_fight_begins(seat):
    pair = [[seat.table.character(name, kind="npc")] for name in ("Cid", "Wolf")]
    later = seat.table.prepared(*pair, name="Later")
    on(later, "Cid", "cover", cover="good")
    on(later, "Cid", "listed-condition", listed="held")
    later.play(Begin())
    assert (later["Cid"].cover, names(later, "Cid")) == (Cover.GOOD, (["Held"], []))
    assert "good cover" in later.page(seat.table.player)
