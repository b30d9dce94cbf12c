"""Calling a player to their turn, and the GM's orders to the table screen."""

from django.test import Client

from combat.rules.scene import Reveal
from combat.rules.staging import Close, Disclose
from tests.board.moves import pass_turns
from tests.table import client_for


def asked(seat, user):
    return client_for(user).get(f"{seat.table.url}turn/").json()


def test_a_player_is_told_of_their_turn_and_of_the_one_before_it(seat):
    player = seat.table.player
    assert asked(seat, player)["alert"] == "Your turn"
    assert "alert" not in asked(seat, seat.table.teammate)
    pass_turns(seat, 1)
    assert asked(seat, player) == {"fight": seat.url, "lead": "A fight is on"}
    pass_turns(seat, 1)
    assert asked(seat, player)["next"] == "You’re next"
    seat.play(Close())
    assert asked(seat, player) == {}


def test_being_next_doesnt_give_away_a_hidden_fighter(seat):
    seat.play(Disclose(seat.scene.state.fighters[-1].id, Reveal.HIDDEN))
    pass_turns(seat, 1)
    assert asked(seat, seat.table.player)["next"] == "You’re next"


def test_the_gms_cues_reach_the_screen_in_order_and_write_nothing_in_the_log(seat):
    seat.table.campaign.screen_token = "tv"
    seat.table.campaign.save()
    before = seat.seq
    assert [seat.post("cue", cue=cue).status_code for cue in ("pause", "step", "x")] == [
        204,
        204,
        400,
    ]
    assert 'data-cue="step 2"' in Client().get("/screen/tv/").text
    assert seat.seq == before


def test_the_manifest_names_icons_that_are_served(client, db):
    manifest = client.get("/manifest.webmanifest")
    assert manifest["Content-Type"] == "application/manifest+json"
    icons = manifest.json()["icons"]
    assert [each["sizes"] for each in icons] == ["192x192", "512x512"]
    assert all(client.get(each["src"]).getvalue().startswith(b"\x89PNG") for each in icons)
