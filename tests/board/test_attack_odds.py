import pytest

from characters.models import Character
from combat.rules.placing import LayOut
from combat.rules.scene import Reveal
from combat.rules.staging import Begin, Disclose
from combat.rules.three_d6.actions import DirectDamage
from combat.rules.three_d6.tables import DamageType
from tests.table import client_for


@pytest.fixture
def seat(table):
    hero = table.character("Ana", ["sword"], ["handgun-.3x"], owner=table.player)
    ogre = table.character("Ogre", kind=Character.Kind.NPC, stats={"life": 4, "agility": 10})
    seat = table.prepared([hero], [ogre])
    seat.play(
        Begin(), **{f"initiative-{seat['Ana'].id}": "18", f"initiative-{seat['Ogre'].id}": "3"}
    )
    return seat


def odds(seat, user=None, **fields):
    form = {"fighter": seat["Ana"].id, "target": seat["Ogre"].id, "weapon": "sword:cutting"}
    return client_for(user or seat.table.gm).get(f"{seat.url}odds/attack/", form | fields)


def test_the_gm_gets_the_odds_and_the_other_weapons_carried(seat):
    response = odds(seat)
    assert response.context["odds"].hit == response.context["drop"] == 3527 / 7776
    assert "Exact odds against Ogre" in response.text
    assert len(response.context["ways"]) == 4


def test_the_odds_follow_the_form(seat):
    assert odds(seat, modifier=-14).context["odds"].hit == 1 / 46656
    assert "can’t hit" in odds(seat, modifier=-15).text
    assert odds(seat, weapon="unarmed:blunt").context["drop"] == 0


def test_a_weapon_that_is_out_of_reach_is_not_said_to_be_harmless(seat):
    seat.play(LayOut(50))
    page = odds(seat).text
    # The sword's two kinds and bare hands, but not the gun.
    assert page.count("not possible this turn") == 3
    assert "can’t hurt" not in page


def test_someone_already_down_cannot_be_dropped(seat):
    assert "<dt>Drops them" in odds(seat).text
    seat.play(DirectDamage((seat["Ogre"].id,), 0, 99, DamageType.MENTAL))
    assert "<dt>Drops them" not in odds(seat).text


def test_a_form_that_is_not_ready_has_no_odds(seat):
    for fields in ({"target": ""}, {"modifier": "x"}, {"fighter": "0"}):
        response = odds(seat, **fields)
        assert (response.status_code, response.text) == (200, "")


@pytest.mark.parametrize("reveal", Reveal)
def test_a_player_gets_odds_only_against_a_foe_whose_statistics_are_revealed(seat, reveal):
    if reveal is not Reveal.NAME:
        seat.play(Disclose(seat["Ogre"].id, reveal))
    response = odds(seat, seat.table.player)
    assert response.status_code == 200
    assert bool(response.text) == (reveal is Reveal.FULL)


def test_nobody_else_gets_a_fighters_odds(seat):
    assert odds(seat, seat.table.teammate).status_code == 403
    assert odds(seat, seat.table.outsider).status_code == 404


def test_an_action_with_no_odds_has_no_such_page(seat):
    assert client_for(seat.table.gm).get(f"{seat.url}odds/pass/").status_code == 404
