"""Choosing what the shop sells."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from characters.models import Campaign
from combat.campaign.game import game_of
from combat.campaign.narration import is_stock_name, stock_name
from combat.inventory.queries.shop import chosen_wares, priced
from combat.models import Item

MAX_WARES = 300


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
