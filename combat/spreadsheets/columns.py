"""A spreadsheet's columns, derived from the fields of the form that edits the same thing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.utils import translation
from django.utils.choices import flatten_choices
from import_export.fields import Field

from combat import narration
from combat.forms.rows import RowsField
from combat.game import Game
from combat.models import Item
from combat.spreadsheets import cells
from combat.spreadsheets.layout import plain

Fields = Mapping[str, forms.Field]


def languages() -> list[str]:
    """The active one first."""
    codes = [code for code, _name in settings.LANGUAGES]
    return sorted(codes, key=lambda code: code != translation.get_language())


def names_of(item: Item, game: Game) -> list[str]:
    """Its own name, and its translations if that is a stock one."""
    names = [item.name]
    for language in languages():
        with translation.override(language):
            names.append(narration.stock_name(item.name, game.system))
    return names


class Columns:
    """`fields` are django-import-export's, and `by_heading` has the field of each heading."""

    def __init__(
        self, game: Game, build: Callable[[], Fields], others: Mapping[str, Sequence[str]]
    ) -> None:
        self.game = game
        self._labels: dict[str, list[str]] = defaultdict(list)
        self._names: dict[str, dict[Any, list[str]]] = defaultdict(lambda: defaultdict(list))
        for language in languages():
            with translation.override(language):
                self._learn(build())
        form_fields = build()
        self.by_heading = {plain(name): name for name in form_fields}
        for name in form_fields:
            for heading in (*self._labels[name], *others.get(name, ())):
                self.by_heading.setdefault(plain(heading), name)
        self.fields = {
            name: Field(name, self._heading(name), self._cell(name, field))
            for name, field in form_fields.items()
        }

    def _learn(self, fields: Fields, within: str = "") -> None:
        for name, field in fields.items():
            if not field.label and isinstance(field, RowsField):
                field.label = self.game.system.terms[name]
            self._labels[within + name].append(str(field.label))
            for value, label in _choices(field):
                self._names[within + name][value].append(str(label))
            if isinstance(field, RowsField):
                self._learn(field.columns, f"{name}.")

    def _heading(self, name: str) -> str:
        """Its label, unless the campaign has given that name to something else."""
        label = self._labels[name][0]
        return label.lower() if self.by_heading[plain(label)] == name else name

    def _cell(self, name: str, field: forms.Field) -> cells.Cell:
        match field:
            case RowsField(columns=columns):
                inner = {key: self._cell(f"{name}.{key}", each) for key, each in columns.items()}
                return cells.Rows(field, inner)
            case forms.MultipleChoiceField():
                return cells.Choices(field, self._choice_names(name, field))
            case forms.ChoiceField():
                return cells.Choice(field, self._choice_names(name, field))
            case forms.BooleanField():
                return cells.Flag(field)
            case forms.IntegerField():
                return cells.Number(field)
        return cells.Cell(field)

    def _choice_names(self, name: str, field: forms.Field) -> dict[Any, list[str]]:
        names = {value: [*labels, str(value)] for value, labels in self._names[name].items()}
        if getattr(field, "coerce", None) is not int:
            return names
        # These are items, by id. Archived ones count too, as a sheet may still carry them.
        kinds = tuple(type(self.game.items[pk]) for pk in names if pk != "")
        items = sorted(self.game.items.values(), key=lambda item: not isinstance(item, kinds))
        fitting = [item for item in items if isinstance(item, kinds) or item.archived]
        nothing = {"": names[""]} if "" in names else {}
        return nothing | {item.pk: names_of(item, self.game) for item in fitting}


def _choices(field: forms.Field) -> Iterator[tuple[Any, Any]]:
    yield from flatten_choices(getattr(field, "choices", ()))
