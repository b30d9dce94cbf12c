"""The base form of the public odds calculator."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.lib.text import Text
from combat.web.numbers import WholeNumberField


def whole_number(label: Text, initial: int, high: int, low: int = 0) -> WholeNumberField:
    return WholeNumberField(label=label, initial=initial, min_value=low, max_value=high)


def yes_or_no(label: Text) -> forms.TypedChoiceField:
    choices = {"false": _("No"), "true": _("Yes")}
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce="true".__eq__, initial="false"
    )


class CalculatorForm(forms.Form):
    """Asks for odds on the stock tables. A field missing from the query takes its default."""

    title: ClassVar[Text]
    blurb: ClassVar[Text]
    # The template that shows `figures`, and the fields under each heading.
    template: ClassVar[str]
    groups: ClassVar[Mapping[Text, Sequence[str]]]

    def __init__(self, query: Mapping[str, str]) -> None:
        data = {name: query.get(name, field.initial) for name, field in self.base_fields.items()}
        super().__init__(data, label_suffix="")
        # Only the page's own form sends "typed". Links and programs don't.
        self.was_typed = "typed" in query

    def fieldsets(self) -> list[tuple[Text, list[forms.BoundField]]]:
        return [(legend, [self[name] for name in names]) for legend, names in self.groups.items()]

    def as_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def figures(self) -> dict[str, Any]:
        """Return the context of `template`, including a `headline` for screen readers."""
        raise NotImplementedError
