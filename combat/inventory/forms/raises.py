"""Asking for a raise, and answering."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from combat.inventory.forms.packs import ReasonField
from combat.inventory.queries.raises import Option
from combat.web.numbers import WholeNumberField


def valid_data(form: forms.Form) -> dict[str, Any]:
    """Return a form's cleaned data, or raise its first error."""
    if not form.is_valid():
        raise forms.ValidationError(next(iter(form.errors.as_data().values())))
    return form.cleaned_data


class RaiseForm(forms.Form):
    option = forms.ChoiceField(
        error_messages={
            "required": _("Choose what to raise."),
            "invalid_choice": _("That level or its cost has changed, so nothing was done."),
        }
    )
    reason = ReasonField()

    def __init__(self, data: QueryDict, options: Sequence[Option]) -> None:
        super().__init__(data)
        self._options = {each.code: each for each in options}
        field = self.fields["option"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(each.code, each.name) for each in options]

    def clean_option(self) -> Option:
        return self._options[self.cleaned_data["option"]]


class RequestForm(forms.Form):
    """Names one request. Only a refusal has an `answer`."""

    request = WholeNumberField(min_value=1)
    answer = ReasonField()
