from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from characters.journal.notes import NotesField, SharedNotes
from characters.models import Campaign
from characters.web.merging import MergingForm
from combat.systems import SYSTEMS


class NewCampaignForm(forms.ModelForm[Campaign]):
    system = forms.ChoiceField(
        label=_("Rule system"),
        help_text=_("A campaign keeps its system for good."),
        choices=[(key, format_lazy("{}: {}", of.name, of.blurb)) for key, of in SYSTEMS.items()],
        widget=forms.RadioSelect,
    )
    with_adventure = forms.BooleanField(
        label=_("Start with a short adventure"),
        help_text=_("Three scenes and four ready heroes. It teaches the controls as you play."),
        required=False,
        initial=True,
    )

    class Meta:
        model = Campaign
        fields = ["name", "system", "with_adventure", "description"]
        field_classes = {"description": NotesField}
        widgets = {"description": forms.Textarea({"rows": 3})}


class CampaignForm(MergingForm, forms.ModelForm[Campaign]):
    page = "hub/campaign_settings.html"

    class Meta:
        model = Campaign
        fields = [
            "name",
            "description",
            "players_act",
            "players_type_dice",
            "coin",
            "coin_singular",
        ]
        field_classes = {"description": NotesField}
        help_texts = {
            "coin": _("In the plural, such as “crowns”."),
            "coin_singular": _("Such as “crown”."),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "description" in self.fields:
            self.fields["description"].widget = SharedNotes(self.instance)
        self.remember_fields_of(self.instance)


class NoteForm(CampaignForm):
    page = "hub/note.html"

    class Meta:
        model = Campaign
        fields = ["gm_notes"]
        field_classes = {"gm_notes": NotesField}
        widgets = {"gm_notes": forms.Textarea({"rows": 8, "autofocus": True})}
        help_texts = {"gm_notes": _("Players never see these.")}
