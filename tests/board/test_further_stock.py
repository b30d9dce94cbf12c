"""Venom, fever, radiation and psychic attacks, as a new campaign has them."""

import pytest

from combat.rules.staging import Begin
from combat.rules.three_d6 import UNARMED, Attack, Check, Health, Pass
from tests.board.moves import on
from tests.board.pool.moves import roll, swordsman, text
from tests.table import Table


def duel(table, *weapons):
    """Two ordinary people, with the foe to play."""
    ana = table.character("Ana", stats={"life": 30})
    seat = table.prepared([ana], [table.character("Foe", *weapons, kind="npc")])
    seat.play(
        Begin(), **{f"initiative-{seat['Ana'].id}": "3", f"initiative-{seat['Foe'].id}": "18"}
    )
    return seat


def test_a_venomous_bite_harms_in_each_of_three_turns(table):
    seat = duel(table, ["venomous-bite"])
    seat.play(Attack(seat["Foe"].id, seat["Ana"].id, "venomous-bite"), attack="12", defence="10")
    bitten = seat["Ana"].health
    for _ in range(7):
        seat.play(Pass(seat.scene.state.current.id))
    # Her own defence of 2 takes that much off the stun each time.
    assert seat["Ana"].health == Health(bitten.life_lost + 3 * 2, bitten.stun_lost + 3 * (4 - 2))


@pytest.mark.parametrize(("key", "days", "attack"), [("fevered", 7, -2), ("irradiated", 14, -1)])
def test_an_illness_lasts_for_days_and_hinders_attacks_and_checks(table, key, days, attack):
    seat = duel(table)
    foe = seat["Foe"].id
    on(seat, "Foe", "listed-condition", listed=key)
    assert [(each.lasting, each.days) for each in seat["Foe"].conditions] == [(True, days)]
    [checked, *_] = seat.play(Check(foe, 18), check="10").written.events
    assert checked.headline.args["total"] == 10 + 10 - 2
    seat.play(Pass(seat["Ana"].id))
    punch = Attack(foe, seat["Ana"].id, UNARMED.key)
    [blow, *_] = seat.play(punch, attack="10", defence="10").written.events
    assert next(each.args["margin"] for each in blow.steps if "margin" in each.args) == attack


@pytest.mark.parametrize(
    ("weapon", "harm", "conditions"),
    [("mind-blast", Health(2, 9), []), ("terror", Health(1, 4), ["frightened"])],
)
def test_a_psychic_attack_adds_its_own_damage_to_the_margins(table, weapon, harm, conditions):
    seat = duel(table, [weapon])
    # 8 + 10 against 16 + 1 is a margin of 1, which adds 1 to life and to stun.
    seat.play(Attack(seat["Foe"].id, seat["Ana"].id, weapon, metres=16), attack="8")
    assert (seat["Ana"].health, [each.key for each in seat["Ana"].conditions]) == (harm, conditions)


def test_a_player_who_doesnt_know_the_psychic_is_not_told_of_a_shot(table):
    ana = table.character("Ana", stats={"life": 30}, owner=table.player)
    seat = table.running([ana], [table.character("Foe", ["mind-blast"], kind="npc")])
    if seat.scene.state.current.name == "Ana":
        seat.play(Pass(seat["Ana"].id))
    seat.play(Attack(seat["Foe"].id, seat["Ana"].id, "mind-blast", metres=16), attack="8")
    assert "Ana with an attack from afar." in text(seat.page(table.player))
    assert "Ana with a psychic assault." in text(seat.page())


def test_in_megazoria_venom_and_fever_cost_a_die_each_and_venom_wounds(db):
    table = Table("megazoria")
    seat = table.running([swordsman(table, "Ana")], [swordsman(table, "Orc", kind="npc")])
    for key in "envenomed", "fevered":
        on(seat, "Ana", "listed-condition", listed=key)
    assert "4d6" in text(seat.page().partition(f'id="round-{seat["Ana"].id}"')[2][:2000])
    for _ in range(5):
        roll(seat, "0", "0")
    assert (len(seat["Ana"].health.wounds), seat["Orc"].health.wounds) == (3, ())
    assert [(each.key, each.days) for each in seat["Ana"].conditions] == [("fevered", 7)]
