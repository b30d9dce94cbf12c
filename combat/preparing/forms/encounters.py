from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.journal.notes import NotesField
from characters.models.campaign import MAX_NAME, MAX_NOTES
from characters.web.merging import MergingForm
from combat.board.forms.staging import MAX_LABEL
from combat.models import Encounter


class _Description(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    gm_notes = NotesField(
        label=_("GM notes"),
        help_text=_("Players never see these."),
        max_length=MAX_NOTES,
        required=False,
    )


class EncounterForm(MergingForm, _Description):
    def __init__(self, data: Mapping[str, Any] | None, encounter: Encounter) -> None:
        super().__init__(data)
        self.remember_fields_of(encounter)


class NewEncounterForm(_Description):
    field_order = ["name", "first_side", "second_side", "with_party"]

    first_side = forms.CharField(
        label=_("First side"), max_length=MAX_LABEL, initial=_("The party")
    )
    second_side = forms.CharField(
        label=_("Second side"),
        help_text=_("You can add more sides on the board."),
        max_length=MAX_LABEL,
        initial=_("Foes"),
    )
    with_party = forms.BooleanField(
        label=_("Put the player characters on the first side"), required=False, initial=True
    )
