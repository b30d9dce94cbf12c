"""The forms for checks outside a fight, and for plain dice."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.models import Character
from characters.models.character import usually_chosen
from combat.campaign.game import game_of
from combat.models.checks import MAX_ASKED, MAX_PURPOSE
from combat.rules import plain_dice


class AskForm(forms.Form):
    """Who is asked for a check, and then the system's own fields for what it tests."""

    characters = forms.TypedMultipleChoiceField(
        label=_("Who rolls"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple({"data-filterable": ""}),
        error_messages={"required": _("Choose at least one character.")},
    )
    reason = forms.CharField(label=_("What it is for"), max_length=MAX_PURPOSE, required=False)
    secret = forms.BooleanField(
        label=_("In secret"),
        help_text=_("You roll for everyone. Players see neither the check nor its results."),
        required=False,
    )

    def __init__(self, data: Mapping[str, Any] | None, gm: Viewer, only: str = "") -> None:
        """The played heroes are ticked to begin with, unless `only` is the id of one character."""
        super().__init__(data, label_suffix="")
        game = game_of(gm.campaign)
        self._trials = game.system.trials
        self._able = gm.campaign.characters.filter(archived=False, dead=False)
        self._able = self._able.exclude(kind=Character.Kind.TEMPLATE)
        choices = list(self._able.order_by("-kind", "sort_key", "pk").values_list("pk", "name"))
        self.fields["characters"].choices = choices  # type: ignore[attr-defined]
        party = list(self._able.filter(kind=Character.Kind.PLAYER)[:MAX_ASKED])
        alone = [pk for pk, _name in choices if str(pk) == only]
        self.initial["characters"] = alone or usually_chosen(party)
        self._party = [game.system.freeze(each.stats, [], game.tables) for each in party]
        own = self._trials.fields(self._party, game.tables)
        self.fields |= own
        self.trial_fields = [self[name] for name in own]

    def clean_characters(self) -> list[Character]:
        chosen = set(self.cleaned_data["characters"])
        if len(chosen) > MAX_ASKED:
            raise forms.ValidationError(
                _("A check takes up to %(limit)s characters."), params={"limit": MAX_ASKED}
            )
        return list(self._able.filter(pk__in=chosen).prefetch_related("carried"))

    def trial(self) -> Any:
        return self._trials.chosen(self.cleaned_data, self._party)


class PlainDiceForm(forms.Form):
    formula = forms.CharField(
        label=_("Dice"),
        max_length=plain_dice.MAX_LENGTH,
        initial="2d6",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    reason = forms.CharField(label=_("What it is for"), max_length=MAX_PURPOSE, required=False)
    secret = forms.BooleanField(label=_("In secret"), required=False)

    def __init__(self, data: Mapping[str, Any] | None, viewer: Viewer, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        if not viewer.is_gm:
            del self.fields["secret"]

    def clean(self) -> None:
        if self.data.get("secret") and "secret" not in self.fields:
            raise forms.ValidationError(_("Only a GM can roll in secret."))
