"""The form field for one column of a game table, from the column's type."""

from django import forms
from msgspec import inspect

from combat.campaign.systems import System
from combat.web.numbers import DecimalNumberField, WholeNumberField


def field_for(kind: inspect.Type, label: str, system: System, required: bool = True) -> forms.Field:
    """Return the form field that edits one value of a table."""
    match kind:
        case inspect.UnionType(types=(some, inspect.NoneType())):
            return field_for(some, label, system, required=False)
        case inspect.BoolType():
            return forms.BooleanField(label=label, required=False)
        case inspect.IntType(ge=low, le=high):
            return WholeNumberField(label=label, min_value=low, max_value=high, required=required)
        case inspect.FloatType(ge=least, le=most):
            return DecimalNumberField(label=label, min_value=least, max_value=most)
        case inspect.EnumType(cls=words):
            choices = [(word.value, system.terms[word.value]) for word in words]
            return forms.ChoiceField(label=label, choices=choices)
        case inspect.StrType(max_length=length):
            return forms.CharField(label=label, max_length=length)
    raise TypeError(f"No field edits {kind}")
