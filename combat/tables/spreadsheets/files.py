"""Read a CSV or XLSX file into numbered lines of cells."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import range_boundaries

from characters.models.picture import MEGABYTE
from characters.text import decoded, tidy

MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED = 32 * MEGABYTE
MAX_COLUMNS = 250
# Counting empty cells and rows, of which a small workbook can claim billions.
MAX_WORKBOOK_CELLS = 5_000_000

SEPARATORS = ",;\t|"
# A spreadsheet would run these as formulas, so a CSV export puts an apostrophe before them.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
# XML can't hold these characters, so a workbook writes them as "_x0007_".
NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4})")
_XML_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)""")
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class FileRefused(Exception):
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
        raise FileRefused(
            _("The file is larger than %(size)s MB.") % {"size": MAX_BYTES // MEGABYTE}
        )
    if content.startswith(b"PK\x03\x04"):
        return _Workbook(content).sheets()
    if content.startswith(_OLD_EXCEL):
        raise _unreadable()
    # DOS ends a file with this character.
    text = _decode(content.removesuffix(b"\x1a"))
    return [Source(_not_empty(_split(text, each)), separator=each) for each in SEPARATORS]


def _unreadable() -> FileRefused:
    return FileRefused(
        _("This isn't a CSV or XLSX file, or it is damaged. Save it again as either.")
    )


def _not_empty(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if any(line.cells[MAX_COLUMNS:]):
            text = _("Row %(row)s has more than %(limit)s columns.")
            raise FileRefused(text % {"row": line.number, "limit": MAX_COLUMNS})
        if any(map(tidy, line.cells)):
            yield line._replace(cells=line.cells[:MAX_COLUMNS])


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _decode(content: bytes) -> str:
    if (text := decoded(content)) is None:
        raise _unreadable()
    return text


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
                    raise FileRefused(_("Unpacked, the file is larger than %(size)s MB.") % limit)
            with warnings.catch_warnings(action="ignore"):
                self.results, self.formulas = (
                    openpyxl.load_workbook(
                        BytesIO(content), read_only=True, data_only=data_only, keep_links=False
                    )
                    for data_only in (True, False)
                )
        except FileRefused:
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
            merged = _MergedCells(results)
            for number, (cells, written) in enumerate(rows, 1):
                self.cells_read += len(cells) or 1
                if self.cells_read > MAX_WORKBOOK_CELLS:
                    break
                if any(texts := list(map(_text, cells, written))):
                    yield Line(number, merged.fill(number, texts, cells))
        except Exception as error:
            raise _unreadable() from error
        if self.cells_read > MAX_WORKBOOK_CELLS:
            raise FileRefused(_("The workbook has too many cells. Copy the table to a new one."))


class _MergedCells:
    """Gives a merged cell's value to each row that it covers, since only the first one holds it.

    A number also goes to each column. A text that is merged across columns is a title.
    """

    def __init__(self, sheet: Any) -> None:
        # By the first row and place of each merged cell, its last ones.
        self._ends: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        # By place, the last row that it is merged down to, and its text.
        self._open: dict[int, tuple[int, str]] = {}
        # openpyxl lists merged cells only if it loads the whole sheet into memory.
        with sheet._get_source() as source:
            for found in _MERGED.finditer(source.read()):
                left, top, right, bottom = range_boundaries(found[1].decode())
                self._ends[top][left - 1] = bottom, min(right, MAX_COLUMNS) - 1

    def fill(self, number: int, texts: list[str], cells: Sequence[Any]) -> list[str]:
        """Return a row's texts, with those that it shares. Rows must come in order."""
        for place, (bottom, right) in self._ends.pop(number, {}).items():
            if place < min(len(texts), MAX_COLUMNS) and texts[place]:
                last = right if cells[place].data_type == "n" else place
                self._open |= dict.fromkeys(range(place, last + 1), (bottom, texts[place]))
        self._open = {place: each for place, each in self._open.items() if each[0] >= number}
        for place, (_bottom, text) in self._open.items():
            texts += [""] * (place + 1 - len(texts))
            texts[place] = texts[place] or text
        return texts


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
