"""The base forms for editing equipment."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import BadRequest, ValidationError
from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from characters.models import Campaign
from characters.text import folded
from characters.web.merging import MergingForm
from combat.campaign.game import Game
from combat.models import Item
from combat.models.equipment import require_room_for_items
from combat.web.names import cleaned_name
from combat.web.numbers import PriceField, WholeNumberField


class ItemForm(MergingForm, forms.ModelForm[Any]):
    """One item, in the admin or in a spreadsheet. Tie it to a campaign with `for_campaign`."""

    campaign: Campaign
    game: Game
    # By field: what else a spreadsheet may call its column.
    other_headings: dict[str, list[str]] = {}
    # By field and choice: what else a spreadsheet may call that choice.
    other_words: dict[str, dict[str, list[str]]] = {}
    # By a stock item's key: what else a spreadsheet may call that item.
    other_names: dict[str, list[str]] = {}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.instance.campaign = self.campaign
        self._use_number_fields()
        self.build()
        if self.instance.pk:
            self.remember({name: self.initial.get(name) for name in self.fields})

    @classmethod
    def for_campaign(cls, campaign: Campaign, game: Game) -> "type[ItemForm]":
        return type(cls.__name__, (cls,), {"campaign": campaign, "game": game})

    def build(self) -> None:
        """Adjust the fields to the campaign."""

    def _use_number_fields(self) -> None:
        """Replace the fields that Django makes for the model's numbers with our own."""
        for column in self.instance._meta.fields:
            if isinstance(column, models.IntegerField) and column.name in self.fields:
                plain = self.fields[column.name]
                field = column.formfield(
                    form_class=PriceField if column.name == "price" else WholeNumberField,
                    required=plain.required,
                    help_text=plain.help_text,
                )
                assert field
                if isinstance(field, PriceField):
                    field.coin = self.campaign.coin
                self.fields[column.name] = field

    def choose_from(self, name: str, rows: Mapping[str, str]) -> None:
        """Make a field a choice of a table's rows. A removed row stays for the item that has it."""
        plain, own = self.fields[name], getattr(self.instance, name)
        self.fields[name] = forms.ChoiceField(
            label=plain.label,
            help_text=plain.help_text,
            choices=({own: own, "": "—"} | dict(rows)).items(),
            required=False,
        )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self.instance.pk:
            require_room_for_items(len(self.game.items))
        elif name == self.instance.name:
            return name
        name = cleaned_name(self.fields["name"], name)
        same = Item.objects.filter(campaign=self.campaign, folded_name=folded(name))
        if other := same.exclude(pk=self.instance.pk).first():
            raise ValidationError(
                _("This campaign already has equipment called “%(name)s”, perhaps archived.")
                % {"name": other.name}
            )
        return name

    def clean(self) -> None:
        if self.instance.pk:
            super().clean()
            self.cleaned_data |= {k: v for k, v in self.merged.items() if k in self.cleaned_data}
            self.changed_data = list(self.edits)


class ListedItemForm(ItemForm):
    """One editable row of the admin's list. Its inputs have no visible labels."""

    def build(self) -> None:
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = f"{self.instance.name}, {field.label}"


class ListedItemFormSet(forms.BaseModelFormSet[Any, ListedItemForm]):
    """The rows of the admin's list, less any whose item was deleted after the page opened."""

    @cached_property
    def forms(self) -> list[ListedItemForm]:
        try:
            every = super().forms
        except OverflowError:
            # SQLite can't look for an id that large, and no page sends one.
            raise BadRequest from None
        # A row that was left out before is no longer sent, and so has no id.
        self.lost_a_row = any(
            not form.instance.pk and form[form.instance._meta.pk.name].data for form in every
        )
        return [form for form in every if form.instance.pk]

    def clean(self) -> None:
        if self.lost_a_row:
            raise ValidationError(
                _("Someone deleted an item meanwhile, so its row is gone. Save again for the rest.")
            )
