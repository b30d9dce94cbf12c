"""Read a CSV or XLSX file into numbered lines of cells."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from math import inf
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

import charset_normalizer
import openpyxl
from django.utils.translation import gettext as _
from openpyxl.cell.read_only import EMPTY_CELL

from characters.text import tidy

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED = 32 * MEGABYTE
MAX_COLUMNS = 250
# Counting empty cells and rows, of which a small workbook can claim billions.
MAX_WORKBOOK_CELLS = 5_000_000

SEPARATORS = ",;\t|"
# The lowest number wins where several fit. The library tells the last two apart.
ENCODINGS = {"utf_8": 1, "utf_32": 2, "utf_16": 3, "cp1252": 4, "utf_16_le": 5, "utf_16_be": 5}
# A spreadsheet would run these as formulas, so a CSV export puts an apostrophe before them.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
# XML can't hold these characters, so a workbook writes them as "_x0007_".
NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4})")
_XML_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Refused(Exception):
    """Nothing was imported. `problems` tell the user why."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems


class FailedFormula(str):
    """A workbook's cell that has no result: its formula gave an error, or was never calculated."""


class Line(NamedTuple):
    """One row of a file, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]
    # If a cell in quotes runs over several lines of text: the cells of each, ignoring the quotes.
    joined: Sequence[list[str]] = ()
    has_open_quote: bool = False


class Source(NamedTuple):
    """The non-empty lines of one `sheet` of a workbook, or of a text split at `separator`."""

    lines: Iterator[Line]
    sheet: str = ""
    separator: str = ""


def sources(file: IO[bytes]) -> list[Source]:
    """Return each way to read the file. Its content tells the format, since files get renamed."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Refused(_("The file is larger than %(size)s MB.") % {"size": MAX_BYTES // MEGABYTE})
    if content.startswith(b"PK\x03\x04"):
        return _Workbook(content).sheets()
    if content.startswith(_OLD_EXCEL):
        raise _unreadable()
    text = _decode(content)
    return [Source(_not_empty(_split(text, each)), separator=each) for each in SEPARATORS]


def _unreadable() -> Refused:
    return Refused(_("This isn't a CSV or XLSX file, or it is damaged. Save it again as either."))


def _not_empty(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if any(line.cells[MAX_COLUMNS:]):
            text = _("Row %(row)s has more than %(limit)s columns.")
            raise Refused(text % {"row": line.number, "limit": MAX_COLUMNS})
        if any(map(tidy, line.cells)):
            yield line._replace(cells=line.cells[:MAX_COLUMNS])


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _decode(content: bytes) -> str:
    # Taken in our order, because the library's own ranking reads "50€" in UTF-8 as "50â‚¬".
    matches = charset_normalizer.from_bytes(content, cp_isolation=[*ENCODINGS], threshold=inf)
    for match in sorted(matches, key=lambda match: ENCODINGS[match.encoding]):
        if "\0" not in str(match):
            # DOS ends a file with this character.
            return str(match).removesuffix("\x1a")
    raise _unreadable()


def _split(text: str, separator: str) -> Iterator[Line]:
    """Split a text into lines and cells.

    The csv module isn't used, because it drops the quotes of `"Old Heron" jacket` and doesn't
    tell where a cell in quotes began or ended.
    """
    escaped = re.escape(separator)
    cell = re.compile(rf' *"((?:[^"]++|"")*+)" *(?=[{escaped}\r\n]|\Z)|([^{escaped}\r\n]*)')
    last_ending = "\r\n" if text.endswith("\r\n") else ""
    # Excel can end a file with a million empty rows.
    text = text.rstrip(f"{separator}\r\n")
    start = number = 0
    while start < len(text):
        number += 1
        end = _LINE_END.search(text, start)
        assert end
        whole = text[start : end.start()]
        if '"' not in whole:
            if whole.strip(separator):
                yield Line(number, [_unguarded(each.strip()) for each in whole.split(separator)])
            start = end.end()
            continue
        cells, has_open_quote, position = [], False, start
        while found := cell.match(text, position):
            enclosed, bare = found.groups()
            value = (bare if enclosed is None else enclosed.replace('""', '"')).strip()
            cells.append(_unguarded(value))
            has_open_quote |= enclosed is None and value[:1] == '"' and value.count('"') % 2 == 1
            if end := _LINE_END.match(text, found.end()):
                break
            position = found.end() + 1
        assert end
        joined = _joined_lines(text[start : end.start()], end[0] or last_ending)
        parts = [[each.strip() for each in line.split(separator)] for line in joined]
        yield Line(number, cells, parts, has_open_quote)
        start = end.end()


def _joined_lines(row: str, ending: str) -> list[str]:
    """Return the row's lines of text if it has several, and stray quotes may have joined them."""
    # A spreadsheet ends a row with CR LF, and breaks a line inside a cell with LF alone.
    if ending == "\r\n" and ending not in row:
        return []
    lines = _LINE_END.split(row)[:-1]
    return lines if len(lines) > 1 else []


class _Workbook:
    def __init__(self, content: bytes) -> None:
        self.cells_read = 0
        try:
            with ZipFile(BytesIO(content)) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                    limit = {"size": MAX_UNPACKED // MEGABYTE}
                    raise Refused(_("Unpacked, the file is larger than %(size)s MB.") % limit)
            with warnings.catch_warnings(action="ignore"):
                self.results, self.formulas = (
                    openpyxl.load_workbook(
                        BytesIO(content), read_only=True, data_only=data_only, keep_links=False
                    )
                    for data_only in (True, False)
                )
        except Refused:
            raise
        except Exception as error:
            # A damaged workbook can raise nearly anything, from zlib, XML or openpyxl.
            raise _unreadable() from error

    def sheets(self) -> list[Source]:
        return [
            Source(_not_empty(self._lines(results, formulas)), sheet=results.title)
            for results, formulas in zip(
                self.results.worksheets, self.formulas.worksheets, strict=True
            )
        ]

    def _lines(self, results: Any, formulas: Any) -> Iterator[Line]:
        # Some programs write the wrong size, which would cut the sheet short.
        results.reset_dimensions()
        formulas.reset_dimensions()
        rows = zip(results.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
        try:
            for number, (cells, written) in enumerate(rows, 1):
                self.cells_read += len(cells) or 1
                if self.cells_read > MAX_WORKBOOK_CELLS:
                    break
                if cells:
                    yield Line(number, list(map(_text, cells, written)))
        except Exception as error:
            raise _unreadable() from error
        if self.cells_read > MAX_WORKBOOK_CELLS:
            raise Refused(_("The workbook has too many cells. Copy the table to a new one."))


def _text(cell: Any, written: Any) -> str:
    """Return the text of a workbook's cell. `written` is its formula, if it has one."""
    if cell is EMPTY_CELL or written is None:
        return ""
    match cell.value:
        case None if cell.data_type == "str":
            # The formula was calculated, and gave an empty text.
            return ""
        case None:
            return FailedFormula(getattr(written, "text", written))
        case error if cell.data_type == "e":
            return FailedFormula(error)
        case float() as number if number.is_integer():
            return str(int(number))
    text = _XML_ESCAPE.sub(lambda found: chr(int(found[1], 16)), str(cell.value)).strip()
    # Our XLSX export marks text in its style. Otherwise an apostrophe came from our CSV export.
    return text if text.startswith("'") and cell.style_array.quotePrefix else _unguarded(text)
