"""Finding the table in a file: its header, its columns and its rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from characters.text import folded
from combat.spreadsheets.reading import MAX_ROWS, Line, Reading, Refused, readings, too_many_rows
from combat.usage import some_of

NAME = "name"
HEADER_WITHIN = 50
QUOTED_LENGTH = 40
TOTALS = ("total", "totals", "totales", "sum", "suma")


def plain(text: str) -> str:
    """What is compared of a heading or a word, so that "Two_Handed:" is "two-handed"."""
    return " ".join(re.findall(r"[^\W_]+", folded(text))) or folded(text)


def quoted(text: str) -> str:
    short = f"{text[:QUOTED_LENGTH]}…" if len(text) > QUOTED_LENGTH else text
    return _("“%(text)s”") % {"text": short}


@dataclass(frozen=True)
class Layout:
    # By field, as the file writes them.
    headings: dict[str, str]
    # By row number, a cell for each heading.
    rows: dict[int, list[str]]
    warnings: list[str]


def find_table(file: IO[bytes], fields: Mapping[str, str]) -> Layout:
    """`fields` gives the field that each `plain` heading stands for."""
    ways = readings(file)
    header, reading = _best_header(ways, fields)
    lines = list(islice(reading.lines, MAX_ROWS + 1))
    if len(lines) > MAX_ROWS:
        raise too_many_rows()
    places: dict[str, int] = {}
    for place, heading in enumerate(header.cells):
        field = fields.get(plain(heading))
        if field and places.setdefault(field, place) != place:
            both = {"first": quoted(header.cells[places[field]]), "second": quoted(heading)}
            raise Refused(_("%(first)s and %(second)s are the same column. Keep one.") % both)
    width, rows = len(header.cells), {}
    for number, cells in lines:
        if any(cells[width:]):
            raise Refused(
                _("Row %(row)s has more cells than the header. Put quotes around its commas.")
                % {"row": number}
            )
        cells += [""] * (width - len(cells))
        if any(row := [cells[place] for place in places.values()]):
            rows[number] = row
    warnings = _drop_totals(rows, list(places).index(NAME))
    extra = [
        quoted(heading or get_column_letter(place + 1))
        for place, heading in enumerate(header.cells)
        if place not in places.values() and (heading or any(line.cells[place] for line in lines))
    ]
    if extra:
        warnings.append(_("These columns were ignored: %(names)s.") % {"names": some_of(extra)})
    if reading.sheet and len(ways) > 1:
        warnings.append(_("Only the sheet %(name)s was read.") % {"name": quoted(reading.sheet)})
    return Layout({field: header.cells[place] for field, place in places.items()}, rows, warnings)


def _best_header(ways: list[Reading], fields: Mapping[str, str]) -> tuple[Line, Reading]:
    """The first of the rows that name most columns, and the rest of the file after it."""
    best, most = None, 0
    refusal = Refused(
        _("No header was found. A row near the top must name the columns, “name” among them.")
    )
    for way in ways:
        try:
            top = list(islice(way.lines, HEADER_WITHIN))
        except Refused as error:
            # Another separator, or another sheet, may still read well.
            refusal = error
            continue
        for index, line in enumerate(top):
            named = {fields.get(plain(cell[:200])) for cell in line.cells if cell} - {None}
            if NAME in named and len(named) > most:
                rest = chain(top[index + 1 :], way.lines)
                best, most = (line, Reading(rest, way.sheet)), len(named)
    if best is None:
        raise refusal
    return best


def _drop_totals(rows: dict[int, list[str]], name_at: int) -> list[str]:
    """Remove a last row that only sums the others, and say so."""
    *above, last = rows.values() or [[]]
    if not above or plain(last[name_at]) not in TOTALS:
        return []
    sums = [
        sum(int(cell) for cell in column if cell.isdecimal() and len(cell) < 10)
        for column in zip(*above, strict=True)
    ]
    if not any(total and str(total) == cell for total, cell in zip(sums, last, strict=True)):
        return []
    number, _cells = rows.popitem()
    return [_("Row %(row)s holds totals, and was ignored.") % {"row": number}]
