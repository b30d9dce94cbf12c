"""The stock's prices, and their offer to a campaign from before them."""

import pytest

from combat.systems import SYSTEMS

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
