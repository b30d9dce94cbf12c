"""Tactics on the sheet and on the board."""

from characters.models import Character
from combat.rules.playing import Auto, Span
from combat.rules.seam import Status, find
from combat.rules.tactics import Tactic, tactic_of
from tests.table import client_for

TEMPLATE = Character.Kind.TEMPLATE


def post(seat, name, **data):
    url = f"{seat.url}act/{name}/"
    return client_for(seat.table.gm).post(url, {"seq": seat.seq, **data}, HTTP_HX_REQUEST="true")


def foes(seat):
    return sorted(each.id for each in seat.fight.scene.state.fighters if each.side)


def test_a_new_character_is_deadly_and_a_stored_one_is_plain(table):
    gm, stored = client_for(table.gm), table.character("Old")
    new = gm.get(f"{table.campaign.get_absolute_url()}characters/new/npc/").context["form"]
    old = gm.get(f"{stored.get_absolute_url()}edit/").context["form"]
    assert (new["tactic"].value(), old["tactic"].value()) == ("deadly", "plain")
    assert "breaking_point" in new.fields
    assert "breaking_point" not in old.fields


def test_a_tactic_set_while_preparing_lasts_and_players_are_not_told(table):
    hero = table.character("Ana", owner=table.player)
    seat = table.prepared([hero], [table.character("Thug", kind=TEMPLATE)])
    [thug] = foes(seat)
    assert post(seat, "tactic", fighter=thug, tactic="subdue").status_code == 200
    post(seat, "begin")
    assert tactic_of(find(seat.fight.scene.state, thug)) is Tactic.SUBDUE
    post(seat, "tactic", fighter=thug, tactic="skirmish")
    assert "Skirmish" in seat.page()
    assert "Skirmish" not in client_for(table.player).get(seat.url).text


def test_the_board_proposes_flight_and_auto_flees_unless_the_gm_says_no(table):
    hero = table.character("Ana", stats={"life": 500, "stun": 500}, owner=table.player)
    stats = {"life": 500, "stun": 500, "breaking_point": "half_down"}
    seat = table.running([hero], [table.character("Thug", kind=TEMPLATE, stats=stats)], copies=4)
    first, second, *others = foes(seat)
    for id in others:
        assert "would flee" not in seat.page()
        post(seat, "mark", fighter=id, status="dead")
    assert "would flee" in seat.page()
    assert "would flee" not in client_for(table.player).get(seat.url).text
    post(seat, "tactic", fighter=first, breaking_point="never")
    seat.play(Auto(Span.ROUND))
    state = seat.fight.scene.state
    assert [find(state, id).status for id in (first, second)] == [Status.IN, Status.FLED]
