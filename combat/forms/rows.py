"""A field that holds a small table, edited as rows of plain inputs."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

Row = dict[str, Any]


class RowsWidget(forms.Widget):
    template_name = "forms/rows.html"
    use_fieldset = True

    def __init__(self, columns: Mapping[str, forms.Field], max_rows: int, spare: int) -> None:
        super().__init__()
        self.columns, self.max_rows, self.spare = columns, max_rows, spare

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Row]:
        """Rows whose first cell is empty are left out: that is how one is removed."""
        first = next(iter(self.columns))
        return [
            {
                key: column.widget.value_from_datadict(data, files, f"{name}-{index}-{key}")
                for key, column in self.columns.items()
            }
            for index in range(self.max_rows + self.spare)
            if str(data.get(f"{name}-{index}-{first}", "")).strip()
        ]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        rows = list(value or ())
        blank = {key: column.initial for key, column in self.columns.items()}
        rows += [blank] * min(self.spare, self.max_rows - len(rows))
        return {
            "id": (attrs or {}).get("id", name),
            "name": name,
            "max_rows": self.max_rows,
            "headings": [each.label for each in self.columns.values() if not each.widget.is_hidden],
            "rows": [
                [
                    column.widget.render(
                        f"{name}-{index}-{key}", row.get(key), {"aria-label": column.label}
                    )
                    for key, column in self.columns.items()
                ]
                for index, row in enumerate(rows)
            ],
        }

    def id_for_label(self, id_: str) -> str:
        return ""


class RowsField(forms.Field):
    """Cleans to a list of dicts, each cell by its column's own field."""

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
