"""How each kind of form field is written in a cell, and read back however it was typed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from import_export.widgets import Widget

from characters.text import folded
from combat.spreadsheets.layout import plain, quoted
from combat.usage import some_of

DASHES = ("-", "–", "—")
YES = {"yes", "y", "si", "s", "true", "verdadero", "x", "1", "1 0", "✓", "✔"}
NO = {"no", "n", "false", "falso", "0", "0 0", ""}
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(\.[0-9]{0,20})?(e[+-]?[0-9]{1,2})?")
# One or a thousand. No column takes more, so "2.000" is plainly two.
AMBIGUOUS = "1.000"


class Cell(Widget):  # type: ignore[misc]
    """Text. `clean` raises ValueError with a message for people."""

    def __init__(self, field: forms.Field) -> None:
        super().__init__()
        self.field = field

    def clean(self, value: str, row: Any = None, **options: Any) -> Any:
        return self.read(value)

    def render(self, value: Any, obj: Any = None, **options: Any) -> str | int:
        return "" if value is None else self.write(value)

    def read(self, text: str) -> Any:
        return (
            text if isinstance(self.field.widget, forms.Textarea) else " ".join(text.splitlines())
        )

    def write(self, value: Any) -> str | int:
        return str(self.field.prepare_value(value))


class Number(Cell):
    def read(self, text: str) -> int | None:
        if not text or text in DASHES:
            return None
        digits = unicodedata.normalize("NFKC", text).lower().replace(",", ".").replace("−", "-")
        digits = re.sub(r"(?<=[0-9]) (?=[0-9]{3}$)", "", digits)
        value = {"value": quoted(text)}
        if not _NUMBER.fullmatch(digits):
            raise ValueError(_("%(value)s is not a number.") % value)
        number = Decimal(digits)
        if digits == AMBIGUOUS:
            raise ValueError(_("%(value)s can be read two ways. Write only its digits.") % value)
        if number != int(number):
            raise ValueError(_("%(value)s is not a whole number.") % value)
        return int(number)

    def write(self, value: int) -> int:
        return value


class Flag(Cell):
    def read(self, text: str) -> bool:
        word = "" if text in DASHES else plain(text)
        if word not in YES | NO:
            raise ValueError(_("%(value)s is neither yes nor no.") % {"value": quoted(text)})
        return word in YES

    def write(self, value: bool) -> str:
        return _("yes") if value else _("no")


class Choice(Cell):
    """`names` has what each value can be called, starting with what is written."""

    def __init__(self, field: forms.Field, names: Mapping[Any, list[str]]) -> None:
        super().__init__(field)
        self.names = names
        # Exact names first, so that "C++" and "C" stay apart.
        self.exact = {folded(n): value for value, each in names.items() for n in each[1:]}
        self.exact |= {folded(each[0]): value for value, each in names.items()}
        self.loose = {plain(name): value for name, value in self.exact.items()}

    def also_call(self, others: Mapping[Any, list[str]]) -> None:
        self.loose |= {plain(name): value for value, each in others.items() for name in each}

    def find(self, text: str) -> Any:
        return self.exact.get(folded(text), self.loose.get(plain(text)))

    def read(self, text: str) -> Any:
        value = self.find(text)
        if value is None and text and text not in DASHES:
            known = some_of([each[0] for key, each in self.names.items() if key != ""])
            raise ValueError(
                _("%(value)s is none of these: %(names)s.")
                % {"value": quoted(text), "names": known}
            )
        return value

    def write(self, value: Any) -> str:
        return self.names[value][0] if value != "" and value in self.names else ""


class Choices(Choice):
    """Separated by semicolons or, where that is plain, by commas."""

    def read(self, text: str) -> list[Any]:
        names = []
        for part in _split(text, ";\n"):
            whole = self.find(_unquoted(part)) is not None
            names += [part] if whole else list(_split(part, ","))
        values = [Choice.read(self, _unquoted(name)) for name in names]
        return [value for value in values if value]

    def write(self, value: list[Any]) -> str:
        names = (Choice.write(self, each) for each in value)
        return "; ".join(_enclosed(name, ';"') for name in names if name)


class Rows(Cell):
    """A small table in one cell: "Stealth, 3, agility; Haggle, 2, intuition, yes"."""

    def __init__(self, field: forms.Field, columns: Mapping[str, Cell]) -> None:
        super().__init__(field)
        self.columns = columns

    def read(self, text: str) -> list[dict[str, Any]]:
        return [self._row(part) for part in _split(text, ";\n") if part not in DASHES]

    def write(self, value: list[dict[str, Any]]) -> str:
        return "; ".join(
            ", ".join(_enclosed(str(c.render(row[k])), ';,"') for k, c in self.columns.items())
            for row in value
        )

    def _row(self, text: str) -> dict[str, Any]:
        parts = list(_split(text, ",")) if len(self.columns) > 1 else [text]
        if not 0 < len(parts) <= len(self.columns):
            wanted = ", ".join(str(cell.field.label).lower() for cell in self.columns.values())
            raise ValueError(
                _("%(value)s should be: %(parts)s. Put a semicolon before the next one.")
                % {"value": quoted(text), "parts": wanted}
            )
        row = {key: cell.field.initial for key, cell in self.columns.items()}
        given = zip(self.columns.items(), parts, strict=False)
        return row | {key: cell.read(_unquoted(part)) for (key, cell), part in given}


def _split(text: str, separators: str) -> Iterator[str]:
    """Except between quotes."""
    parts = re.findall(rf'(?:"[^"]*"|[^{separators}])+', text)
    return filter(None, map(str.strip, parts))


def _enclosed(text: str, special: str) -> str:
    return '"{}"'.format(text.replace('"', '""')) if set(text) & set(special) else text


def _unquoted(text: str) -> str:
    enclosed = len(text) > 1 and text[0] == text[-1] == '"'
    return text[1:-1].replace('""', '"') if enclosed else text
