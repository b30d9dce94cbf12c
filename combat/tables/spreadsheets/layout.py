"""Sort a file's lines into headers, rows, skipped lines and errors. Each line is exactly one."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.models.character import MAX_CHARACTERS
from combat.inventory.queries.usage import some_of
from combat.models.equipment import MAX_ITEMS
from combat.tables.spreadsheets.columns import NAME, Columns
from combat.tables.spreadsheets.files import FileRefused, Line, sources
from combat.tables.spreadsheets.headers import (
    HEADER_WITHIN,
    Header,
    first_header,
    names_columns,
    no_header,
)
from combat.tables.spreadsheets.words import in_ranges, means_nothing, plain, quoted

# Whatever a campaign can export fits.
MAX_ROWS = max(MAX_ITEMS, MAX_CHARACTERS)
TOTALS = ("total", "totals", "totales", "sum", "suma")
SEPARATOR_NAMES = {
    ",": gettext_lazy("commas"),
    ";": gettext_lazy("semicolons"),
    "\t": gettext_lazy("tabs"),
    "|": gettext_lazy("vertical bars"),
}
_FIGURE = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")


class Row(NamedTuple):
    """The cells of one item or character, and the file's headings for them, both by field."""

    number: int
    cells: dict[str, str]
    headings: dict[str, str]


class Layout:
    """What each line of a file is. `chosen` is passed on to each `Header`."""

    def __init__(self, columns: Columns, chosen: Mapping[str, str]) -> None:
        self.columns, self.chosen = columns, chosen
        self.rows: list[Row] = []
        self.errors: dict[int, str] = {}
        # The user can say which column each of these is.
        self.unknown_headings: dict[str, None] = {}
        self._skipped: list[Line] = []
        self._joined: list[int] = []
        self._ignored_columns: dict[str, None] = {}
        self._warnings: list[str] = []

    def read(self, file: IO[bytes]) -> None:
        """Raise Refused if the file as a whole can't be read."""
        found = sources(file)
        header, source = first_header(found, self.columns, self.chosen)
        self._separator = source.separator
        self._begin_block(header)
        if NAME not in header.places:
            raise no_header()
        if source.sheet and len(found) > 1:
            name = {"name": quoted(source.sheet)}
            self._warnings.append(_("Only the sheet %(name)s was read.") % name)
        lines = list(islice(source.lines, MAX_ROWS + HEADER_WITHIN))
        for line, below in zip(lines, [*lines[1:], None], strict=False):
            if line.number < header.number:
                self._skipped.append(line)
            elif line.number > self._header.last_number:
                self._sort(line, below)
        self._joined = [line.number for line in lines if line.joined]
        self._drop_totals()
        if len(self.rows) > MAX_ROWS or next(source.lines, None):
            raise FileRefused(_("The file has more than %(limit)s rows.") % {"limit": MAX_ROWS})

    def warnings(self) -> list[str]:
        warnings = []
        if self._skipped:
            texts = [quoted(next(filter(None, line.cells))) for line in self._skipped]
            numbers = in_ranges(line.number for line in self._skipped)
            text = _("These rows were skipped as titles or remarks: %(rows)s (%(texts)s).")
            warnings.append(text % {"rows": numbers, "texts": some_of(texts)})
        if self._joined:
            text = _("In these rows, several lines between quotes were read as one cell: %(rows)s.")
            warnings.append(text % {"rows": in_ranges(self._joined)})
        if self._ignored_columns:
            names = ", ".join(map(quoted, self._ignored_columns))
            warnings.append(_("These columns were ignored: %(names)s.") % {"names": names})
        return warnings + self._warnings

    def _sort(self, line: Line, below: Line | None) -> None:
        if error := self._quote_error(line):
            self.errors[line.number] = error
        elif header := self._as_header(line, below):
            self._drop_totals()
            self._begin_block(header)
        elif error := self._separator_error(line):
            self.errors[line.number] = error
        elif self._is_title(line) or not (rows := self._as_rows(line)):
            self._skipped.append(line)
        else:
            self.rows += rows
            for place, cell in enumerate(line.cells):
                if cell and place not in self._header.fields:
                    self._ignore_column(place)

    def _begin_block(self, header: Header) -> None:
        """A file can hold several blocks of rows, each under its own header."""
        self._header, self._block_start = header, len(self.rows)
        for place in header.unknown:
            if place in header.fields:
                self.unknown_headings[header.label(place)] = None
            elif header.headings[place]:
                self._ignore_column(place)
        header.require_distinct()

    def _as_header(self, line: Line, below: Line | None) -> Header | None:
        if self._header.fits(line.cells):
            return None
        header = Header(line, below, self.columns, self.chosen)
        is_repeated = header.headings == self._header.headings
        return header if is_repeated or names_columns(header) else None

    def _quote_error(self, line: Line) -> str | None:
        if line.has_open_quote or sum(map(self._header.fits, line.joined)) > 1:
            text = _("Row %(row)s has a quote (\") that isn't closed. Close it, or remove it.")
            return text % {"row": line.number}
        return None

    def _separator_error(self, line: Line) -> str | None:
        if not self._separator:
            return None
        words = {"row": line.number, "separators": SEPARATOR_NAMES[self._separator]}
        if any(line.cells[len(self._header.headings) :]):
            text = _(
                "Row %(row)s has more cells than the header. Remove any extra %(separators)s, "
                "or put quotes around the text that has them."
            )
            return text % words
        if len(line.cells) > 1:
            return None
        for other in SEPARATOR_NAMES:
            parts = [part.strip() for part in line.cells[0].split(other)]
            is_row = other == "\t" or self._header.fits(parts) or _FIGURE.fullmatch(parts[-1])
            if other != self._separator and len(parts) > 1 and is_row:
                text = _(
                    "Row %(row)s is separated by %(others)s, but the header by %(separators)s. "
                    "Use one separator throughout."
                )
                return text % (words | {"others": SEPARATOR_NAMES[other]})
        return None

    def _is_title(self, line: Line) -> bool:
        """Whether the line is one lone text, where a row would have more."""
        (place, text), *others = ((place, cell) for place, cell in enumerate(line.cells) if cell)
        if others:
            return False
        if self._header.fields.get(place) != NAME:
            return not _FIGURE.fullmatch(text)
        # Under "name, notes", a lone name is a row with no notes.
        rest = [self.columns[f].cell.field for f in self._header.fields.values() if f != NAME]
        return len(rest) > 1 or any(field.required for field in rest)

    def _as_rows(self, line: Line) -> list[Row]:
        """Return the line's row, or one for each group of columns that has figures in it."""
        header, rows = self._header, []
        padded = line.cells + [""] * len(header.headings)
        for title, places in header.groups.items():
            cells = {field: padded[place] for field, place in places.items()}
            if title:
                if all(not c or means_nothing(c) for field, c in cells.items() if field != NAME):
                    continue
                cells[NAME] = cells[NAME] and f"{title} {cells[NAME]}"
            if any(cells.values()):
                headings = {field: header.label(place) for field, place in places.items()}
                rows.append(Row(line.number, cells, headings))
        return rows

    def _ignore_column(self, place: int) -> None:
        label = self._header.label(place)
        self._ignored_columns[label] = self.unknown_headings[label] = None

    def _drop_totals(self) -> None:
        """Remove the block's last row if it only sums the others, and say so."""
        block = [row.cells for row in self.rows[self._block_start :]]
        if len(block) < 2 or plain(block[-1][NAME]) not in TOTALS:
            return
        *above, last = block
        totals = {field: text for field, text in last.items() if text and field != NAME}
        sums = {
            field: sum(int(c) for row in above if (c := row[field]).isdecimal() and len(c) < 10)
            for field in totals
        }
        if any(sums.values()) and all(str(sums[field]) == text for field, text in totals.items()):
            text = _("Row %(row)s holds totals, and was ignored.")
            self._warnings.append(text % {"row": self.rows.pop().number})
