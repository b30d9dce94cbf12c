"""Buying, selling, and choosing what the shop sells."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from characters.models import Campaign
from combat.campaign.game import game_of
from combat.campaign.narration import is_stock_name, stock_name
from combat.inventory.forms.packs import LedgerForm, QuantityField
from combat.inventory.goods import Goods, Holder
from combat.inventory.operations import packs, shop
from combat.inventory.queries.belongings import ON_SHEET
from combat.inventory.queries.equipment import visible_items
from combat.inventory.queries.shop import chosen_wares, on_sale, priced, resale_price
from combat.models import Item, LedgerEntry

MAX_WARES = 300


class TradeForm(LedgerForm):
    """Its `item` names the price too, so that nobody trades at another than they saw."""

    def clean(self) -> None:
        if not self.campaign.shop_open:
            self.errors.clear()
            raise forms.ValidationError(_("The shop is closed."))


class BuyForm(TradeForm):
    item = forms.ChoiceField(
        error_messages={"invalid_choice": _("That is no longer for sale at that price.")}
    )
    quantity = QuantityField(initial=1)
    equip = forms.BooleanField(required=False)

    def set_up(self) -> None:
        self.for_sale = {f"{item.key}:{item.price}": item for item in on_sale(self.campaign)}
        self.offer("item", self.for_sale)

    def save(self) -> LedgerEntry:
        assert self.character
        values = self.cleaned_data
        if values["equip"] and not self.viewer.may_edit(self.character):
            raise forms.ValidationError(_("Only a GM can edit this sheet"))
        item, quantity = self.for_sale[values["item"]], values["quantity"]
        return packs.buy(
            self.campaign, self.viewer.name, self.character, item, quantity, equip=values["equip"]
        )


class SellForm(TradeForm):
    item = forms.ChoiceField(
        error_messages={"invalid_choice": _("The shop no longer buys that at that price.")}
    )

    def set_up(self) -> None:
        assert self.character
        sources = {"": self.holder}
        if self.viewer.may_edit(self.character):
            sources[ON_SHEET] = Holder.sheet(self.character)
        # Only what they may know of, so that a refusal can't confirm a secret item.
        items = visible_items(self.viewer, Item, also=self.game.items)
        self.offers = {
            f"{prefix}{Goods.item(item).code}:{resale_price(item)}": (source, item)
            for item in filter(resale_price, items)
            for prefix, source in sources.items()
        }
        self.offer("item", dict.fromkeys(self.offers, ""))

    def save(self) -> LedgerEntry:
        return shop.sell(self.campaign, self.viewer.name, *self.offers[self.cleaned_data["item"]])


class WaresForm(forms.Form):
    wares = forms.MultipleChoiceField(
        label=_("For sale"),
        required=False,
        help_text=_("Players can see whatever an open shop sells."),
        widget=forms.CheckboxSelectMultiple({"data-filterable": ""}),
        error_messages={"invalid_choice": _("One of those no longer has a price.")},
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        system = game_of(campaign).system
        self.items = {item.key: item for item in priced(campaign)}
        # The GM's own items may be secret, so they are never ticked unasked.
        stock = [item for item in self.items.values() if is_stock_name(item.name, system)]
        is_chosen = campaign.shop_open or campaign.shop_wares is not None
        ticked = (is_chosen and chosen_wares(campaign)) or stock
        super().__init__(data, initial={"wares": [item.key for item in ticked]})
        field: Any = self.fields["wares"]
        field.choices = [
            (
                capfirst(kind.model._meta.verbose_name_plural),
                [
                    (key, f"{stock_name(item.name, system)} · {item.price}")
                    for key, item in self.items.items()
                    if isinstance(item, kind.model)
                ],
            )
            for kind in system.items.values()
        ]

    def clean_wares(self) -> list[Item]:
        keys = dict.fromkeys(self.cleaned_data["wares"])
        if not keys and "close" not in self.data:
            raise forms.ValidationError(_("Tick something to sell, or close the shop."))
        if len(keys) > MAX_WARES:
            raise forms.ValidationError(_("A shop sells up to %s different things.") % MAX_WARES)
        return [self.items[key] for key in keys]
