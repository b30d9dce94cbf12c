"""One editor for every game table, derived from the table's type."""

from bisect import insort
from collections.abc import Iterator, Mapping
from itertools import count
from operator import itemgetter
from typing import Any

import msgspec
from django import forms
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext as _
from msgspec import inspect

from characters.text import folded
from characters.web.merging import MergingForm
from combat.campaign import grids, narration
from combat.campaign.game import Game
from combat.rules.steps import Unplayable
from combat.web.columns import field_for
from combat.web.rows import Row, RowsField

ROWS = "rows"
BOUND = "up_to"
MAX_KEY_STEM = 30


class TableForm(MergingForm):
    """Edits a table: a list of rows, or a record whose fields are values, records or rows.

    Nested records are flattened into form fields named "outer-inner".
    """

    def __init__(self, data: Mapping[str, Any] | None, game: Game, key: str) -> None:
        super().__init__(data, label_suffix="")
        self.game, self.system, self.key = game, game.system, key
        # What an empty cell means, in the columns of numbers that have a default.
        self._usual: dict[str, int] = {}
        kind = _fields(inspect.type_info(self.system.rules.Tables))[key]
        self.is_list = isinstance(kind, inspect.VarTupleType)
        self.parts = {ROWS: kind} if self.is_list else _fields(kind)
        table, stored = getattr(game.tables, key), {}
        for name, part in self.parts.items():
            value = table if self.is_list else getattr(table, name)
            if isinstance(part, inspect.VarTupleType):
                self.fields[name] = self._rows(part)
                stored[name] = [self.row_to_edit(row) for row in value]
            elif isinstance(part, inspect.StructType):
                for column, cell in _fields(part).items():
                    self.fields[f"{name}-{column}"] = field = self.column(column, cell)
                    field.label = f"{self.label(name)}, {field.label}"
                    field.widget.attrs["aria-label"] = field.label
                    stored[f"{name}-{column}"] = _plain(value)[column]
            else:
                self.fields[name] = self.column(name, part)
                stored[name] = msgspec.to_builtins(value)
        self.remember(stored)

    @property
    def matrix(self) -> tuple[list[str], list[tuple[str, list[forms.BoundField]]]] | None:
        """Return headings and rows of fields, if the table is a record of records."""
        if not all(isinstance(part, inspect.StructType) for part in self.parts.values()):
            return None
        columns = _fields(next(iter(self.parts.values())))
        rows = [(self.label(row), [self[f"{row}-{c}"] for c in columns]) for row in self.parts]
        return [self.label(column) for column in columns], rows

    def clean_rows(self) -> list[Row]:
        """Give each new row a key made from its name. A stock row gets its stock key back."""
        rows: list[Row] = self.cleaned_data[ROWS]
        taken = {row.get("key") for row in rows}
        for row in rows:
            row |= {name: usual for name, usual in self._usual.items() if row[name] is None}
            if row.get("key") == "":
                row["key"] = next(key for key in self._keys_for(row["name"]) if key not in taken)
                taken.add(row["key"])
        return self._with_new_bands_in_place(rows) if rows and BOUND in rows[0] else rows

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        whole = msgspec.to_builtins(self.game.tables) | {self.key: self.table_from(self.merged)}
        try:
            self.tables = msgspec.convert(whole, self.system.rules.Tables)
        except msgspec.ValidationError as error:
            if isinstance(error.__cause__, Unplayable):
                self.add_error(None, narration.say(error.__cause__.reason, self.system))
            else:
                self.add_error(None, _("That table can't be read. Reload the page and try again."))

    def in_words(self, name: str, value: Any) -> str:
        if isinstance(value, list):
            return "; ".join(" ".join(map(str, row.values())) for row in value)
        return super().in_words(name, value)

    def _with_new_bands_in_place(self, rows: list[Row]) -> list[Row]:
        """Move bands that were typed at the foot of the table to where their bounds belong."""
        known, new = {row[BOUND] for row in self.stored[ROWS]}, []
        while rows and rows[-1][BOUND] not in known:
            new.append(rows.pop())
        for row in new:
            insort(rows, row, key=itemgetter(BOUND))
        return rows

    def row_to_edit(self, row: Any) -> Row:
        return _plain(row)

    def table_from(self, values: Mapping[str, Any]) -> Any:
        if self.is_list:
            return values[ROWS]
        return {
            name: {column: values[f"{name}-{column}"] for column in _fields(part)}
            if isinstance(part, inspect.StructType)
            else values[name]
            for name, part in self.parts.items()
        }

    def _keys_for(self, name: str) -> Iterator[str]:
        def same(text: str) -> str:
            return folded(narration.stock_name(text, self.system))

        stock = getattr(self.system.stock_tables(), self.key)
        yield from (row.key for row in stock if same(row.name) == same(name))
        stem = slugify(name)[:MAX_KEY_STEM] or "row"
        yield stem
        yield from (f"{stem}-{number}" for number in count(2))

    def label(self, name: str) -> str:
        past_the_last_row = {
            "every": _("Past the last row, for each further"),
            "adds": _("The value rises by"),
            "doubling": _("Each step multiplies the bound instead of adding to it"),
        }
        return past_the_last_row.get(name) or capfirst(grids.heading(self.system, self.key, name))

    def _rows(self, kind: inspect.VarTupleType) -> RowsField:
        cells = _fields(kind.item_type)
        columns = {
            name: self.column(name, cell)
            for name, cell in cells.items()
            if name not in grids.UNSHOWN
        }
        assert isinstance(kind.item_type, inspect.StructType)
        for cell in kind.item_type.fields:
            if not cell.required and isinstance(cell.type, inspect.IntType):
                columns[cell.name].required = False
                self._usual[cell.name] = cell.default
        if "key" in cells:
            columns["key"] = forms.CharField(widget=forms.HiddenInput, required=False)
        assert kind.max_length
        return RowsField(
            columns,
            max_rows=kind.max_length,
            label="",
            help_text=_("To remove a row, empty its first box."),
        )

    def column(self, name: str, kind: inspect.Type) -> forms.Field:
        label = self.label(name)
        if other := self.system.tables[self.key].references.get(name):
            rows = grids.row_names(self.system, self.game.tables, other)
            # Rows that refer to one that was removed are kept, in case it comes back.
            held = [getattr(row, name) for row in getattr(self.game.tables, self.key)]
            rows |= {key: key for key in held if key not in rows}
            return forms.ChoiceField(label=label, choices=rows.items())
        return field_for(kind, label, self.system)


def _fields(record: inspect.Type) -> dict[str, inspect.Type]:
    assert isinstance(record, inspect.StructType)
    return {field.name: field.type for field in record.fields}


def _plain(record: Any) -> Row:
    plain: Row = msgspec.to_builtins(msgspec.structs.asdict(record))
    plain.pop("fresh", None)
    return plain
