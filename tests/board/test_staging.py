"""Preparing an encounter, and the GM's hand in it."""

from combat.models import Encounter
from tests.board.moves import cut, on, pass_turns, tracks
from tests.table import client_for


def names(seat):
    return [fighter.name for fighter in seat.scene.state.fighters]


def test_a_new_encounter_starts_with_the_party_on_the_first_side(table, hero):
    data = {"name": "Ford", "with_party": "on"}
    client = client_for(table.gm)
    page = client.post(f"{table.url}encounters/new/", data, follow=True).text
    assert "Íñigo" in page
    assert "at least two sides" in page


def test_copies_keep_their_numbers_when_others_come_and_go(table, hero, bandit):
    seat = table.prepared([hero], [bandit], copies=5)
    on(seat, "Bandit 2", "remove")
    seat.post("act/add", characters=bandit.uid, side=1, copies=1)
    assert names(seat) == ["Íñigo", *(f"Bandit {number}" for number in (1, 3, 4, 5, 6))]


def test_a_latecomer_whose_place_has_passed_waits_for_the_next_round(seat, bandit):
    cut(seat)
    dice = {f"dice-initiative-{next(seat.fight.next_fighter_ids())}": "18"}
    seat.post("act/add", characters=bandit.uid, side=1, **dice)
    assert names(seat) == ["Íñigo", "Bandit 3", "Bandit 1", "Bandit 2"]
    assert seat.scene.state.current.name == "Bandit 1"
    assert (tracks(seat, "Bandit 1"), tracks(seat, "Bandit 3")) == ((6, 17), (10, 20))


def test_several_latecomers_can_each_bring_real_dice(table, seat, bandit):
    chosen = [bandit.uid, table.character("Archer", kind="npc").uid]

    def add(typed):
        dice = {f"dice-initiative-{next(seat.fight.next_fighter_ids())}": typed}
        return seat.post("act/add", characters=chosen, side=1, copies=2, **dice)

    assert "more rolls than fighters" in add("4; 5; 6; 7").text
    assert add("17; 1 2 3; 666").status_code == 200
    # Each has agility 10.
    assert [seat[name].initiative for name in ("Archer", "Bandit 3", "Bandit 4")] == [27, 16, 28]


def test_there_can_be_more_sides_but_one_in_use_cannot_go(seat):
    seat.post("act/sides", **{"side-0": "A", "side-1": "B", "side-2": "C"})
    on(seat, "Bandit 2", "side", side=2)
    response = seat.post("act/sides", **{"side-0": "A", "side-1": "B"})
    assert "“C” still has fighters" in response.text
    assert seat.scene.sides == ("A", "B", "C")


def test_the_hundred_and_first_fighter_is_refused(seat, bandit):
    assert seat.post("act/add", characters=bandit.uid, side=1, copies=97).status_code == 200
    response = seat.post("act/add", characters=bandit.uid, side=1, copies=1)
    assert response.status_code == 422
    assert "up to 100 fighters" in response.text


def test_a_condition_ends_after_its_rounds(seat):
    on(seat, "Bandit 1", "condition", name="Blinded", rounds=2)
    pass_turns(seat, 5)
    assert [each.name for each in seat.scene.role(seat["Bandit 1"].id).conditions] == ["Blinded"]
    pass_turns(seat, 1)
    assert seat.scene.role(seat["Bandit 1"].id).conditions == ()
    assert "“Blinded” has ended" in seat.log()


def test_someone_who_fled_loses_their_turns_until_they_are_back_in(seat):
    on(seat, "Bandit 1", "mark", status="fled")
    pass_turns(seat, 1)
    assert seat.scene.state.current.name == "Bandit 2"
    on(seat, "Bandit 1", "mark", status="in")
    pass_turns(seat, 2)
    assert seat.scene.state.current.name == "Bandit 1"


def test_reordering_gives_nobody_a_second_action(seat):
    pass_turns(seat, 1)
    on(seat, "Íñigo", "move", position=3)
    assert names(seat) == ["Bandit 1", "Bandit 2", "Íñigo"]
    pass_turns(seat, 2)
    assert seat.scene.state.round == 2


def test_the_gm_corrects_health_within_the_sheets_limits(seat):
    assert on(seat, "Íñigo", "health", life=11, stun=5).status_code == 422
    on(seat, "Íñigo", "health", life=3, stun=0)
    assert tracks(seat, "Íñigo") == (3, 0)
    assert seat.scene.state.current.name == "Bandit 1"


def test_a_prepared_fight_follows_the_sheets_and_a_running_one_when_told_to(table, hero, bandit):
    seat = table.prepared([hero], [bandit])
    hero.stats, hero.health = hero.stats | {"life": 33}, {"life_lost": 2}
    hero.save()
    assert "<b>31</b>/33" in seat.page(path="?board")
    seat.post("auto")
    assert "Take the changes in" not in seat.page()

    hero.stats |= {"life": 40}
    hero.save()
    assert "Edited sheets: Íñigo" in seat.page()
    assert "The edits are saved" in client_for(table.player).get(hero.get_absolute_url()).text
    assert seat["Íñigo"].life == 31
    assert "Take the changes in" not in seat.post("act/take-in").text
    assert seat["Íñigo"].life == 38


def test_a_running_encounter_cannot_be_deleted(table, hero, bandit, seat):
    prepared = table.prepared([hero], [bandit])
    prepared.post("discard")
    seat.post("discard")
    assert list(Encounter.objects.values_list("pk", flat=True)) == [seat.id]
