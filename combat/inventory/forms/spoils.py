"""The GM's one form for all that follows a fight. Every part of it is optional."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.journal.notes import NotesField
from characters.models.campaign import MAX_NAME
from characters.models.formats import digest_of
from combat.inventory.forms.packs import QuantityField
from combat.inventory.goods import COIN, OUTSIDE, STASH, Holder, Transfer
from combat.inventory.operations import aftermath, experience, ledger
from combat.inventory.queries.spoils import Loot, Spoils
from combat.web.names import cleaned_name

SHARED = "shared"
# The form has two fields for each, and a request can hold only so many.
MAX_LOOT = 200


class LootRow(NamedTuple):
    loot: Loot
    label: str
    target: forms.BoundField
    quantity: forms.BoundField | None


class SpoilsForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    coin = QuantityField(required=False, min_value=0)
    coin_target = forms.ChoiceField(label=_("Where to"))
    points = QuantityField(label=_("Experience for each"), required=False, min_value=0)
    earners = forms.TypedMultipleChoiceField(
        label=_("To"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    add_recap = forms.BooleanField(
        label=_("Add this recap to the session's page"), required=False, initial=True
    )
    recap = NotesField(
        label=_("Recap"),
        required=False,
        max_length=20_000,
        help_text=_("It has only what every player may know. Put secrets between :::gm and :::."),
        widget=forms.Textarea({"rows": 9}),
    )

    def __init__(self, data: QueryDict | None, gm: Viewer, spoils: Spoils, recap: str) -> None:
        super().__init__(data)
        self.gm, self.spoils, self.party = gm, spoils, {each.pk: each for each in spoils.party}
        self.loot = {_name_of(each): each for each in spoils.loot[:MAX_LOOT]}
        seen = digest_of([spoils.version, [(n, e.quantity) for n, e in self.loot.items()]])
        self.is_stale = data is not None and data.get("seen") != seen
        if data is not None:
            # Once the GM has been told, sending it again is meant.
            self.data = data.copy()
            self.data["seen"] = seen
        self.initial = {"seen": seen, "recap": recap, "earners": list(self.party)}
        takers = [*spoils.party, *(each.character for each in spoils.kept)]
        self.targets = {h.code: h for h in (STASH, *map(Holder.pack, takers))}
        self._set_up()

    def _set_up(self) -> None:
        fields: dict[str, Any] = self.fields
        targets = [(code, str(holder)) for code, holder in self.targets.items()]
        shared = [(SHARED, gettext("Shared out evenly"))] if self.party else []
        coin = COIN.label(self.gm.campaign)
        fields["coin"].label = gettext("Money (%(coin)s)") % {"coin": coin}
        fields["coin_target"].choices = [targets[0], *shared, *targets[1:]]
        fields["earners"].choices = [(pk, each.name) for pk, each in self.party.items()]
        for name, each in self.loot.items():
            choices = [("", gettext("Left behind")), *targets]
            fields[name] = forms.ChoiceField(choices=choices, required=False)
            if each.quantity > 1:
                most = each.quantity
                fields[f"{name}-count"] = QuantityField(max_value=most, initial=most)
        for fighter in self.spoils.survivors:
            fields[f"keep-{fighter.id}"] = forms.CharField(
                label=gettext("A name for %(name)s") % {"name": fighter.name},
                max_length=MAX_NAME,
                required=False,
            )
        if self.spoils.recap:
            del fields["add_recap"], fields["recap"]

    @property
    def loot_rows(self) -> list[LootRow]:
        return [
            LootRow(
                each,
                each.goods.counted(each.quantity, self.gm.campaign),
                self[name],
                self[f"{name}-count"] if each.quantity > 1 else None,
            )
            for name, each in self.loot.items()
        ]

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"keep-{fighter.id}"] for fighter in self.spoils.survivors]

    def clean(self) -> None:
        values = self.cleaned_data
        if self.is_stale:
            raise forms.ValidationError(
                gettext("The spoils have changed meanwhile. Check this page, and send it again.")
            )
        for field in self.name_fields:
            if values.get(field.name):
                try:
                    values[field.name] = cleaned_name(field.field, values[field.name])
                except forms.ValidationError as error:
                    self.add_error(field.name, error)
        if values.get("points") and values.get("earners") == []:
            self.add_error("earners", gettext("Choose who earns it."))
        if values.get("add_recap") and values.get("recap") == "":
            self.add_error("recap", gettext("Write a recap, or untick the box."))

    def save(self) -> None:
        """Call it in a transaction: a `ValidationError` may come after some of it is done."""
        values, fight, campaign = self.cleaned_data, self.spoils.fight, self.gm.campaign
        encounter, moves = fight.encounter, [*self._loot_moves(), *self._coin_moves()]
        earners = [self.party[pk] for pk in dict.fromkeys(values["earners"]) if values["points"]]
        awards = experience.awards(earners, values["points"])
        # Apart, so that either can be reversed without the other.
        for kind, own in (ledger.Kind.SPOILS, moves), (ledger.Kind.AWARD, awards):
            if own:
                reason = encounter.title
                ledger.record(campaign, self.gm.name, own, reason, kind=kind, encounter=encounter)
        if values.get("add_recap"):
            aftermath.add_recap(self.gm, encounter, values["recap"])
        for fighter in self.spoils.survivors:
            if name := values[f"keep-{fighter.id}"]:
                aftermath.keep(fight, fighter.id, name)

    def _loot_moves(self) -> list[Transfer]:
        values = self.cleaned_data
        return [
            Transfer(
                each.goods, values.get(f"{name}-count", 1), each.source, self.targets[values[name]]
            )
            for name, each in self.loot.items()
            if values[name]
        ]

    def _coin_moves(self) -> list[Transfer]:
        """What doesn't share out evenly goes to the stash."""
        coin, target = self.cleaned_data["coin"] or 0, self.cleaned_data["coin_target"]
        if target == SHARED:
            share, rest = divmod(coin, len(self.party))
            shares = {Holder.pack(each): share for each in self.party.values()} | {STASH: rest}
        else:
            shares = {self.targets[target]: coin}
        return [
            Transfer(COIN, amount, OUTSIDE, holder) for holder, amount in shares.items() if amount
        ]


def _name_of(loot: Loot) -> str:
    """A field's name that stays the same when the rows around it go."""
    return "loot-" + digest_of([loot.source.code, loot.goods.code])[:12]
