"""Write each kind of form field in a cell, and read it back however it was typed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.text import folded, tidy
from combat.inventory.queries.usage import some_of
from combat.tables.spreadsheets.words import means_nothing, plain, quoted

YES = {"yes", "y", "si", "s", "true", "verdadero", "x", "1", "1 0", "✓", "✔"}
NO = {"no", "n", "false", "falso", "0", "0 0", ""}
# "Stealth 3", "Stealth: 3" or "Stealth (3)".
_NAME_AND_NUMBER = re.compile(r'([^"]*[^"\s:=(])[\s:=(]+([+−-]?\d+)\)?')


class Cell:
    """A cell of text, and the base class for the other kinds."""

    def __init__(self, field: forms.Field) -> None:
        self.field = field

    def read(self, text: str) -> Any:
        """Return the value to post to the field, or raise ValueError with a message for users."""
        return text

    def write(self, value: Any) -> str | int:
        return str(self.field.prepare_value(value))

    def show(self, value: Any) -> str | int:
        """Write a value that may be missing."""
        return "" if value is None else self.write(value)

    def item_ids(self, value: Any) -> Iterable[int]:
        """Return the equipment that a value from `read` names."""
        return ()


class Number(Cell):
    """A whole number. A word for nothing is 0, unless the field can be left empty."""

    def read(self, text: str) -> int | None:
        if means_nothing(text):
            return 0 if self.field.required else None
        try:
            return self.field.to_python(text)
        except forms.ValidationError as error:
            raise ValueError(*error.messages) from None

    def write(self, value: int) -> int:
        return value


class Flag(Cell):
    """Yes or no."""

    def read(self, text: str) -> bool:
        word = plain(tidy(text))
        if word not in YES and word not in NO and not means_nothing(text):
            raise ValueError(_("%(value)s is neither yes nor no.") % {"value": quoted(text)})
        return word in YES

    def write(self, value: bool) -> str:
        return _("yes") if value else _("no")


class Names:
    """What each of a field's choices can be called. The first name of each is the usual one."""

    def __init__(self, names: Mapping[Any, list[str]], *, are_items: bool = False) -> None:
        self.by_value, self.are_items = names, are_items
        self._exact = {folded(n): value for value, each in names.items() for n in each[1:]}
        self._exact |= {folded(each[0]): value for value, each in names.items()}
        self._loose: dict[str, Any] = {}

    def find(self, text: str) -> Any:
        """Return the choice of that name, or None. Punctuation counts only to tell two apart."""
        if (name := folded(text)) in self._exact:
            return self._exact[name]
        if not self._loose:
            for name, value in self._exact.items():
                if self._loose.setdefault(plain(name), value) != value:
                    self._loose[plain(name)] = None
        return self._loose.get(plain(text))

    def name_of(self, value: Any) -> str:
        """Return a name that `find` reads back, since two choices can share one."""
        names = self.by_value.get(value, [""])
        return next((name for name in names if self.find(name) == value), names[0])


class Choice(Cell):
    """One of a field's choices, by name."""

    def __init__(self, field: forms.Field, names: Names) -> None:
        super().__init__(field)
        self.names = names

    def read(self, text: str) -> Any:
        value = self.names.find(text) if text else None
        if value is None and text and not means_nothing(text):
            known = some_of([each[0] for key, each in self.names.by_value.items() if key != ""])
            raise ValueError(
                _("%(value)s is none of these: %(names)s.")
                % {"value": quoted(text), "names": known}
            )
        return value

    def write(self, value: Any) -> str:
        return self.names.name_of(value) if value != "" else ""

    def item_ids(self, value: Any) -> Iterable[int]:
        return [value] if value and self.names.are_items else ()


class SeveralChoices(Choice):
    """Several choices, separated by semicolons, or by commas where no name has one."""

    def read(self, text: str) -> list[Any]:
        names = []
        for part in _split(text, ";\n"):
            whole = self.names.find(_unquoted(part)) is not None
            names += [part] if whole else list(_split(part, ","))
        values = [Choice.read(self, _unquoted(name)) for name in names]
        return [value for value in values if value]

    def write(self, value: list[Any]) -> str:
        names = (Choice.write(self, each) for each in value)
        return "; ".join(_enclosed(name, ';"\n') for name in names if name)

    def item_ids(self, value: Any) -> Iterable[int]:
        return value if self.names.are_items else ()


class Rows(Cell):
    """A small table in one cell: "Stealth, 3, agility; Haggle, 2, intuition, yes"."""

    def __init__(self, field: forms.Field, columns: Mapping[str, Cell]) -> None:
        super().__init__(field)
        self.columns = columns

    def read(self, text: str) -> list[dict[str, Any]]:
        first = next(iter(self.columns))
        # A lone choice is read first, because an armour can be called "None".
        is_choice = isinstance(self.columns[first], Choice)
        parts = [part for part in _split(text, ";\n") if is_choice or not means_nothing(part)]
        if [type(cell) for cell in self.columns.values()][:2] == [Cell, Number]:
            parts = [row for part in parts for row in self._with_numbers_apart(part)]
        return [row for row in map(self._row, parts) if row[first] or not is_choice]

    def write(self, value: list[dict[str, Any]]) -> str:
        return "; ".join(
            ", ".join(_enclosed(str(c.show(row[k])), ';,"\n') for k, c in self.columns.items())
            for row in value
        )

    def item_ids(self, value: Any) -> Iterable[int]:
        return [id for row in value for k, c in self.columns.items() for id in c.item_ids(row[k])]

    def _with_numbers_apart(self, text: str) -> list[str]:
        """Turn "Stealth 3" into "Stealth, 3", and "Stealth 3, Climb 2" into two such rows."""
        parts = list(_split(text, ","))
        found = [_NAME_AND_NUMBER.fullmatch(part) for part in parts]
        if parts and all(found):
            return [each.expand(r"\1, \2") for each in found if each]
        # In "Area 51, 3", the name keeps its number.
        if not parts or parts[0].startswith('"') or (parts[1:] and _has_digit(parts[1])):
            return [text]
        if found[0]:
            return [", ".join([*found[0].groups(), *parts[1:]])]
        if _has_digit(parts[0]):
            raise self._misshapen(text)
        return [text]

    def _misshapen(self, text: str) -> ValueError:
        wanted = ", ".join(str(cell.field.label).lower() for cell in self.columns.values())
        return ValueError(
            _("%(value)s should be: %(parts)s. Put a semicolon before the next one.")
            % {"value": quoted(text), "parts": wanted}
        )

    def _row(self, text: str) -> dict[str, Any]:
        parts = list(_split(text, ",")) if len(self.columns) > 1 else [text]
        if not 0 < len(parts) <= len(self.columns) or not _unquoted(parts[0]).strip():
            raise self._misshapen(text)
        row = {key: cell.field.initial for key, cell in self.columns.items()}
        given = zip(self.columns.items(), parts, strict=False)
        return row | {key: cell.read(_unquoted(part)) for (key, cell), part in given}


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _split(text: str, separators: str) -> Iterator[str]:
    """Split at the separators that aren't between quotes."""
    parts = re.findall(rf'(?:"[^"]*"|[^{separators}])+', text)
    return filter(None, map(str.strip, parts))


def _enclosed(text: str, special: str) -> str:
    return '"{}"'.format(text.replace('"', '""')) if set(text) & set(special) else text


def _unquoted(text: str) -> str:
    enclosed = len(text) > 1 and text[0] == text[-1] == '"'
    return text[1:-1].replace('""', '"') if enclosed else text
