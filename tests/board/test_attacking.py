import pytest
from django.db import OperationalError

from combat.models import Carried, Entry
from tests.board.moves import cut, on, pass_turns, tracks


def test_a_hit_is_worked_out_shown_and_ends_the_turn(seat):
    cut(seat)
    page = seat.opened()
    assert tracks(seat, "Bandit 1") == (6, 17)
    assert tracks(seat, "Bandit 2") == (10, 20)
    assert "<b>Íñigo</b> hits <b>Bandit 1</b> (Sword): 4 life, 3 stun." in page
    assert "Margin: 25 − 19 = 6, a hit" in page
    assert 'href="/campaigns/saga/rules/#damage"' in page
    assert seat.scene.state.current.name == "Bandit 1"


@pytest.mark.parametrize("typed", ["4 5 2", "4,5,2", "452", " 4, 5, 2 ", "11"])
def test_real_dice_are_read_as_faces_or_a_total(seat, typed):
    cut(seat, attack=typed)
    assert tracks(seat, "Bandit 1") == (6, 17)


def test_one_side_is_typed_while_the_app_rolls_the_other(seat):
    cut(seat, defence="")
    assert "<small>typed</small>" in seat.opened()
    attack, defence = seat.fight.head.events[0]["headline"]["rolls"]
    assert (attack["faces"], attack["typed"]) == ([4, 5, 2], True)
    assert len(defence["faces"]) == 3
    assert "typed" not in defence


@pytest.mark.parametrize(
    ("typed", "message"),
    [("4 7 2", "A die has no 7"), ("4 5", "takes 3 dice"), ("19", "add up to 19")],
)
def test_impossible_dice_are_refused_and_kept_and_nothing_is_rolled(seat, typed, message):
    before = seat.seq
    response = cut(seat, target="Bandit 2", attack=typed)
    assert response.status_code == 422
    assert message in response.text
    assert f'value="{typed}"' in response.text
    assert f'value="{seat["Bandit 2"].id}" checked' in response.text
    assert seat.seq == before


def test_the_same_post_twice_gives_one_entry(seat):
    seen = seat.seq
    assert cut(seat, seq=seen).status_code == 200
    again = cut(seat, seq=seen)
    assert again.status_code == 409
    assert f'name="seq" value="{seen + 1}"' in again.text
    assert seat.seq == seen + 1


@pytest.mark.parametrize("seq", ["", "x", "-1", "999", "9" * 40])
def test_a_seq_that_was_never_shown_is_stale(seat, seq):
    assert seat.post("auto", seq=seq).status_code == 409


def test_a_shot_and_its_distance_are_remembered_for_the_next_turn(seat):
    on(seat, "Íñigo", "weapon", weapon="handgun-.3x", free="on")
    # 11 + VAD 12 against 14 + VDD 1: margin 8 gives 1/2, the pistol 5/3, the defence takes 2 stun.
    cut(seat, target="Bandit 2", weapon="handgun-.3x", metres="4,5 m", defence="")
    assert tracks(seat, "Bandit 2") == (4, 17)
    pass_turns(seat, 2)
    page = seat.page()
    assert 'name="metres" value="4.5"' in page
    assert f'value="{seat["Bandit 2"].id}" checked' in page


def test_a_machine_gun_waits_for_the_gm_to_confirm_its_crew(table, hero, seat):
    Carried.objects.create(character=hero, item=table.campaign.items.get(key="assault-2x,x"))
    seat.post("act/take-in")
    on(seat, "Íñigo", "weapon", weapon="assault-2x,x", free="on")
    shot = {"weapon": "assault-2x,x", "defence": "", "crewed": "on"}
    assert "tripod" in seat.post("auto").text
    assert cut(seat, user=table.player, **shot).status_code == 422
    assert cut(seat, **shot).status_code == 200


def test_direct_damage_reaches_several_targets_through_their_own_soak(seat):
    targets = [seat["Íñigo"].id, seat["Bandit 2"].id]
    seat.post("act/damage", targets=targets, life=5, stun=9, damage_type="energy")
    assert tracks(seat, "Íñigo") == (7, 15)
    assert tracks(seat, "Bandit 2") == (5, 13)
    assert seat.scene.state.current.name == "Íñigo"


def test_npcs_play_on_until_it_is_a_players_turn(seat):
    assert seat.post("auto", span="npcs").status_code == 422
    pass_turns(seat, 1)
    before = seat.seq
    seat.post("auto", span="npcs")
    assert (seat.scene.state.round, seat.scene.state.current.name) == (2, "Íñigo")
    assert seat.seq == before + 1


def test_auto_ends_a_fight_and_then_offers_to_close_it(seat):
    while (response := seat.post("auto", span="round")).status_code == 200:
        assert seat.seq < 200
    assert response.status_code == 422
    assert 'id="verdict"' in response.text


def test_a_failed_write_tells_the_gm_and_changes_nothing(seat, monkeypatch):
    def full(*args, **options):
        raise OperationalError("disk is full")

    before = seat.seq
    monkeypatch.setattr("combat.models.Entry.save", full)
    response = cut(seat)
    assert response.status_code == 503
    assert "nothing has changed" in response.text
    assert Entry.objects.latest("seq").seq == before
