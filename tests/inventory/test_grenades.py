import pytest

from combat.inventory.goods import COIN
from combat.inventory.queries.belongings import ON_SHEET
from combat.models import RangedWeapon
from tests.archives.saga import contents
from tests.inventory.test_packs import give, reverse
from tests.table import client_for

GRENADE = "stun-grenade"


def having_thrown_one(party, shots=None):
    RangedWeapon.objects.filter(key=GRENADE).update(shots=shots)
    health = {"life_lost": 2, "exploded": [[GRENADE, 1]]}
    party.ana = party.character("Cora", [GRENADE], owner=party.player, health=health)
    party.grant(party.ana, party.item(GRENADE))


@pytest.mark.parametrize("still_listed", [True, False])
def test_a_new_grenade_takes_the_place_of_one_that_went_off(party, still_listed):
    having_thrown_one(party)
    if not still_listed:
        party.ana.carried.all().delete()
    party.post(party.player, "equip", party.ana, use=GRENADE)
    party.ana.refresh_from_db()
    assert (party.holds(party.ana), party.carries(party.ana)) == ([], [GRENADE])
    assert party.ana.health == {"life_lost": 2}

    reverse(party, party.player, party.campaign.ledger.latest("pk"))
    assert (party.holds(party.ana), party.carries(party.ana)) == (["Stun grenade"], [])


@pytest.mark.parametrize("shots", [None, 3])
def test_a_grenade_that_went_off_is_not_handed_over_as_new(party, shots):
    having_thrown_one(party, shots)
    assert "Cora has used" in give(party, f"{ON_SHEET}item:{GRENADE}", "stash").text
    assert (party.holds(None), party.carries(party.ana)) == ([], [GRENADE])


def test_a_used_grenade_is_not_made_new_by_taking_it_off_or_by_reversing_that(party):
    having_thrown_one(party, shots=3)
    party.edit(party.gm, party.ana, [])
    assert (party.holds(party.ana), party.carries(party.ana)) == (["Stun grenade"], [])

    reverse(party, party.gm, party.campaign.ledger.latest("pk"))
    party.ana.refresh_from_db()
    assert (party.carries(party.ana), party.ana.health["exploded"]) == ([GRENADE], [[GRENADE, 1]])


def test_a_grenade_that_a_fight_could_still_throw_stays_on_its_sheet(party):
    cora = party.character("Cora", [GRENADE, "axe"])
    party.running([cora], [party.bea])
    assert "is in a fight" in party.edit(party.gm, cora, ["axe"]).text
    party.edit(party.gm, cora, [GRENADE])
    assert (party.holds(cora), party.carries(cora)) == (["Axe"], [GRENADE])


def test_the_rest_of_a_box_of_grenades_is_not_lost_to_a_new_box(party):
    having_thrown_one(party, shots=3)
    party.grant(party.ana, COIN, 40)
    before = contents(party.campaign)
    box = {"item": f"{GRENADE}:40", "quantity": 1, "equip": "yes"}
    assert "already on the sheet" in party.post(party.player, "pack/buy", party.ana, **box).text
    party.post(party.player, "equip", party.ana, use=GRENADE)
    assert contents(party.campaign) == before


def test_healing_gives_no_grenade_back(party):
    health = {"life_lost": 2, "exploded": [[GRENADE, 1]]}
    vex = party.character("Vex", [GRENADE], health=health)
    hub = client_for(party.gm).post(f"{party.url}rest/")
    vex.refresh_from_db()
    assert vex.health == {"exploded": [[GRENADE, 1]]}
    assert "Heal the party" not in hub.text
