from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.journal.notes import NotesField
from characters.models.campaign import MAX_NAME, MAX_NOTES
from characters.web.merging import MergingForm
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
    with_party = forms.BooleanField(
        label=_("Put the player characters in it"), required=False, initial=True
    )
