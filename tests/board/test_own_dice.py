"""Everyone's dice are their own. The board's script gives each press an id, as these do."""

import re

import pytest

from characters.models import Character
from combat.rules.pool.state import RoundPhase
from combat.rules.rollers import Roller
from combat.rules.staging import Begin, Close
from tests.board.moves import on, pass_turns
from tests.board.pool.moves import declare, dice, swordsman, text
from tests.table import Table, client_for

PRESS = {"press": "1-2"}


@pytest.fixture
def melee(db):
    """Ana and Bea roll their own dice against two orcs."""
    table = Table("megazoria")
    ana = swordsman(table, "Ana", owner=table.player)
    bea = swordsman(table, "Bea", owner=table.teammate)
    seat = table.running([ana, bea], [swordsman(table, "Orc", kind="template")], copies=2)
    declare(seat, "Ana", "Orc 1", table.player)
    on(seat, "Bea", "roller", table.teammate, roller="player")
    return seat


def rolled(seat):
    return [each.name for each in seat.scene.state.fighters if each.throw]


@pytest.mark.parametrize("button", ["act/roll-all", "auto"])
def test_no_button_rolls_for_players_but_the_one_that_names_them(melee, button):
    melee.post(button, **PRESS)
    assert rolled(melee) == ["Orc 1", "Orc 2"]

    for span in "step", "round":
        refused = melee.post(button, span=span, **PRESS)
        assert refused.status_code == 422
        assert "The app doesn't roll for Ana, Bea." in text(refused.text)
    assert "Roll for Ana, Bea" in text(melee.page())
    melee.post("act/roll-all", roll_for=melee["Bea"].id, **PRESS)
    assert rolled(melee) == ["Bea", "Orc 1", "Orc 2"]


def test_dice_typed_for_npcs_are_used_while_the_players_are_awaited(melee):
    melee.post("auto", span="npcs", **PRESS)
    typed = dice(melee, "Orc 1", "pool-{}", "654321") | dice(melee, "Orc 2", "pool-{}", "2")
    assert "Unused-Dice" not in melee.post("act/roll-all", **typed, **PRESS).headers
    assert melee["Orc 1"].throw.faces == (6, 5, 4, 3, 2, 1)
    assert melee["Orc 2"].against(melee["Bea"].id) == 2
    assert rolled(melee) == ["Orc 1", "Orc 2"]


def test_the_choice_lasts_from_round_to_round_until_the_player_changes_it(melee):
    typed = {f"dice-pool-{each.id}": "0" for each in melee.scene.state.fighters}
    melee.post("act/roll-all", **typed, **PRESS)
    assert (melee.scene.state.round, melee["Ana"].roller) == (2, Roller.PLAYER)

    declare(melee, "Ana", "Orc 1", melee.table.player, readiness="rolling")
    melee.post("act/roll-all", **PRESS)
    assert rolled(melee) == ["Ana", "Orc 1", "Orc 2"]


def test_only_the_gm_takes_the_dice_or_chooses_for_someone_else(melee):
    pau = melee.table.player
    assert on(melee, "Ana", "roller", pau, roller="gm").status_code == 422
    assert on(melee, "Bea", "roller", pau, roller="app").status_code == 403
    on(melee, "Orc 1", "roller", roller="gm")
    melee.post("act/roll-all", **PRESS)
    assert rolled(melee) == ["Orc 2"]


def test_an_evasion_is_mended_and_the_shot_stands(db):
    table = Table("megazoria")
    archer = table.character("Archer", ["simple_bow"], kind="npc")
    seat = table.running([swordsman(table, "Ana", owner=table.player)], [archer])
    typed = dice(seat, "Archer", "pool-{}", "=3") | dice(seat, "Archer", "evasion-{}", "=2")
    seat.post("act/roll-all", **typed)
    assert [claim.successes for claim in seat.scene.state.claims] == [1]

    assert "Mend the evasion" in seat.page()
    on(seat, "Archer", "mend-evasion", **dice(seat, "Archer", "evasion-{}", "0"))
    state = seat.scene.state
    assert (state.phase, [claim.successes for claim in state.claims]) == (RoundPhase.SPEND, [3])


def test_in_3d6_nobody_attacks_or_defends_for_a_player_who_rolls_their_own(seat):
    on(seat, "Íñigo", "roller", seat.table.player, roller="player")
    assert "Roll for Íñigo" in text(seat.post("auto", **PRESS).text)
    pass_turns(seat, 1)
    blow = {"target": seat["Íñigo"].id, "weapon": "axe:cutting"} | PRESS
    refused = on(seat, "Bandit 1", "attack", **blow)
    assert (refused.status_code, 'data-boxes="dice-defence"' in refused.text) == (422, True)
    assert on(seat, "Bandit 1", "attack", **blow, **{"dice-defence": "11"}).status_code == 200


def test_a_page_finds_out_whether_its_own_press_was_saved(seat):
    def saved(user, press):
        return client_for(user).get(f"{seat.url}saved/", {"press": press}).json()["saved"]

    table = seat.table
    on(seat, "Íñigo", "pass", table.player, **PRESS)
    asked = (table.player, "1-2"), (table.player, "3-4"), (table.teammate, "1-2")
    assert [saved(*each) for each in asked] == [True, False, False]


def test_an_undone_round_is_named_as_a_whole_and_a_run_of_undos_is_one_line(melee):
    both = f"{melee['Ana'].id} {melee['Bea'].id}"
    typed = {f"dice-pool-{each.id}": str(2 * each.side) for each in melee.scene.state.fighters}
    melee.post("act/roll-all", **typed)
    melee.post("act/resolve", roll_for=both)
    for _ in range(15):
        melee.post("undo"), melee.post("redo")
    assert "The whole resolution of round 1." in text(melee.post("undo").text)
    assert len(re.findall(r'class="entry (?:undo|redo)', melee.page(path="log/"))) == 1


@pytest.mark.parametrize("system", ["3d6", "megazoria"])
def test_a_players_choice_lasts_into_the_next_fight(db, system):
    table = Table(system)
    party = [
        table.character("Ana", owner=table.player),
        table.character("Bea", owner=table.teammate),
    ]
    orc = table.character("Orc", kind="template")
    first, second, third = (table.prepared(party, [orc], name=name) for name in "ABC")

    def play(seat, **choices):
        seat.play(Begin())
        found = seat["Ana"].roller, seat["Bea"].roller
        for name, roller in choices.items():
            on(seat, name, "roller", roller=roller)
        seat.play(Close())
        return found

    assert play(third, Ana="player") == (Roller.APP, Roller.APP)
    assert play(first, Ana="app", Bea="player") == (Roller.PLAYER, Roller.APP)
    # Even the dead may lie on the field as a fight begins.
    Character.objects.filter(name="Bea").update(dead=True)
    assert play(second) == (Roller.APP, Roller.PLAYER)
