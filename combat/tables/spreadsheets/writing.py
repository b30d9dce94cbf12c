"""Write rows as a CSV or XLSX file, in which a spreadsheet runs no cell as a formula."""

import csv
from collections.abc import Callable
from io import BytesIO, StringIO
from typing import Any, NamedTuple

from django.utils.formats import get_format
from openpyxl import Workbook
from openpyxl.styles import Font

from combat.tables.spreadsheets.files import FORMULA, NOT_XML

MAX_WIDTH = 50

# The header comes first.
Rows = list[list[str | int]]


class Format(NamedTuple):
    content_type: str
    write: Callable[[Rows], bytes]


def _csv(rows: Rows) -> bytes:
    """Write CSV as Excel expects: a byte-order mark, and semicolons where decimals take a comma."""
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    for row in rows:
        writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")


def _xlsx(rows: Rows) -> bytes:
    book = Workbook()
    sheet = book.active
    sheet.freeze_panes = "B2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(number, column, value)
            elif value:
                text = NOT_XML.sub(lambda c: f"_x{ord(c[0]):04X}_", value)
                cell = sheet.cell(number, column, text)
                cell.data_type = "s"
                if _is_formula(value):
                    cell.quotePrefix = True
    for heading, *cells in sheet.columns:
        heading.font = Font(bold=True)
        longest = max(len(str(cell.value or "")) for cell in (heading, *cells))
        sheet.column_dimensions[heading.column_letter].width = min(longest, MAX_WIDTH) + 3
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def _is_formula(cell: Any) -> bool:
    return isinstance(cell, str) and bool(FORMULA.match(cell))


FORMATS = {
    "csv": Format("text/csv; charset=utf-8", _csv),
    "xlsx": Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _xlsx),
}
