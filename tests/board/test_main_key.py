"""The form starts from a sensible choice, and the main key does what the form shows."""

import re

import pytest

from combat.rules import ranges
from combat.rules.cover import Cover
from combat.rules.field import Place, Point
from combat.rules.placing import LayOut, Put, SetPlace
from combat.rules.playing import Several
from combat.rules.pool import actions as pool
from combat.rules.scene import Reveal
from combat.rules.staging import Begin, Disclose
from combat.rules.three_d6.actions import Aim, Attack, ChangeWeapon, Move, Reorder
from tests.board.moves import on, pass_turns
from tests.board.pool.moves import declare, swordsman, text
from tests.table import Seat, Table

GUN = "handgun-.3x"


def chosen(page):
    return int(re.search(r'name="target"\s+value="(\d+)"\s+checked', page)[1])


def main_buttons(page):
    return [text(each) for each in re.findall(r'data-key="f"[^>]*>([^<]*)</button>', page)]


def odds(seat, user, name, **fields):
    query = "&".join(f"{key}={value}" for key, value in fields.items())
    return text(seat.page(user, f"odds/{name}/?{query}"))


@pytest.fixture
def gunfight(seat):
    seat.play(ChangeWeapon(seat["Íñigo"].id, GUN, free=True))
    return seat


def test_metres_that_undo_hands_back_stay_with_their_target(gunfight):
    seat = gunfight
    hero, near, far = (each.id for each in seat.scene.state.fighters)
    assert text(seat.page()).count("distance not set") == 2
    seat.play(Aim(hero, far, 25))
    pass_turns(seat, 2)
    on(seat, "Íñigo", "attack", target=near, weapon=GUN, metres="3")
    page = seat.post("undo").text
    chips = re.findall(r'name="target"\s+value="(\d+)"[^>]*data-metres="([^"]*)"', page)
    assert (chosen(page), dict(chips)) == (near, {str(near): "3", str(far): "25"})
    assert ranges.metres_between(seat.scene.state, hero, far) == 25


def test_every_form_keeps_to_the_foe_who_was_aimed_at(gunfight):
    seat = gunfight
    on(seat, "Íñigo", "tactic", tactic="deadly", breaking_point="never")
    on(seat, "Bandit 1", "health", life=1, stun=1)
    far = seat["Bandit 2"].id
    seat.play(Aim(seat["Íñigo"].id, far, 60))
    pass_turns(seat, 2)
    shown = [chosen(seat.page(user)) for user in (seat.table.gm, seat.table.player)]
    assert [*shown, seat.fight.choices.default.target] == [far] * 3


def test_after_the_last_grenade_the_main_key_takes_up_the_gun(table, bandit):
    hero = table.character("Ana", ["gas-grenade"], [GUN], owner=table.player)
    seat = table.running([hero], [bandit], copies=2)
    ana, foe = seat["Ana"].id, seat["Bandit 1"].id
    seat.play(Reorder(ana, 1))
    while not seat["Ana"].is_out_of("gas-grenade") or seat.scene.state.current.id != ana:
        if seat.scene.state.current.id == ana:
            seat.play(Attack(ana, foe, "gas-grenade", metres=20), attack="3")
        else:
            pass_turns(seat, 1)
    seat.play(LayOut(12))
    for user in table.gm, table.player:
        assert main_buttons(seat.page(user)) == ["Take up: Handgun or SMG .3x"]
    assert on(seat, "Ana", "weapon", weapon=GUN).status_code == 200


def test_a_players_grenade_starts_on_a_foe_whose_blast_catches_no_friend(table, bandit):
    hero = table.character("Ana", ["fragmentation-grenade"], owner=table.player)
    seat = table.running([hero], [bandit], copies=2)
    ana, near, far = (seat[name].id for name in ("Ana", "Bandit 1", "Bandit 2"))
    seat.play(LayOut(10))
    seat.play(Several((Put(ana, Point(0, 0)), Put(near, Point(1, 0)), Put(far, Point(12, 0)))))
    while seat.scene.state.current.id != ana:
        pass_turns(seat, 1)
    assert chosen(seat.page(table.player)) == far
    # With the foes revealed her tactic chooses, and weighs blasts that catch the foe left out.
    seat.play(Several((Put(near, Point(3, 0)), Put(far, Point(6, 0)))))
    on(seat, "Ana", "tactic", tactic="deadly")
    seat.play(Several(tuple(Disclose(id, Reveal.FULL) for id in (near, far))))
    assert chosen(seat.page(table.player)) == far
    query = f"fighter={ana}&target={near}&weapon=fragmentation-grenade"
    assert '"message warning"' in seat.page(table.player, f"odds/attack/?{query}")


def test_changing_to_the_weapon_in_hand_costs_no_turn(gunfight):
    assert on(gunfight, "Íñigo", "weapon", weapon=GUN).status_code == 422
    assert gunfight.scene.state.current.name == "Íñigo"


def test_a_players_sword_starts_on_a_foe_within_reach_and_warns_of_the_others(seat):
    hero, far, near = (each.id for each in seat.scene.state.fighters)
    seat.play(LayOut(10))
    seat.play(Several((Put(hero, Point(0, 0)), Put(far, Point(44, 0)), Put(near, Point(8, 0)))))
    assert chosen(seat.page(seat.table.player)) == near
    fields = {"fighter": hero, "target": far, "weapon": "sword:cutting"}
    assert "Too far to strike this turn" in odds(seat, seat.table.player, "attack", **fields)


def test_a_player_is_asked_before_a_run_and_a_nudge_gives_no_metres_back(seat):
    hero, pau = seat["Íñigo"].id, seat.table.player
    seat.play(Several((LayOut(60), Put(hero, Point(0, 0)))))
    seat.play(Move(hero, Point(5, 0)))
    seat.play(Put(hero, Point(6, 0)))
    asked = on(seat, "Íñigo", "walk", pau, x=8, y=0, press="1")
    assert (asked.status_code, "That is a run of 7 m" in text(asked.text)) == (422, True)
    on(seat, "Íñigo", "walk", pau, x=8, y=0, press="2", may_run="on")
    assert seat.scene.state.current.name == "Bandit 1"


def test_a_secret_place_gives_no_cover_until_it_is_shown(gunfight):
    seat = gunfight
    hero, foe = seat["Íñigo"].id, seat["Bandit 1"].id
    pit = Place("Pit", Point(20, 0), 2, 2, cover=Cover.TOTAL, secret=True)
    seat.play(Several((LayOut(10), Put(foe, Point(20, 0)), SetPlace(pit))))
    shot = on(seat, "Íñigo", "attack", seat.table.player, target=foe, weapon=GUN)
    assert shot.status_code == 200
    assert seat["Íñigo"].target == foe != hero


@pytest.mark.parametrize(("rounds", "turns"), [("", 3), ("2", 2), ("0", None)])
def test_the_rounds_that_are_typed_count_for_a_conditions_button(seat, rounds, turns):
    on(seat, "Bandit 1", "listed-condition", listed="burning", rounds=rounds)
    on(seat, "Bandit 2", "condition", name="Burning", look_up="on", rounds=rounds)
    assert [seat[f"Bandit {n}"].conditions[0].turns for n in (1, 2)] == [turns, turns]


def test_an_imposed_characteristic_binds_a_shooter(db):
    table = Table("megazoria")
    stats = {"characteristics": {"dexterity": 6, "endurance": 2}, "skills": {"shoot": 3}}
    archer = table.character("Archer", ["simple_bow"], stats=stats, kind="npc")
    seat = table.running([swordsman(table, "Ana")], [archer])
    seat.play(pool.ImposeOnAll("endurance"))
    assert "5d6" in text(seat.page().partition(f'id="round-{seat["Archer"].id}"')[2])
    events = seat.play(pool.RollAll()).written.events
    assert len(next(e.headline for e in events if e.headline.key == "rolled").rolls[0].faces) == 5


def test_a_declared_target_stands_or_the_row_and_the_log_say_why_not(db):
    table = Table("megazoria")
    heroes = [swordsman(table, name) for name in ("Ana", "Sancha")]
    seat = table.running(heroes, [swordsman(table, "Champion", kind="npc")])
    ana, sancha, champion = (each.id for each in seat.scene.state.fighters)
    spots = {ana: Point(-20, 0), sancha: Point(20, 0), champion: Point(0, 0)}
    seat.play(Several((LayOut(10), *(Put(id, spot) for id, spot in spots.items()))))
    declare(seat, "Champion", "Sancha", readiness="")
    seat.play(Put(ana, Point(-2, 0)))
    assert seat["Champion"].target == sancha
    assert "can’t attack Sancha" in text(seat.page())
    seat.post("act/roll-all")
    assert "Ana keeps Champion from attacking Sancha" in text(seat.opened())


@pytest.mark.parametrize("system", ["3d6", "megazoria"])
@pytest.mark.parametrize("apart", [None, 20])
def test_ready_foes_spread_over_the_ready_heroes(system, db, apart):
    table = Table(system)
    seat = Seat(table, table.encounter("Ambush", ("Heroes", "Villains")))
    cast = seat.fight.system.cast.characters()
    heroes = [key for key, each in cast.items() if each.is_hero]
    seat.post("act/add", characters=[*heroes, "outlaw"], copies=6)
    if apart:
        seat.play(LayOut(apart))
    seat.play(Begin(surprised=0))
    if system == "3d6":
        seat.post("auto", span="round")
    foes = [each for each in seat.scene.state.fighters if each.side]
    assert len(foes) == 6
    assert len({each.target for each in foes}) >= 3


def test_a_ready_latecomer_takes_real_initiative(seat):
    first = next(seat.fight.next_fighter_ids())
    assert f"dice-initiative-{first}" in seat.page(path="act/add/")
    seat.post("act/add", characters="outlaw", copies=2, **{f"dice-initiative-{first}": "11; 7"})
    late = [each for each in seat.scene.state.fighters if each.name.startswith("Outlaw")]
    assert [each.initiative - each.sheet.agility for each in late] == [11, 7]


def test_a_lone_copy_has_no_number_until_players_see_a_second(table, hero, bandit):
    def names():
        return sorted(each.name for each in seat.scene.state.fighters if each.side)

    seat = table.running([hero], [bandit])
    seat.post("act/add", characters=bandit.uid, side=1, hidden="on")
    assert names() == ["Bandit", "Bandit 2"]
    assert "Take the changes in" not in seat.page()
    assert "Bandit 1" not in seat.page(table.player)
    on(seat, "Bandit 2", "reveal", reveal="name")
    assert names() == ["Bandit 1", "Bandit 2"]
