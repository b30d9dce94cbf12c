"""A field that holds a small table, edited as rows of plain inputs."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from django import forms
from django.utils.translation import gettext as _

Row = dict[str, Any]
# Only a new row has this cell. Without JavaScript, it says which row the new one goes before.
PLACE = "before"


class RowsWidget(forms.Widget):
    template_name = "forms/rows.html"
    use_fieldset = True

    def __init__(self, columns: Mapping[str, forms.Field], max_rows: int, spare: int) -> None:
        super().__init__()
        self.columns, self.max_rows, self.spare = columns, max_rows, spare

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Row]:
        """Read the rows, dropping any whose first cell was emptied.

        A half-filled new row is kept, so that validation refuses it.
        """
        first, placed = next(iter(self.columns)), []
        indexes = range(self.max_rows + self.spare)
        between = {str(index): index - 0.5 for index in indexes}
        for index in indexes:
            place = data.get(f"{name}-{index}-{PLACE}")
            emptied = not str(data.get(f"{name}-{index}-{first}", "")).strip()
            if emptied and place is None:
                continue
            row = {
                key: column.widget.value_from_datadict(data, files, f"{name}-{index}-{key}")
                for key, column in self.columns.items()
            }
            if emptied:
                if self._is_blank(row):
                    continue
                row[PLACE] = ""
            placed.append((between.get(place, index), row))
        return [row for _position, row in sorted(placed, key=itemgetter(0))]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        filled = list(value or ())
        has_room = len(filled) < self.max_rows
        rows = filled + [self._blank() | {PLACE: ""}] * (self.spare if has_room else 0)
        before = _("Before row %(row)s")
        places = [(index, before % {"row": index + 1}) for index in range(len(filled))]
        place = forms.Select({"aria-label": _("Where it goes")}, [("", _("Here")), *places])
        return {
            "id": (attrs or {}).get("id", name),
            "name": name,
            "max_rows": self.max_rows + self.spare,
            "has_room": has_room,
            "headings": [each.label for each in self.columns.values() if not each.widget.is_hidden],
            "rows": [
                self._render_row(f"{name}-{index}", row, place) for index, row in enumerate(rows)
            ],
        }

    def id_for_label(self, id_: str) -> str:
        return ""

    def _render_row(self, prefix: str, row: Row, place: forms.Select) -> dict[str, Any]:
        cells: list[str] = []
        hidden: list[str] = []
        for key, column in self.columns.items():
            html = column.widget.render(
                f"{prefix}-{key}", row.get(key), {"aria-label": column.label}
            )
            (hidden if column.widget.is_hidden else cells).append(html)
        chooser = PLACE in row and place.render(f"{prefix}-{PLACE}", "")
        return {"cells": cells, "hidden": hidden, "place": chooser}

    def _blank(self) -> Row:
        """Return the initial cells of a new row. A select with no initial value shows its first."""
        return {
            key: column.initial or next(iter(getattr(column, "choices", ())), [None])[0]
            for key, column in self.columns.items()
        }

    def _is_blank(self, row: Row) -> bool:
        blank = self._blank()
        return all(str(row[key] or "").strip() in ("", str(blank[key])) for key in row)


class RowsField(forms.Field):
    """A table of rows, cleaned to a list of dicts. Each column's field cleans its cells."""

    def __init__(
        self, columns: Mapping[str, forms.Field], *, max_rows: int, spare: int = 2, **options: Any
    ) -> None:
        self.columns, self.max_rows = columns, max_rows
        options.setdefault("required", False)
        super().__init__(widget=RowsWidget(columns, max_rows, spare), **options)

    def to_python(self, value: Any) -> list[Row]:
        if len(value or ()) > self.max_rows:
            raise forms.ValidationError(_("Up to %(limit)s rows fit.") % {"limit": self.max_rows})
        return [self._clean_row(number, row) for number, row in enumerate(value or (), 1)]

    def _clean_row(self, number: int, row: Row) -> Row:
        cleaned = {}
        for key, column in self.columns.items():
            try:
                cleaned[key] = column.clean(row[key])
            except forms.ValidationError as error:
                raise forms.ValidationError(
                    _("Row %(row)s, %(column)s: %(problem)s")
                    % {"row": number, "column": column.label, "problem": " ".join(error.messages)}
                ) from error
        return cleaned
