"""Derive a spreadsheet's columns from the fields of the form that edits the same thing."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.utils import translation
from django.utils.choices import flatten_choices

from combat.campaign import narration
from combat.campaign.game import Game
from combat.models import Item
from combat.tables.spreadsheets import cells
from combat.tables.spreadsheets.words import plain
from combat.web.numbers import WholeNumberField
from combat.web.rows import RowsField

NAME = "name"
Fields = Mapping[str, forms.Field]


class Column(NamedTuple):
    heading: str
    cell: cells.Cell


def languages() -> list[str]:
    """Return the site's languages, with the active one first."""
    codes = [code for code, _name in settings.LANGUAGES]
    return sorted(codes, key=lambda code: code != translation.get_language())


def names_of(item: Item, game: Game) -> list[str]:
    """Return the item's name, and its translations if that is a stock name."""
    names = [item.name]
    if narration.is_stock_name(item.name, game.system):
        for language in languages():
            with translation.override(language):
                names.append(narration.stock_name(item.name, game.system))
    return names


class Columns(dict[str, Column]):
    """A table's columns, by the name of their field.

    `build` returns the form's fields for a game. `other_headings` has what else a file may call
    each field, and `other_words` what else it may call a field's choices.
    """

    def __init__(
        self,
        game: Game,
        build: Callable[[Game], Fields],
        other_headings: Mapping[str, Sequence[str]],
        other_words: Mapping[str, Mapping[str, Sequence[str]]],
    ) -> None:
        self._game, self._other_words = game, other_words
        self._labels: dict[str, list[str]] = defaultdict(list)
        self._choices: dict[str, dict[Any, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._item_names = cache(self._names_of_items)
        sample = _with_one_item_of_each_kind(game)
        for language in languages():
            with translation.override(language):
                self._learn(build(sample))
        fields = build(sample)
        # Where two fields want one heading, a field's name wins, then a label, then a term.
        self._by_heading = {plain(name): name for name in fields}
        terms: dict[str, list[str]] = defaultdict(list)
        for language in languages():
            with translation.override(language):
                for name in fields.keys() & game.system.terms.keys():
                    terms[name].append(str(game.system.terms[name]))
        others = {name: other_headings[name] for name in other_headings if name != NAME}
        for headings in (self._labels, others, terms):
            for name in fields:
                for heading in headings.get(name, ()):
                    self._by_heading.setdefault(plain(heading), name)
        self._first_headings = {plain(heading) for heading in other_headings.get(NAME, ())}
        for name, field in fields.items():
            wanted = (each.lower() for each in (self._labels[name][0], *terms[name][:1], name))
            heading = next((each for each in wanted if self.field_for(each) == name), name)
            self[name] = Column(heading, self._cell(name, field))

    def field_for(self, heading: str) -> str | None:
        return self._by_heading.get(plain(heading[:200]))

    def can_head_names(self, heading: str) -> bool:
        """Whether a first column with this heading, such as "Tipo", holds the names."""
        return plain(heading[:200]) in self._first_headings

    def _learn(self, fields: Fields, within: str = "") -> None:
        """Note the fields' labels and choices in the active language."""
        for name, field in fields.items():
            self._labels[within + name].append(str(field.label or self._game.system.terms[name]))
            choices: list[tuple[Any, Any]] = list(flatten_choices(getattr(field, "choices", ())))
            for value, label in choices:
                self._choices[within + name][value].append(str(label))
            if isinstance(field, RowsField):
                self._learn(field.columns, f"{name}.")

    def _cell(self, name: str, field: forms.Field) -> cells.Cell:
        match field:
            case RowsField(columns=columns):
                inner = {key: self._cell(f"{name}.{key}", each) for key, each in columns.items()}
                return cells.Rows(field, inner)
            case forms.MultipleChoiceField():
                return cells.SeveralChoices(field, self._names(name, field))
            case forms.ChoiceField():
                return cells.Choice(field, self._names(name, field))
            case forms.BooleanField():
                return cells.Flag(field)
            case WholeNumberField():
                return cells.Number(field)
        return cells.Cell(field)

    def _names(self, name: str, field: forms.Field) -> cells.Names:
        choices, others = self._choices[name], self._other_words.get(name, {})
        if getattr(field, "coerce", None) is int:
            kinds = frozenset(type(self._game.items[id]) for id in choices if id != "")
            return self._item_names(kinds, tuple(choices.get("", ())))
        return cells.Names(
            {
                value: [*labels, str(value), *others.get(value, ())]
                for value, labels in choices.items()
            }
        )

    def _names_of_items(self, kinds: frozenset[type[Item]], nothing: Sequence[str]) -> cells.Names:
        """Return the names of these kinds of item, with archived ones, which sheets may still
        carry.
        """
        names: dict[Any, list[str]] = {"": list(nothing)} if nothing else {}
        items = (item for item in self._game.items.values() if type(item) in kinds)
        names |= {item.pk: names_of(item, self._game) for item in items}
        return cells.Names(names, are_items=True)


def _with_one_item_of_each_kind(game: Game) -> Game:
    """Return the game with one item of each kind, which is enough to learn what a field offers."""
    samples = [copy(item) for item in {type(i): i for i in game.items.values()}.values()]
    for item in samples:
        item.archived = False
    return replace(game, items={item.pk: item for item in samples})
