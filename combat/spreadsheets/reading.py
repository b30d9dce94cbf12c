"""From a file, however it was saved, to numbered rows of text."""

import codecs
import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from typing import IO, Any, NamedTuple
from unicodedata import normalize
from zipfile import ZipFile

import openpyxl
from django.utils.translation import gettext as _

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED = 32 * MEGABYTE
MAX_ROWS = 5_000
MAX_COLUMNS = 250
# Counting the empty ones, which a workbook can claim by the billion.
MAX_LINES = 100_000

# A spreadsheet would run these as formulas. In a CSV file, an apostrophe goes before them.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_INVISIBLE = "\ufeff\u200b"
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")


class Refused(Exception):
    """Nothing was imported. `problems` say why, for people."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems


class Line(NamedTuple):
    """A row that isn't empty, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]


class Reading(NamedTuple):
    """One way to read a file: a workbook's `sheet`, or a text split by one separator."""

    lines: Iterator[Line]
    sheet: str = ""


def readings(file: IO[bytes]) -> list[Reading]:
    """The format is told by the content, since files get renamed."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Refused(_("The file is larger than %(size)s MB.") % {"size": MAX_BYTES // MEGABYTE})
    if content.startswith(b"PK\x03\x04"):
        return _sheets(content)
    text = _decoded(content)
    return [Reading(_lines(_split(text, separator))) for separator in ",;\t|"]


def too_many_rows() -> Refused:
    return Refused(_("The file has more than %(limit)s rows. Split it.") % {"limit": MAX_ROWS})


def _unreadable() -> Refused:
    return Refused(_("This isn't a CSV or XLSX file, or it is damaged. Save it again as either."))


def _lines(rows: Iterable[Iterable[str]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        if number > MAX_LINES:
            raise too_many_rows()
        cells = [normalize("NFC", cell).strip().strip(_INVISIBLE) for cell in row]
        if any(cells):
            yield Line(number, cells)


def _decoded(content: bytes) -> str:
    encodings = [name for bom, name in _BOMS.items() if content.startswith(bom)]
    start = content[:200]
    if not encodings and start.count(0) > len(start) / 4:
        encodings = ["utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"]
    for encoding in encodings or ["utf-8-sig", "cp1252"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # DOS ends a file with this.
            return text.removesuffix("\x1a")
    raise _unreadable()


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # Excel can end a file with a million empty rows.
    source = StringIO(text.rstrip(f"{separator}\r\n"), newline="")
    try:
        for row in csv.reader(source, delimiter=separator, skipinitialspace=True):
            yield [_unguarded(cell) for cell in row[:MAX_COLUMNS]]
    except csv.Error as error:
        raise _unreadable() from error


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _sheets(content: bytes) -> list[Reading]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                limit = {"size": MAX_UNPACKED // MEGABYTE}
                raise Refused(_("Unpacked, the file is larger than %(size)s MB.") % limit)
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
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
    return [
        Reading(_lines(_cells(sheet, written)), sheet.title)
        for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True)
    ]


def _cells(values: Any, formulas: Any) -> Iterator[list[str]]:
    """A formula gives its result, or its own text if it was never calculated."""
    # Some programs write the wrong size, which would cut the sheet short.
    values.reset_dimensions()
    formulas.reset_dimensions()
    both = (sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True) for sheet in (values, formulas))
    rows = zip(*both, strict=True)
    try:
        for results, written in rows:
            empty = written.count(None) == len(written)
            yield [] if empty else list(map(_text, results, written))
    except Exception as error:
        raise _unreadable() from error


def _text(result: Any, written: Any) -> str:
    match written if result is None else result:
        case None:
            return ""
        case float() as number if number.is_integer():
            return str(int(number))
        case other:
            return _ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), str(other))
