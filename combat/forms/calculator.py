"""What the forms of the public calculator share."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms

from combat.lib.text import Text


def whole_number(label: Text, initial: int, high: int, low: int = 0) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=low, max_value=high)


class CalculatorForm(forms.Form):
    """A question on the stock tables. A field left out of the query keeps its initial value."""

    title: ClassVar[Text]
    blurb: ClassVar[Text]
    # The template that shows `figures`, and the fields under each heading.
    template: ClassVar[str]
    groups: ClassVar[Mapping[Text, Sequence[str]]]

    def __init__(self, query: Mapping[str, str]) -> None:
        data = {name: query.get(name, field.initial) for name, field in self.base_fields.items()}
        super().__init__(data, label_suffix="")
        # The page's own form says so. Any other query is a link's or a program's.
        self.was_typed = "typed" in query

    def fieldsets(self) -> list[tuple[Text, list[forms.BoundField]]]:
        return [(legend, [self[name] for name in names]) for legend, names in self.groups.items()]

    def as_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def figures(self) -> dict[str, Any]:
        """The context of `template`, with a `headline` for screen readers."""
        raise NotImplementedError
