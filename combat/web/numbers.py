"""The fields for numbers. Every box and spreadsheet cell is read by one of them."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.formats import get_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from characters.text import tidy
from combat.rules.decimals import MAX_LENGTH, AmbiguousNumber, is_ambiguous, read_number


def as_typed(number: float) -> str:
    """Write a number for a box, in the reader's language and so that it can be sent back."""
    text = str(number).removesuffix(".0").replace(".", str(get_format("DECIMAL_SEPARATOR")))
    return f"{text}0" if is_ambiguous(text) else text


class NumberBox(forms.TextInput):
    """A text box for a number. A browser's number box would drop the comma from "0,5"."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"data-number": "", "autocomplete": "off", **(attrs or {})})

    def format_value(self, value: Any) -> str | None:
        if isinstance(value, float):
            return as_typed(value)
        return None if value is None else str(value)


class NumberField(forms.IntegerField):
    """The base of the fields for typed numbers. `keypad` is the keyboard that a phone shows."""

    widget = NumberBox
    keypad: str

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        if widget.is_hidden:
            return {}
        limits = {"data-min": self.min_value, "data-max": self.max_value}
        attrs: dict[str, Any] = {name: str(n) for name, n in limits.items() if n is not None}
        # An iPhone's keypads have no minus key.
        if isinstance(self.min_value, int | float) and self.min_value >= 0:
            attrs["inputmode"] = self.keypad
        return attrs

    def read(self, value: Any) -> Decimal | None:
        if isinstance(value, float):
            value = as_typed(value)
        if not (text := "" if value is None else tidy(str(value))):
            return None
        try:
            return read_number(self.without_unit(text))
        except AmbiguousNumber:
            raise _refusal(self.advice_if_ambiguous(), text) from None
        except ValueError:
            raise _refusal(_("“%(text)s” is not a number."), text) from None

    def without_unit(self, text: str) -> str:
        return text

    def advice_if_ambiguous(self) -> str:
        return _("“%(text)s” could be thousands or decimals. Type %(plain)s if it is thousands.")


class WholeNumberField(NumberField):
    keypad = "numeric"

    def to_python(self, value: Any) -> int | None:
        if (number := self.read(value)) is None:
            return None
        if number != int(number):
            raise _refusal(_("“%(text)s” is not a whole number."), str(value))
        return int(number)


class PriceField(WholeNumberField):
    """A whole number that may have a currency sign, or the name of the `coin`, beside it."""

    coin = ""

    def without_unit(self, text: str) -> str:
        signs = [each for each in (text[0], text[-1]) if unicodedata.category(each) == "Sc"]
        unit = signs[0] if signs else self.coin
        return text.removeprefix(unit) if text.startswith(unit) else text.removesuffix(unit)


class DecimalNumberField(NumberField, forms.FloatField):
    keypad = "decimal"

    def to_python(self, value: Any) -> Any:
        return None if (number := self.read(value)) is None else float(number)

    def advice_if_ambiguous(self) -> str:
        return _(
            "“%(text)s” could be thousands or decimals. "
            "Type %(plain)s, or use at most two decimals."
        )


class ScriptedNumberField(forms.FloatField):
    """A number that a script or a program sends, in which a point always marks the decimals."""

    widget = forms.HiddenInput


def _refusal(message: str, text: str) -> forms.ValidationError:
    text = Truncator(text).chars(MAX_LENGTH)
    return forms.ValidationError(
        message, "invalid", {"text": text, "plain": re.sub("[.,]", "", text)}
    )
