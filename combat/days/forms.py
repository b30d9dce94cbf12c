"""The form that lets days pass."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from combat.campaign.between_fights import TERMS
from combat.days.operations import Itinerary, Patients
from combat.rules.recovery import MAX_DAYS, Regimen
from combat.web.numbers import WholeNumberField

LEFT_OUT = "left_out"
USUAL = Itinerary(days=1)


def _regimens() -> list[tuple[str, Any]]:
    return [(each.value, capfirst(TERMS[f"regimen.{each}"])) for each in Regimen]


class DaysForm(forms.Form):
    """Lets days pass.

    Each patient has a field `regimen-ID`, and each who is dying `stabilise-ID` too.
    """

    days = WholeNumberField(label=_("Days"), min_value=1, max_value=MAX_DAYS, initial=USUAL.days)
    regimen = forms.TypedChoiceField(
        label=_("How the party spends them"),
        choices=_regimens,
        coerce=Regimen,
        initial=USUAL.regimen.value,
    )

    def __init__(self, data: Mapping[str, Any] | None, patients: Patients) -> None:
        super().__init__(data, label_suffix="")
        self.ids = [each.character.pk for each in patients.hurt]
        left_out = LEFT_OUT, _("Left as they are")
        party = [("", _("Like the others")), *_regimens(), left_out]
        npcs = [left_out, *_regimens()]
        for patient in patients.hurt:
            character = patient.character
            self.fields[f"regimen-{character.pk}"] = forms.ChoiceField(
                label=_("How %(name)s spends them") % {"name": character.name},
                choices=party if patient.in_party else npcs,
                required=False,
            )
            if patient.dying:
                self.fields[f"stabilise-{character.pk}"] = forms.BooleanField(
                    label=_("Stabilise first"), required=False
                )

    def itinerary(self) -> Itinerary:
        data = self.cleaned_data
        exceptions = {
            pk: None if chosen == LEFT_OUT else Regimen(chosen)
            for pk in self.ids
            if (chosen := data[f"regimen-{pk}"])
        }
        stabilised = {pk for pk in self.ids if data.get(f"stabilise-{pk}")}
        return Itinerary(data["days"], data["regimen"], exceptions, stabilised)
