"""Buying and selling, and the GM's running of the shop. Errors as in `ledger`."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models import Campaign
from combat.campaign.new_stock import unpriced_stock
from combat.inventory.goods import COIN, OUTSIDE, Goods, Holder, Transfer
from combat.inventory.operations import holdings, ledger
from combat.inventory.queries.shop import chosen_wares, resale_price
from combat.models import Item, LedgerEntry
from combat.models.ledger import Where


def sell(campaign: Campaign, actor: str, source: Holder, item: Item) -> LedgerEntry:
    """Sell one from a pack or a sheet. Call it with the campaign locked."""
    seller, goods = source.character, Goods.item(item)
    assert seller
    if source.where == Where.SHEET and holdings.is_used(campaign, seller, item):
        raise ValidationError(_("The shop doesn't buy what has been used up."))
    payment = Transfer(COIN, resale_price(item), OUTSIDE, Holder.pack(seller))
    moves = [Transfer(goods, 1, source, OUTSIDE), payment]
    return ledger.record(campaign, actor, moves, kind=ledger.Kind.SALE)


def arrange(campaign: Campaign, wares: Iterable[Item], *, is_open: bool) -> None:
    campaign.shop_open, campaign.shop_wares = is_open, [item.key for item in wares]
    campaign.save(update_fields=["shop_open", "shop_wares"])


def answer_offer_of_prices(campaign: Campaign, *, accept: bool) -> None:
    """End the offer. Nothing more goes on sale by it. Call it with the campaign locked."""
    if not campaign.prices_on_offer:
        return
    arrange(campaign, chosen_wares(campaign), is_open=campaign.shop_open)
    for key, price in unpriced_stock(campaign).items() if accept else ():
        campaign.items.filter(key=key).update(price=price)
    campaign.prices_on_offer = False
    campaign.save(update_fields=["prices_on_offer"])
