from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import connections

from combat.inventory.goods import COIN, OUTSIDE, STASH, Goods, Holder, Transfer
from combat.inventory.operations import holdings, ledger
from combat.models import Holding
from megazoria import archives
from tests.archives.saga import contents, imported
from tests.inventory.conftest import Party
from tests.table import browser, client_for


def give(party, goods, target, quantity=1):
    data = {"goods": goods, "target": target, "quantity": quantity}
    return party.post(party.player, "pack/give", party.ana, **data)


def reverse(party, user, entry):
    return party.post(user, f"ledger/{entry.pk}/reverse")


def test_a_player_gives_coin_and_cannot_give_more_than_there_is(party):
    party.grant(party.ana, COIN, 10)
    assert give(party, "coin:", f"pack-{party.bea.pk}", 4).status_code == 302
    refused = give(party, "coin:", "stash", 7)

    assert refused.status_code == 422
    assert "(coins: 6 of 7)" in refused.text
    assert 'value="7"' in refused.text
    assert [party.holds(each) for each in (party.ana, party.bea, None)] == [
        ["6 coins"],
        ["4 coins"],
        [],
    ]


@pytest.mark.postgres
def test_things_pile_up_by_name_and_the_name_of_an_item_is_that_item(party):
    for name in "Antorcha mágica", " ANTORCHA  magica", "axe":
        party.post(party.gm, "pack/add", party.ana, name=name, quantity=2)

    assert party.holds(party.ana) == ["Antorcha mágica ×4", "Axe ×2"]
    assert party.campaign.holdings.get(kind="item").item.key == "axe"
    for query, found in ("MAGICA", "Antorcha mágica ×4"), ("ax", "Axe ×2"):
        assert found in client_for(party.teammate).get(f"{party.url}search/?q={query}").text


def test_armour_put_on_sends_the_old_one_to_the_pack_and_a_reversal_swaps_them_back(party):
    for key in "kevlar", "ceramic":
        party.grant(party.ana, party.item(key))
        party.post(party.player, "equip", party.ana, use=key)
    assert sorted(party.carries(party.ana)) == ["ceramic", "sword"]
    assert party.holds(party.ana) == ["Industrial kevlar"]

    reverse(party, party.player, party.campaign.ledger.latest("pk"))
    assert sorted(party.carries(party.ana)) == ["kevlar", "sword"]


def test_equipment_stays_on_a_sheet_that_is_locked_or_in_a_fight(party):
    party.running([party.ana], [party.bea])
    assert "is in a fight" in give(party, "sheet-item:sword", "stash").text
    party.ana.locked = True
    party.ana.save()

    assert "no longer there" in give(party, "sheet-item:sword", "stash").text
    assert party.post(party.player, "pack/add", party.ana, coin=5, quantity=1).status_code == 403
    assert party.carries(party.ana) == ["sword"]


def test_a_player_reverses_only_their_own_entries_and_none_that_gave_to_another(party):
    granted = party.grant(party.ana, COIN, 10)
    give(party, "coin:", f"pack-{party.bea.pk}", 4)
    give(party, "coin:", "outside", 5)
    spent, gift = party.campaign.ledger.order_by("-pk")[:2]

    answers = [
        reverse(party, party.player, each).status_code for each in (granted, gift, spent, spent)
    ]
    assert answers == [403, 403, 302, 302]
    assert party.holds(party.ana) == ["6 coins"]


def test_a_reversal_says_why_it_cannot_be_made(party):
    granted = party.grant(party.ana, COIN, 10)
    give(party, "coin:", "stash", 1)
    page = browser(party.gm).post(f"{party.url}ledger/{granted.pk}/reverse/", follow=True)

    assert "Nothing was reversed." in page.text
    assert "(coins: 9 of 10)" in page.text


def test_past_a_limit_nothing_is_written(party, monkeypatch):
    monkeypatch.setattr(holdings, "MAX_HOLDINGS", 1)
    monkeypatch.setattr(ledger, "MAX_LEDGER_ROWS", 2)
    first = party.grant(None, Goods.thing("Rope"))
    with pytest.raises(ValidationError, match="up to 1 different"):
        party.grant(None, Goods.thing("Lamp"))
    party.grant(None, COIN, 10**9)
    with pytest.raises(ValidationError, match="ledger is full"):
        party.grant(party.ana)

    ledger.reverse(first, "marta")
    assert party.holds(None) == ["1000000000 coins"]


@pytest.mark.postgres
def test_holdings_are_always_the_sum_of_the_ledger_and_an_archive_keeps_both(party):
    chance, campaign, entries = Random(1), party.campaign, []
    ends = [OUTSIDE, OUTSIDE, STASH, Holder.pack(party.ana), Holder.pack(party.bea)]
    kinds = [COIN, Goods.thing("Rope"), party.item("axe")]
    for _ in range(100):
        move = Transfer(chance.choice(kinds), chance.randint(1, 3), *chance.sample(ends, 2))
        try:
            if entries and chance.random() < 0.25:
                ledger.reverse(chance.choice(entries), "marta")
            else:
                entries.append(ledger.record(campaign, "marta", [move]))
        except ValidationError:
            continue

    sums = Counter()
    for row in campaign.ledger_rows.all():
        sums[row.giver_id, row.kind, row.key] -= row.quantity * (row.source != "outside")
        sums[row.taker_id, row.kind, row.key] += row.quantity * (row.target != "outside")
    held = {(h.character_id, h.kind, h.key): h.quantity for h in campaign.holdings.all()}
    assert held == {key: total for key, total in sums.items() if total}
    assert campaign.ledger.exclude(reverses=None).count() > 3
    assert contents(imported(archives.export_campaign(campaign))) == contents(campaign)
    campaign.delete()
    assert Holding.objects.count() == len(held)


@pytest.mark.postgres
def test_two_people_cannot_take_the_same_sword(transactional_db):
    party, together = Party(), Barrier(2, timeout=60)
    takers = [(client_for(each.owner), each) for each in (party.ana, party.bea)]

    def take(client, character):
        data = {"goods": "item:sword", "quantity": 1, "target": f"pack-{character.pk}"}
        together.wait()
        try:
            return client.post(f"{party.url}stash/take/", data).status_code
        finally:
            connections.close_all()

    for swords in range(1, 6):
        party.grant(None, party.item("sword"))
        with ThreadPoolExecutor(2) as pool:
            assert sorted(pool.map(take, *zip(*takers, strict=True))) == [302, 422]
        assert sum(Holding.objects.values_list("quantity", flat=True)) == swords
