"""The stock's prices, and their offer to a campaign from before them."""

import pytest
from django.urls import reverse

from characters.models import Campaign
from combat.systems import SYSTEMS
from tests.inventory.test_shop import arrange, for_sale
from tests.table import browser

NOT_SOLD = {
    "3d6": {"venomous-bite", "mind-blast", "terror"},
    "megazoria": {"bite", "claws", "horns", "coils", "venomous_bite"},
}


@pytest.mark.parametrize(
    ("system", "purse", "kit", "best"),
    [
        ("megazoria", 100, ["sword", "knife", "round_shield", "mail_shirt"], "plate_harness"),
        ("3d6", 1000, ["assault-5,x", "handgun-.3x", "knife", "ceramic"], "modern-reinforced"),
    ],
)
def test_a_purse_buys_an_ordinary_kit_and_five_the_best_armour(system, purse, kit, best):
    prices = {item.key: item.price for item in SYSTEMS[system].stock_items()}
    assert {key for key, price in prices.items() if not price} == NOT_SOLD[system]
    assert purse / 2 < sum(prices[key] for key in kit) < purse
    assert prices[best] >= 5 * purse


@pytest.mark.parametrize(("answer", "knife"), [("yes", 20), ("no", None)])
def test_an_older_campaign_is_offered_them_once_and_keeps_its_own(party, answer, knife):
    def offered():
        urls = (reverse(name, args=[party.campaign.slug]) for name in ("shop", "gm:campaign"))
        pages = map(browser(party.gm).get, urls)
        return {"Add the prices" in page.text for page in pages}

    assert offered() == {False}
    items = party.campaign.items
    items.update(price=None)
    items.filter(key="sword").update(price=7)
    items.filter(key="axe").update(name="Doom")
    Campaign.objects.update(prices_on_offer=True)
    assert offered() == {True}

    for each in answer, "yes":
        arrange(party, prices=each)
        prices = dict(items.values_list("key", "price"))
        assert (prices["sword"], prices["axe"], prices["knife"]) == (7, None, knife)
    assert offered() == {False}
    assert for_sale(party) == ["sword"]
