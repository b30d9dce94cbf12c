from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm, UsernameField
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from characters.models import Campaign, Character, Invite, User


def player_characters(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.PLAYER, archived=False)


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        # Normalises the name before checking it. The model does so too, but only afterwards.
        field_classes = {"username": UsernameField}
        labels = {"username": _("Your name")}
        help_texts = {"username": _("You will sign in with it. Letters and digits, no spaces.")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].help_text = ""

    def save_if_name_is_free(self) -> bool:
        """Call in a transaction, after `save(commit=False)`. The name may have gone meanwhile."""
        User.objects.lock()
        if self.instance.name_is_taken():
            self.add_error("username", self.instance.unique_error_message(User, ["username"]))
            return False
        self.instance.save()
        return True


class InviteForm(forms.Form):
    days = forms.TypedChoiceField(
        label=_("Expires"),
        choices=[(1, _("In a day")), (7, _("In a week")), (30, _("In a month")), (0, _("Never"))],
        coerce=int,
        initial=7,
    )
    character = forms.ModelChoiceField(
        Character.objects.none(),
        label=_("For"),
        empty_label=_("Anyone with the link"),
        help_text=_("An invite for one character works once, and makes it theirs."),
        required=False,
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign
        unclaimed = player_characters(campaign).filter(owner=None)
        self.fields["character"].queryset = unclaimed  # type: ignore[attr-defined]

    def save(self) -> Invite:
        days = self.cleaned_data["days"]
        return self.campaign.invites.create(
            character=self.cleaned_data["character"],
            expires=timezone.now() + timedelta(days=days) if days else None,
        )


class AssignForm(forms.Form):
    character = forms.ModelChoiceField(Character.objects.none())
    owner = forms.ModelChoiceField(User.objects.none(), required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        members = User.objects.filter(memberships__campaign=campaign)
        self.fields["character"].queryset = player_characters(campaign)  # type: ignore[attr-defined]
        self.fields["owner"].queryset = members  # type: ignore[attr-defined]
