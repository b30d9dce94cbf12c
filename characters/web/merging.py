"""Saving a form without overwriting what someone else saved meanwhile."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext as _

from characters.models.formats import digest_of


class SeenField(forms.Field):
    """A hidden digest of each value that the page showed. Unreadable input counts as empty."""

    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return msgspec.json.encode(value).decode() if isinstance(value, dict) else value

    def to_python(self, value: Any) -> dict[str, str]:
        try:
            return msgspec.json.decode(value or "", type=dict[str, str])
        except msgspec.DecodeError:
            return {}


class MergingForm(forms.Form):
    """A form that saves only the fields that the user changed, and reports clashing edits.

    Build it from freshly read values, and call `remember` after adding every field.
    """

    def remember(self, stored: dict[str, Any]) -> None:
        """Record the stored values. Each must be JSON, exactly as its field would clean it."""
        self.stored = stored
        self.editable = list(self.fields)
        self.initial = stored | {"seen": {name: digest_of(stored[name]) for name in self.editable}}
        self.fields["seen"] = SeenField(required=False)

    def remember_fields_of(self, record: object) -> None:
        """Call `remember` with the record's attributes that are named like the fields."""
        fields = self.fields.items()
        self.remember({name: field.to_python(getattr(record, name)) for name, field in fields})

    def clean(self) -> None:
        seen = self.cleaned_data["seen"]
        self.edits: dict[str, Any] = {}
        for name in self.editable:
            mine, theirs = self.cleaned_data.get(name, self.stored[name]), self.stored[name]
            shown = seen.get(name, digest_of(theirs))
            if mine == theirs or digest_of(mine) == shown:
                continue
            self.edits[name] = mine
            if digest_of(theirs) != shown:
                self._report_clash(name, seen)

    @property
    def merged(self) -> dict[str, Any]:
        return self.stored | self.edits

    def in_words(self, name: str, value: Any) -> str:
        field = self.fields[name]
        if labels := dict(getattr(field, "choices", ())):
            chosen = value if isinstance(value, list) else [value]
            return ", ".join(str(labels.get(each, each)) for each in chosen)
        return "" if value is None else str(field.prepare_value(value))

    def _report_clash(self, name: str, seen: dict[str, str]) -> None:
        self.add_error(
            name,
            _("Someone changed this meanwhile, to “%(value)s”. Save again to keep yours instead.")
            % {"value": self.in_words(name, self.stored[name])},
        )
        # The user has now seen the other value, so their next save overwrites it.
        seen[name] = digest_of(self.stored[name])
        data: Any = self.data
        self.data = data = data.copy()
        data[self.add_prefix("seen")] = self.fields["seen"].prepare_value(seen)
