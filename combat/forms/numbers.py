"""Boxes for numbers, which read the same whatever the browser's language."""

from typing import Any

from django import forms
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from combat.rules.decimals import is_ambiguous


def as_typed(number: float) -> str:
    """Write a number for a box, in the reader's language and so that it can be sent back."""
    text = str(number).removesuffix(".0").replace(".", str(get_format("DECIMAL_SEPARATOR")))
    return f"{text}0" if is_ambiguous(text) else text


class DecimalInput(forms.TextInput):
    """A browser's number box would drop the comma from "0,5", and send 5."""

    def __init__(self) -> None:
        super().__init__({"inputmode": "decimal", "autocomplete": "off"})

    def format_value(self, value: Any) -> str | None:
        if isinstance(value, float):
            return as_typed(value)
        return None if value is None else str(value)


class WholeNumberField(forms.IntegerField):
    """Django's own reads "1.000" as 1."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(_unambiguous(value))


class DecimalNumberField(forms.FloatField):
    """Takes a decimal comma or a decimal point."""

    widget = DecimalInput

    def to_python(self, value: Any) -> Any:
        return super().to_python(_unambiguous(value).replace(",", "."))


def _unambiguous(value: Any) -> str:
    text = "" if value is None else str(value).strip()
    if is_ambiguous(text):
        raise forms.ValidationError(
            _(
                "“%(text)s” could be thousands or decimals. "
                "Type %(plain)s, or use at most two decimals."
            ),
            params={"text": text, "plain": text.replace(",", "").replace(".", "")},
        )
    return text
