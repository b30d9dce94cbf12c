"""The shop, and sharing out the stash. In 3d6 a knife costs 20 and a sword 80."""

import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from threading import Barrier

import pytest
from django.db import connections

from characters.models import Campaign, Character
from combat.inventory.goods import COIN
from combat.models import MeleeWeapon
from megazoria import archives
from tests.archives.saga import imported
from tests.inventory.conftest import Party
from tests.table import browser, client_for


def arrange(party, **data):
    return party.post(party.gm, "shop/arrange", **data)


def wares(party):
    shelves = client_for(party.player).get(f"{party.url}shop/").context["shelves"]
    return {ware.item.key: ware for _title, shelf in shelves for ware in shelf}


def for_sale(party):
    return list(wares(party))


def buy(party, item, quantity=1, **data):
    return party.post(party.player, "pack/buy", party.ana, item=item, quantity=quantity, **data)


def sell(party, item):
    return party.post(party.player, "pack/sell", party.ana, item=item)


def test_a_new_campaigns_shop_is_closed(party):
    made = client_for(party.gm).post("/new-campaign/", {"name": "Salt", "system": "3d6"})
    assert "The shop is closed" in client_for(party.gm).get(f"{made.url}shop/").text


def test_a_purchase_is_at_the_price_that_was_seen_or_not_at_all(party):
    party.grant(party.ana, COIN, 50)
    tries = ("knife:19", 1), ("knife:20", 3), ("knife:20", 2)
    assert [buy(party, *each).status_code for each in tries] == [422, 422, 200]
    assert party.holds(party.ana) == ["10 coins", "Knife ×2"]


def test_only_an_open_shop_trades_or_refunds_and_only_in_what_the_gm_chose(party):
    party.grant(party.ana, COIN, 100)
    assert arrange(party).status_code == 422
    arrange(party, wares=["knife"])
    assert for_sale(party) == ["knife"]
    assert [buy(party, each).status_code for each in ("axe:40", "knife:20")] == [422, 200]

    arrange(party, wares=["knife"], close="yes")
    for refused in buy(party, "knife:20"), sell(party, "item:knife:10"):
        assert (refused.status_code, "The shop is closed.<" in refused.text) == (422, True)
    refund = f"ledger/{party.campaign.ledger.latest('pk').pk}/reverse"
    assert party.post(party.player, refund).status_code == 403
    assert party.holds(party.ana) == ["80 coins", "Knife"]
    arrange(party, wares=["knife"])
    party.post(party.player, refund)
    assert party.holds(party.ana) == ["100 coins"]


def test_things_sell_for_half_rounded_down(party):
    party.grant(party.ana, party.item("dagger"))
    codes = "item:dagger:8", "item:dagger:7", "item:dagger:7", "sheet-item:sword:40"
    assert [sell(party, code).status_code for code in codes] == [422, 200, 422, 200]
    assert (party.holds(party.ana), party.carries(party.ana)) == (["47 coins"], [])


def test_a_locked_sheet_trades_only_from_its_pack(party):
    party.grant(party.ana, COIN, 20)
    Character.objects.update(locked=True)
    assert sell(party, "sheet-item:sword:40").status_code == 422
    assert buy(party, "knife:20", equip="yes").status_code == 422
    assert buy(party, "knife:20").status_code == 200


def test_a_grenade_that_went_off_cannot_be_sold(party):
    party.grant(party.ana, COIN, 40)
    buy(party, "stun-grenade:40", equip="yes")
    shop = f"{party.url}shop/"
    page = client_for(party.player).get(shop).text
    assert "sheet-item:stun-grenade:20" in page
    assert re.search(r"Stun grenade\s*<span[^>]*>You have one", page)
    Character.objects.filter(pk=party.ana.pk).update(health={"exploded": [["stun-grenade", 1]]})
    page = client_for(party.player).get(shop).text
    assert "sheet-item:stun-grenade:20" not in page
    assert not re.search(r"Stun grenade\s*<span[^>]*>You have one", page)
    assert "has been used up" in sell(party, "sheet-item:stun-grenade:20").text
    assert party.holds(party.ana) == []


def test_the_gms_own_item_is_secret_until_an_open_shop_sells_it(party):
    def is_known():
        pages = (client_for(party.player).get(party.url + path) for path in ("shop/", "rules/"))
        return {"Doom" in page.text for page in pages}

    Campaign.objects.update(shop_open=False)
    MeleeWeapon.objects.create(
        campaign=party.campaign, key="doom", name="Doom", cutting=True, price=9
    )
    ticked = browser(party.gm).get(f"{party.url}shop/").context["form"].initial["wares"]
    arrange(party, wares=ticked)
    assert "knife" in for_sale(party)
    assert is_known() == {False}
    for key in "doom", "nothing":
        assert "no longer buys that" in sell(party, f"item:{key}:4").text

    party.grant(party.character("Chief", kind="npc"), party.item("doom"))
    arrange(party, wares=["doom"])
    assert is_known() == {True}
    arrange(party, wares=["doom"], close="yes")
    assert is_known() == {False}


def test_each_ware_is_set_against_the_shoppers_own_of_its_sort(db):
    party = Party("megazoria")
    Character.objects.update(stats={"skills": {"fight": 1, "sword": 3}})
    party.grant(party.ana, party.item("mail_shirt"))
    shown = wares(party)

    assert shown["axe"].differences == {"hits harder": True, "suits you worse": False}
    assert shown["scale_coat"].differences == {"protects more": True, "covers less": False}
    # One die more with no speciality is still a worse weapon for her.
    Character.objects.update(stats={"skills": {"fight": 4, "sword": 3}})
    assert "suits you worse" in wares(party)["axe"].differences
    assert shown["helmet"].rival is shown["crossbow"].rival is shown["sword"].rival is None


def test_what_is_useful_and_within_the_purse_comes_first(party):
    party.grant(party.ana, COIN, 30)
    poor = for_sale(party)
    party.grant(party.ana, COIN, 1000)
    rich = for_sale(party)
    # Against her sword, a greatsword hits harder and a knife less hard.
    assert poor.index("knife") < poor.index("axe") < poor.index("greatsword")
    assert rich.index("greatsword") < rich.index("axe") < rich.index("knife")


def test_the_stash_is_shared_among_those_chosen_and_keeps_the_rest(party):
    cai = party.character("Cai")
    party.grant(None, COIN, 11)

    def share(coin):
        return party.post(party.player, "stash/share", characters=[party.ana.pk, cai.pk], coin=coin)

    assert "less than one coin each" in share(1).text
    assert "doesn't have enough" in unescape(share(12).text)
    assert share(11).status_code == 302
    held = [party.holds(each) for each in (party.ana, party.bea, cai, None)]
    assert held == [["5 coins"], [], ["5 coins"], ["1 coin"]]


def test_an_archive_keeps_the_shop(party):
    arrange(party, wares=["knife"], close="yes")
    party.campaign.refresh_from_db()
    copy = imported(archives.export_campaign(party.campaign))
    assert (copy.shop_open, copy.shop_wares, copy.prices_on_offer) == (False, ["knife"], False)


@pytest.mark.postgres
def test_two_people_cannot_spend_sell_or_share_the_same_thing(transactional_db):
    party, together = Party(), Barrier(2, timeout=60)
    clients, ana = [client_for(party.player), client_for(party.gm)], party.ana.get_absolute_url()

    def at_once(url, **data):
        def post(client):
            together.wait()
            try:
                return client.post(url, data).status_code
            finally:
                connections.close_all()

        with ThreadPoolExecutor(2) as pool:
            return sorted(pool.map(post, clients))

    for _ in range(3):
        party.grant(None, COIN, 20)
        shared = at_once(f"{party.url}stash/share/", characters=[party.ana.pk], coin=20)
        assert shared == [302, 422]
        assert at_once(f"{ana}pack/buy/", item="knife:20", quantity=1) == [200, 422]
        assert at_once(f"{ana}pack/sell/", item="item:knife:10") == [200, 422]
        assert party.holds(party.ana) == ["10 coins"]
        party.post(party.gm, "pack/give", party.ana, goods="coin:", target="outside", quantity=10)
