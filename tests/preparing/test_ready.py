"""Ready foes and heroes."""

import pytest
from msgspec.structs import replace

from combat.campaign import recruiting
from combat.campaign.catalogue import edited_tables, save_table
from combat.campaign.game import game_of
from combat.encounters import lineup
from combat.systems import SYSTEMS
from tests.builder import enlist
from tests.table import Seat, Table, client_for


@pytest.fixture(params=SYSTEMS)
def seat(request, db):
    table = Table(system=request.param)
    return Seat(table, table.encounter("Empty", ("Us", "Them")))


def post(seat, name, /, **data):
    url, data = f"{seat.url}act/{name}/", {"seq": seat.seq} | data
    return client_for(seat.table.gm).post(url, data, HTTP_HX_REQUEST="true")


def test_the_whole_cast_joins_on_the_right_sides_and_is_copied_once(seat):
    cast, characters = seat.fight.system.cast.characters(), seat.table.campaign.characters
    assert post(seat, "add", characters=list(cast)).status_code == 200
    assert post(seat, "add", characters=["wolf"], copies=2).status_code == 200
    sides = [each.side for each in seat.fight.scene.state.fighters]
    foes = {"3d6": 18, "megazoria": 16}[seat.fight.system.key]
    assert (sides.count(0), sides.count(1), characters.count()) == (4, foes + 2, foes + 4)
    assert all("House content" in each.notes for each in characters.all())
    assert post(seat, "begin").status_code == 200


def test_a_ready_foes_name_does_not_tell_of_a_template_with_the_same(seat):
    own = seat.table.character("Wolf", [], kind="template")
    assert post(seat, "add", characters=["wolf"], copies=2).status_code == 200
    seat.play(enlist(own, side=1))
    assert [each.name for each in seat.fight.scene.state.fighters] == ["Wolf 1", "Wolf 2", "Wolf 3"]
    assert not lineup.edited_sheets(seat.fight)


def test_a_stale_or_refused_form_leaves_no_character_behind(seat):
    assert post(seat, "add", characters=["wolf"], seq=7).status_code == 409
    assert post(seat, "add", characters=["wolf", "bear"], copies=60).status_code == 422
    assert not seat.table.campaign.characters.exists()


def test_a_campaign_gets_the_stock_that_it_lacks(seat):
    campaign, system = seat.table.campaign, seat.fight.system
    campaign.items.all().delete()
    assert post(seat, "add", characters=list(system.cast.characters())).status_code == 200
    assert campaign.characters.get(name="Oria").carried.filter(item__key="sword").exists()


def test_the_giant_serpent_usually_beats_one_hero_and_loses_to_four(seat):
    system = SYSTEMS[game_of(seat.table.campaign).system.key]
    entrants, tables = recruiting.entrants(seat.table.campaign)
    heroes = [entrants[key] for key, each in system.cast.characters().items() if each.is_hero]

    def wins(party):
        joining = [*party, replace(entrants["serpent"], side=1)]
        fighters = [system.rules.enter(replace(e, id=n), tables) for n, e in enumerate(joining, 1)]
        return system.odds.forecast(system.rules.State(tuple(fighters)), tables, 50).wins[1]

    alone, together = [wins([hero]) for hero in heroes], wins(heroes)
    assert min(alone) > 0.55, (alone, together)
    assert together < 0.3, (alone, together)


@pytest.mark.parametrize("is_older", [False, True])
def test_ready_heroes_edit_no_table(db, is_older):
    table = Table(system="megazoria")
    campaign, everyday = table.campaign, {"stealth", "healing", "persuasion"}
    skills = game_of(campaign).tables.skills
    assert everyday <= {row.key for row in skills}
    if is_older:
        save_table(campaign, "skills", [row for row in skills if row.key not in everyday])
    other = table.running([table.character("Ana")], [table.character("Ogre", kind="npc")])
    own = table.running([table.character("Bea")], [table.character("Troll", kind="npc")])
    assert (
        post(own, "add", characters=list(SYSTEMS["megazoria"].cast.characters())).status_code == 200
    )

    assert edited_tables(other.fight.campaign) == set()
    assert not lineup.tables_edited(other.fight)
    # A fight that they join takes in the rows that they need.
    assert lineup.tables_edited(own.fight) == is_older
    save_table(campaign, "skills", [replace(row, name=f"{row.name}!") for row in skills])
    assert edited_tables(campaign) == {"skills"}
    assert lineup.tables_edited(other.fight)
