"""The GM runs a round from the board."""

import pytest
from msgspec.structs import replace

from combat.rules.pool.state import RoundPhase, Ruling
from combat.rules.staging import Close
from tests.board.moves import on
from tests.board.pool.moves import declare, dice, roll, spend, swordsman, text, wounds


def row(page, fighter):
    """What a fighter's row says of the round."""
    return text(page.partition(f'id="round-{fighter.id}">')[2].replace("<", " <"))


def test_the_board_gives_each_pool_and_threshold_with_its_reason(table):
    seat = table.running([swordsman(table, "Ana", sword=4)], [swordsman(table, "Orc", sword=2)])
    shown = text(seat.page())
    # Seven dice at 3+ against five at 5+, worked out with binomials.
    assert row(seat.page(), seat["Ana"]).startswith("Orc medium 7d6 · 3+ wins 93%")
    assert "wins 93%, loses 2%" in seat.page()
    assert "Strength 3 + Sword 4 = 7" in shown
    assert "Sword 4 against Sword 2: 3+" in shown


def test_the_board_leaves_the_arithmetic_to_be_asked_for(table, ana):
    seat = table.running([ana], [swordsman(table, "Orc", kind="template")], copies=8)
    story = seat.post("act/roll-all").text.partition('id="story"')[2]
    assert "Strength 3 + Sword 3 = 6" not in text(story)
    fetched = text(seat.page(path=f"log/{seat.seq}/0/"))
    assert fetched.count("Strength 3 + Sword 3 = 6") == 9


def test_the_texts_example_is_played_with_real_dice_and_reaches_the_sheet(duel, orc):
    assert roll(duel, "4 5 6 6 4 1", "0").status_code == 200
    plan = {"dominations": [{"move": "close_in"}], "hits": [{"location": 1}, {"power": 1}]}
    assert spend(duel, "Ana", **plan).status_code == 200
    typed = {"0-face": "1", "0-location": "4 1 5", "1-face": "5", "1-location": "12"}
    fields = {f"dice-hit-{duel['Ana'].id}-{name}": faces for name, faces in typed.items()}
    assert all(name in duel.page(path="act/resolve/") for name in fields)

    duel.post("act/resolve", **fields)
    shown = text(duel.opened())
    assert "Ana hits Orc (trunk): serious wound." in shown
    assert "Potency: 2 from the weapon + 1 from strength + 1 from power = 4" in shown
    assert "Orc: 1 of 30. Dice lost: 0." in text(duel.log())
    assert row(duel.page(), duel["Ana"]).startswith("Orc short initiative")
    duel.play(Close())
    orc.refresh_from_db()
    assert [wound["zone"] for wound in orc.health["wounds"]] == ["trunk", "lead_leg"]


def test_shield_and_armour_dice_can_be_typed(table, ana):
    knight = swordsman(table, "Knight", ["buckler", "helmet", "plate_harness"], kind="npc")
    seat = table.running([ana], [knight])
    roll(seat, "1", "0")
    typed = {"face": "1", "location": "45", "shield": "2", "armour-1": "5"}
    blow = f"dice-hit-{seat['Ana'].id}-0"
    seat.post("act/resolve", **{f"{blow}-{name}": each for name, each in typed.items()})
    assert wounds(seat["Knight"].health) == ["serious trunk"]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("7", "Orc: Successes must be a whole number from 0 to 6."),
        ("4 5 6", "Orc: This roll takes 6 dice, and you typed 3."),
        ("444447", "Orc: A die has no 7"),
    ],
)
def test_a_slip_in_the_dice_names_the_fighter_and_keeps_what_was_typed(duel, typed, problem):
    before, response = duel.scene, roll(duel, "666661", typed)
    assert response.status_code == 422
    assert problem in text(response.text)
    assert 'value="666661"' in response.text
    assert duel.scene == before


@pytest.mark.parametrize(
    ("plan", "problem"),
    [
        ('{"hits": [{"power": 2}]}', "That costs 3 successes, and the margin is only 2."),
        ('{"dominations": [{"move": "spook"}]}', "Orc has no mount to spook."),
        ('{"hits": [{"power": -1}]}', "can't be read"),
        ('{"x": ' + "[" * 40_000, "can't be read"),
        ('{"dominations": [{"move": "other", "detail": "\\u0000"}]}', "Null characters"),
        ("", "required"),
    ],
    ids=["too much", "illogical", "negative", "bottomless", "null", "empty"],
)
def test_the_server_refuses_a_bad_spend_and_says_why(duel, plan, problem):
    roll(duel, "2", "0")
    seq, response = duel.seq, on(duel, "Ana", "spend", plan=plan)
    assert (response.status_code, duel.seq) == (422, seq)
    assert problem in text(response.text)


def test_a_winners_own_words_stay_text(duel):
    roll(duel, "2", "0")
    declared = spend(duel, "Ana", dominations=[{"move": "other", "detail": "<b>Sand</b>"}])
    builder = duel.page(path=f"act/spend/?fighter={duel['Ana'].id}")
    for html in (declared.text, builder, duel.post("auto").text):
        assert "&lt;b&gt;Sand" in html
        assert "<b>Sand" not in html


def test_unspent_successes_wait_on_any_device(duel):
    roll(duel, "5", "2")
    for user in (duel.table.gm, duel.table.player):
        assert 'data-budget="3"' in duel.page(user)


def test_the_gm_can_ask_for_a_check_on_a_spend_already_declared(duel):
    roll(duel, "1", "0")
    spend(duel, "Ana", duel.table.player, dominations=[{"move": "position"}])
    checked = {"move": "position", "check": {"characteristic": "agility", "difficulty": 5}}
    assert spend(duel, "Ana", more={"revising": "on"}, dominations=[checked]).status_code == 200
    shown = text(duel.post("act/resolve", **dice(duel, "Ana", "check-{}-0", "4 4 1")).text)
    assert "Ana fails to dominate Orc (win a position), and the success is lost." in shown


def test_the_holder_of_the_initiative_is_offered_going_all_in(duel):
    duel.post("act/opener", side=0)
    assert 'aria-label="All in for 2"' in roll(duel, "2", "2").text
    on(duel, "Ana", "all-in", duel.table.player, successes=2)
    assert "declares second" in text(duel.page(duel.table.player))
    assert spend(duel, "Ana", duel.table.player).status_code == 422
    spend(duel, "Orc", disarms=[{"improvements": 1}])
    assert "Disarm: take the weapon, +1" in text(duel.page(duel.table.player))
    assert spend(duel, "Ana", duel.table.player, hits=[{}]).status_code == 200


def test_a_ruling_changes_the_pool_and_threshold_and_shows_on_the_board(duel):
    fields = {"raised": "True", "speciality": "False", "characteristic": "will", "dice": "2"}
    shown = text(on(duel, "Ana", "ruling", fatigue=6, mounted="on", height="below", **fields).text)
    assert duel["Ana"].ruling == Ruling(True, False, "will", 2, "below")
    # 3 + 3, less 1 for fatigue, plus 2 and the mount; Fight against Fight, raised.
    assert "8d6 · 6+" in shown
    assert "Will 3 + Fight 3 = 6" in shown
    assert "Speciality forbidden" in shown
    assert "sword:sword" not in duel.page(duel.table.player)


def test_a_declaration_carries_over_to_the_next_round(duel):
    declare(duel, "Ana", "Orc", style="knife:fight", characteristic="agility")
    roll(duel, "0", "0")
    assert duel.scene.state.round == 2
    assert 'value="knife:fight" checked' in duel.page(duel.table.player)


def test_the_gm_places_a_pair_and_rolls_for_its_initiative(duel):
    fields = dice(duel, "Ana", "initiative-{}", "1") | dice(duel, "Orc", "initiative-{}", "3")
    fields |= {"foe": duel["Orc"].id, "advantage": duel["Ana"].id}
    response = on(duel, "Ana", "pair", distance="long", initiative=-1, **fields)
    assert row(response.text, duel["Ana"]).startswith("Orc long advantage 7d6")
    assert row(response.text, duel["Orc"]).startswith("Ana long initiative 6d6")


def test_an_arrow_wounds_directly_and_the_gm_heals_one_wound_or_all(duel):
    for location in ("1 1", "3 3", "3 4"):
        typed = {"dice-direct-location": location}
        on(duel, "Orc", "blow", kind="puncture", potency=1, height="level", **typed)
    on(duel, "Orc", "health", heal=[1])
    assert wounds(duel["Orc"].health) == ["light rear_leg", "light weapon_arm"]
    on(duel, "Orc", "health", all="on")
    assert wounds(duel["Orc"].health) == []


def test_endurance_is_suggested_after_ten_rounds(duel):
    for _ in range(10):
        assert "Impose endurance" not in duel.page()
        roll(duel, "0", "0")
    assert "Impose endurance" in duel.page()
    shown = text(duel.post("act/impose", characteristic="endurance").text)
    assert "Endurance 3 + Sword 3 = 6" in shown
    assert "Impose endurance" not in shown


def test_a_whole_round_is_one_click_and_one_undo(melee):
    before = melee.scene
    melee.post("auto", span="round")
    assert replace(melee.scene.state, fighters=(), pairs=()) == replace(
        before.state, fighters=(), round=2, phase=RoundPhase.DECLARE
    )
    melee.post("undo")
    assert melee.scene == before


def test_real_dice_for_blows_are_asked_for_blow_by_blow(duel):
    roll(duel, "3", "0")
    spend(duel, "Ana", disarms=[{}], hits=[{}, {}])
    drawer = text(duel.page(path="act/resolve/"))
    assert "Ana Disarm 1 Ana · hit 1 Weapon die Location Ana · hit 2 Weapon die Location" in drawer


def test_an_armours_name_stays_whole_among_its_blows_dice(table, ana):
    table.campaign.items.filter(key="plate_harness").update(name="Plate · rusty")
    seat = table.running([ana], [swordsman(table, "Orc", ["plate_harness"], kind="npc")])
    roll(seat, "1", "0")
    drawer = text(seat.page(path="act/resolve/"))
    assert "Ana · hit 1 Weapon die Location Plate · rusty Resolve" in drawer
