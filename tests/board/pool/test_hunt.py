"""Shots, creatures and conditions, played through the pages."""

import re

import pytest
from django.test import Client

from combat.rules.pool.actions import CallForRolls, RollAll
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose
from tests.board.moves import on
from tests.board.pool.moves import SERPENT, declare, dice, roll, spend, swordsman, text, wounds
from tests.table import client_for


@pytest.fixture
def ambush(table):
    """Ana has a bow, and the serpent starts 20 m away."""
    stats = {"skills": {"fight": 3, "bow": 3}}
    ana = table.character("Ana", ["simple_bow"], ["knife"], stats=stats, owner=table.player)
    serpent = table.character("Serpent", ["bite"], stats=SERPENT, kind="npc")
    return table.running([ana], [serpent])


def aim(seat, user=None, **data):
    shot = {"style": "simple_bow:bow:shot", "characteristic": "strength"}
    return on(seat, "Ana", "declare", user, target=seat["Serpent"].id, **shot | data)


def test_a_player_types_the_metres_and_the_shot_is_rolled_with_real_dice(ambush):
    page = text(aim(ambush, ambush.table.player, metres="42").text)
    # The serpent will have run 12 m by then.
    assert "Serpent 30 m now 42 m 6d6 · 4+" in page
    assert "Ana closes to 30 m" in page
    typed = dice(ambush, "Ana", "pool-{}", "3") | dice(ambush, "Ana", "evasion-{}", "1 2 6")
    ambush.post("act/roll-all", **typed)
    assert "The shot of Ana hits Serpent (3 to 1)" in text(ambush.opened())
    form = ambush.page(path=f"act/spend/?fighter={ambush['Ana'].id}")
    assert 'value="serpent.coils"' in form
    assert 'data-field="power"' not in form
    ambush.post("act/resolve", **dice(ambush, "Ana", "hit-{}-0-location", "1 5 5"))
    assert wounds(ambush["Serpent"].health) == ["serious serpent.neck"]
    assert "Ana hits Serpent (neck): serious wound" in text(ambush.opened())


@pytest.mark.parametrize(("held", "metres"), [("sword", []), ("simple_bow", ["20"])])
def test_with_no_field_a_phone_gives_metres_only_until_the_pair_are_in_melee(table, held, metres):
    def shown():
        chip = re.search(r'(?s)name="target".*?</label>', seat.page(table.player))[0]
        return re.findall(r"\b(\d+) m\b(?! when)", text(chip))

    spare = {"sword", "simple_bow"} - {held}
    ana = table.character("Ana", [held], spare, owner=table.player)
    seat = table.running([ana], [swordsman(table, "Orc", kind="npc")])
    assert shown() == metres
    # The orc runs 12 m, and then the rest.
    for _ in range(2 * len(metres)):
        misses = {f"pool-{each.id}-successes": "0" for each in seat.scene.state.fighters}
        seat.play(RollAll(), **misses)
    assert 'icon-swords"></i> Orc' in seat.page()
    assert shown() == []


@pytest.mark.parametrize(
    ("metres", "problem"), [("101", "out of range"), ("far", "Metres"), ("-1", "Metres")]
)
def test_impossible_metres_are_refused(ambush, metres, problem):
    seq, response = ambush.seq, aim(ambush, metres=metres)
    assert (response.status_code, ambush.seq) == (422, seq)
    assert problem in response.text


def test_only_the_gm_overrules_cover_and_awareness(ambush):
    aim(ambush, cover="good")
    aim(ambush, ambush.table.player, cover="none", unaware="on")
    assert (ambush["Ana"].shot.cover, ambush["Ana"].shot.unaware) == ("good", False)


@pytest.mark.parametrize(("reveal", "known"), [(Reveal.HEALTH, False), (Reveal.FULL, True)])
def test_a_player_learns_nothing_of_an_unknown_targets_evasion(ambush, reveal, known):
    ambush.play(Disclose(ambush["Serpent"].id, reveal))
    player = ambush.table.player
    before = text(ambush.page(player))
    assert ("hits 92%" in before, "Reflexes 3 less lost dice" in before) == (known, known)
    typed = dice(ambush, "Ana", "pool-{}", "3") | dice(ambush, "Ana", "evasion-{}", "1 2 6")
    ambush.post("act/roll-all", **typed)
    after = text(ambush.page(player, "log/"))
    assert "The shot of Ana hits Serpent" in after
    assert ("Serpent tries to evade" in after, "(3 to 1)" in after) == (known, known)


def test_a_creature_spends_its_margins_one_foe_after_another(table, ana):
    serpent = table.character("Serpent", ["bite"], stats=SERPENT, kind="npc")
    seat = table.running([ana, swordsman(table, "Bea")], [serpent])
    assert "Ana, Bea medium" in text(seat.page())
    assert "to spend on Ana" in text(roll(seat, "0", "1", "3").text)
    assert "to spend on Bea" in text(spend(seat, "Serpent", hits=[{"power": 2}]).text)
    spend(seat, "Serpent", dominations=[{"move": "tire"}])
    seat.post("act/resolve", **dice(seat, "Serpent", "hit-{}-0-location", "1 1"))
    assert (wounds(seat["Ana"].health), seat["Bea"].fatigue) == (["critical rear_leg"], 3)


def test_the_gm_revises_any_of_a_creatures_spends(table, ana):
    serpent = table.character("Serpent", ["bite"], stats=SERPENT, kind="npc")
    seat = table.running([ana, swordsman(table, "Bea")], [serpent])
    roll(seat, "0", "1", "3")
    revision = {"against": seat["Bea"].id, "revising": "on", "plan": '{"hits":[{"power":1}]}'}
    assert on(seat, "Serpent", "spend", **revision).status_code == 422
    assert "✎ Ana" in spend(seat, "Serpent", hits=[{}]).text
    assert "✎ Bea" in spend(seat, "Serpent", hits=[{}]).text
    form = f"act/spend/?fighter={seat['Serpent'].id}&against={seat['Bea'].id}"
    assert "to spend on Bea" in seat.page(path=form)

    on(seat, "Serpent", "spend", **revision)
    assert [claim.plan.cost for claim in seat.scene.state.claims] == [1, 2]
    assert "to spend on Bea" in seat.post("undo").text


def test_a_player_who_rolls_for_themselves_types_their_own_evasion(table, ana):
    stats = {"skills": {"bow": 3}}
    seat = table.running([ana], [table.character("Orc", ["simple_bow"], stats=stats, kind="npc")])
    holding = {"style": "sword:sword", "characteristic": "strength", "readiness": "ready"}
    on(seat, "Ana", "declare", table.player, **holding)
    seat.play(CallForRolls())
    assert seat.post("act/roll-all", press="1").status_code == 422
    assert f'name="dice-evasion-{seat["Orc"].id}"' in seat.page(table.player)
    assert "Evade the shots" not in seat.page(table.teammate)

    def evade(faces):
        return on(seat, "Ana", "evade", table.player, **dice(seat, "Orc", "evasion-{}", faces))

    assert [evade(faces).status_code for faces in ("7 1 1", "4 6 1", "6 6 6")] == [422, 200, 422]
    # Six dice at 4+ have three successes or more in 42 of 64 ways.
    assert "hits 66%" in text(seat.page())
    seat.post("act/roll-all", **dice(seat, "Orc", "pool-{}", "3"))
    assert "The shot of Orc hits Ana (3 to 2)" in text(seat.opened())
    assert seat.page(path="log.md").count("tries to evade") == 1


def test_the_gm_chooses_a_creatures_further_targets(table, ana):
    serpent = table.character("Serpent", ["bite"], stats=SERPENT, kind="npc")
    seat = table.running([ana, swordsman(table, "Bea"), swordsman(table, "Cid")], [serpent])
    bea, cid = seat["Bea"].id, seat["Cid"].id
    assert "Ana, Cid medium" in text(
        declare(seat, "Serpent", "Ana", style="bite:natural", others=[cid]).text
    )
    refused = declare(seat, "Serpent", "Ana", style="bite:natural", others=[bea, cid])
    assert "The most is 2" in text(refused.text)


def test_a_condition_from_the_table_changes_the_roll(duel):
    assert "5d6 · 4+" in text(on(duel, "Orc", "listed-condition", listed="poisoned").text)


def test_the_gm_adds_a_wound_in_a_creatures_own_zone(ambush):
    assert on(ambush, "Serpent", "health", zone="weapon_arm").status_code == 422
    assert "tail: light" in text(on(ambush, "Serpent", "health", zone="serpent.tail").text)


def test_the_table_screen_shows_who_goes_for_whom(ambush):
    ambush.table.campaign.screen_token = "the-screen"
    ambush.table.campaign.save()
    page = text(Client().get("/screen/the-screen/").text)
    assert "Ana Serpent Wounds" in page
    assert "Serpent Ana" in page


def test_speed_on_the_sheet_sets_how_fast_a_fighter_closes(table):
    wolf = table.character("Wolf", ["bite"], stats={"speed": 10}, kind="npc")
    archer = table.character("Ana", ["simple_bow"], owner=table.player)
    assert "Ana closes to 2 m" in text(table.running([archer], [wolf]).page())


def test_an_archers_sheet_gives_the_dice_of_a_shot(table):
    stats = {"characteristics": {"dexterity": 5, "strength": 2}, "skills": {"fight": 1, "bow": 4}}
    archer = table.character("Bea", ["simple_bow"], stats=stats)
    page = text(client_for(table.gm).get(archer.get_absolute_url()).text)
    assert "Dice9Dexterity 5 + Bow 4 = 9" in page


def test_a_foe_who_has_struck_from_hiding_is_shown_from_their_row(duel):
    orc, offer = duel["Orc"].id, "Show to the players: Orc"
    duel.play(Disclose(orc, Reveal.HIDDEN))
    assert offer not in duel.page()
    assert offer in duel.post("act/strike", fighter=orc).text
    assert offer not in duel.post("act/reveal", fighter=orc, reveal="name").text
    assert "Orc" in duel.page(duel.table.player)


def test_the_gm_is_told_who_has_yet_to_choose_their_spend(duel):
    roll(duel, ("Ana", "3"), ("Orc", "0"))
    assert "Yet to choose: Ana." in text(duel.page())
    spend(duel, "Ana", duel.table.player, hits=[{}])
    assert "Yet to choose" not in duel.page()


def test_the_gm_is_asked_to_show_an_ambusher_once_the_ambush_is_over(duel):
    orc, asked = duel["Orc"].id, "Orc has struck, and the players can’t fight back"
    duel.play(Disclose(orc, Reveal.HIDDEN))
    assert asked not in duel.post("act/strike", fighter=orc).text
    duel.post("act/roll-all", **dice(duel, "Orc", "pool-{}", "0"))
    if duel.scene.state.round == 1:
        duel.post("act/resolve")
    assert asked in duel.page()
    assert "Orc" not in duel.page(duel.table.player)
    assert asked not in duel.post("act/reveal", fighter=orc, reveal="name").text


def test_a_player_who_owes_the_dice_of_their_blow_is_the_one_waited_for(duel):
    player, table = duel.table.player, duel.table
    table.campaign.screen_token = "tv"
    table.campaign.save()
    on(duel, "Ana", "roller", player, roller="player")
    roll(duel, ("Ana", "3"), ("Orc", "0"))
    spend(duel, "Ana", player, hits=[{}])
    assert 'id="your-turn"' in duel.page(player)
    assert "Waiting for Ana" in Client().get("/screen/tv/").text
    on(duel, "Ana", "blow-dice", player)
    assert 'id="your-turn"' not in duel.page(player)
    assert "Waiting for Ana" not in Client().get("/screen/tv/").text


def test_heroes_without_a_player_are_not_waited_for_while_a_player_is(table):
    heroes = [swordsman(table, "Spare"), swordsman(table, "Ana", owner=table.player)]
    table.running(heroes, [swordsman(table, "Orc", kind="npc")])
    table.campaign.screen_token = "tv"
    table.campaign.save()
    assert "Waiting for Ana Round 1" in text(Client().get("/screen/tv/").text)


def test_a_phone_waits_for_the_gm_and_not_for_heroes_without_a_player(table, ana, orc):
    seat = table.running([swordsman(table, "Spare"), ana], [orc])
    declare(seat, "Ana", "Orc", table.player)
    assert "Waiting for the GM" in seat.page(table.player)


def test_the_gm_is_told_who_has_yet_to_roll_for_a_blow(duel):
    player = duel.table.player
    on(duel, "Ana", "roller", player, roller="player")
    roll(duel, "3", "0")
    spend(duel, "Ana", player, hits=[{}])
    assert "Still rolling for the blow: Ana." in text(duel.page())
    on(duel, "Ana", "blow-dice", player)
    assert "Still rolling" not in duel.page()


def test_a_disarmed_player_is_told_how_to_get_the_weapon_back(duel):
    hint = "To pick it up, win an exchange."
    assert hint not in duel.page(duel.table.player)
    roll(duel, "0", "6")
    spend(duel, "Orc", disarms=[{"improvements": 5}])
    duel.post("act/resolve", **dice(duel, "Orc", "disarm-{}-0", "6"))
    assert duel["Ana"].dropped
    assert hint in duel.page(duel.table.player)
