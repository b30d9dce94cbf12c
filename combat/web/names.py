"""What the name of an item or a character can be."""

import unicodedata

from django import forms

from characters.text import tidy


def cleaned_name(field: forms.Field, typed: str) -> str:
    """Return the name tidied, so that it reads the same after a trip through a spreadsheet.

    A name with nothing to see in it is refused as an empty one.
    """
    name = tidy(typed)
    invisible = ("Cc", "Cf", "M", "Z")
    if all(unicodedata.category(letter).startswith(invisible) for letter in name):
        raise forms.ValidationError(field.error_messages["required"], code="required")
    field.run_validators(name)
    return name
