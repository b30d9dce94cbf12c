"""Find a table's header, and the field that each of its columns stands for."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from characters.text import tidy
from combat.tables.spreadsheets.cells import Cell, Rows
from combat.tables.spreadsheets.columns import NAME, Columns
from combat.tables.spreadsheets.files import FileRefused, Line, Source
from combat.tables.spreadsheets.words import quoted

HEADER_WITHIN = 50


class Header:
    """A line read as a header, with the line `below` if that continues it.

    `chosen` has the field that the user gave to each heading that we don't know.
    """

    def __init__(
        self, line: Line, below: Line | None, columns: Columns, chosen: Mapping[str, str]
    ) -> None:
        self.number = self.last_number = line.number
        self.columns = columns
        self.headings = [tidy(cell) for cell in line.cells]
        # By the place of the column in the line.
        self.fields = {
            place: field
            for place, heading in enumerate(self.headings)
            if heading and (field := columns.field_for(heading))
        }
        self.unknown = [place for place in range(len(self.headings)) if place not in self.fields]
        for place in self.unknown:
            if (field := chosen.get(self.label(place), "")) in columns:
                self.fields[place] = field
        first = next(place for place, heading in enumerate(self.headings) if heading)
        named = first in self.fields or NAME in self.fields.values()
        if not named and columns.can_head_names(self.headings[first]):
            self.fields[first] = NAME
            self.unknown.remove(first)
        self.places = {field: place for place, field in self.fields.items()}
        # By a title such as "Laser", the place of each field under it. Most tables have no titles.
        self.groups = {"": self.places}
        if below and list(self.places) == [NAME]:
            self._continue_in(below)

    def label(self, place: int) -> str:
        """Return the column's heading, or its letter if it has none."""
        heading = self.headings[place] if place < len(self.headings) else ""
        return heading or get_column_letter(place + 1)

    def require_distinct(self) -> None:
        for place, field in self.fields.items():
            if (other := self.places.get(field, place)) != place:
                both = {"first": quoted(self.label(place)), "second": quoted(self.label(other))}
                raise FileRefused(
                    _("%(first)s and %(second)s are the same column. Keep one.") % both
                )

    def fits(self, cells: Sequence[str]) -> bool:
        """Whether the cells have figures or choices, and all of them where this header does."""
        found = False
        for place, field in self.fields.items():
            cell = self.columns[field].cell
            if place < len(cells) and cells[place] and type(cell) not in (Cell, Rows):
                try:
                    cell.read(cells[place])
                except ValueError:
                    return False
                found = True
        return found

    def _continue_in(self, line: Line) -> None:
        """Take the line as part of the header if it repeats the same headings under each title.

        The game prints its guns so: "Tipo, Laser, Blaster" over "Vid, Atur, Vid, Atur".
        """
        start = self.places[NAME] + 1
        titles = [title for title in self.headings[start:] if title]
        # The names' heading may be merged down over both lines.
        headings = [cell for cell in line.cells if cell and cell != self.headings[start - 1]]
        fields = [self.columns.field_for(heading) or NAME for heading in headings]
        each = list(dict.fromkeys(fields))
        if len(each) < 2 or NAME in each or each * len(titles) != fields:
            return
        self.headings[start:], self.unknown, self.last_number = headings, [], line.number
        self.fields |= enumerate(fields, start)
        self.groups = {
            title: self.places | {f: place for place, f in enumerate(each, start + i * len(each))}
            for i, title in enumerate(titles)
        }


def first_header(
    sources: Sequence[Source], columns: Columns, chosen: Mapping[str, str]
) -> tuple[Header, Source]:
    """Choose the sheet or separator whose top names most columns, and return its first header.

    That header lacks a name column only if no line near the top has one.
    """
    best: tuple[tuple[int, ...], Header, Source] | None = None
    refusal, is_empty = no_header(), True
    for source in sources:
        try:
            top = list(islice(source.lines, HEADER_WITHIN))
        except FileRefused as error:
            # Another separator, or another sheet, may still read well.
            refusal, is_empty = error, False
            continue
        is_empty &= not top
        pairs = zip(top, [*top[1:], None], strict=False)
        headers = [Header(line, below, columns, chosen) for line, below in pairs]
        if headers := [each for each in headers if each.fields or _is_all_words(each)]:
            fullest = max(headers, key=_rank)
            first = next((each for each in headers if names_columns(each)), fullest)
            has_names, *counts = _rank(fullest)
            # With no heading to go by, the true separator is the one that splits most lines.
            split = 0 if has_names or source.sheet else sum(len(line.cells) > 1 for line in top)
            rank = has_names, split, *counts
            if best is None or rank > best[0]:
                best = rank, first, source._replace(lines=chain(top, source.lines))
    if best is None:
        raise FileRefused(_("The file is empty.")) if is_empty else refusal
    return best[1:]


def no_header() -> FileRefused:
    return FileRefused(
        _("No header was found. A row near the top must name the columns, “name” among them.")
    )


def names_columns(header: Header) -> bool:
    """Whether the line names the name column and another, which a title or a row seldom does."""
    return NAME in header.places and len(header.fields) > 1


def _rank(header: Header) -> tuple[bool, int, int]:
    return NAME in header.places, len(header.fields), sum(map(bool, header.headings))


def _is_all_words(header: Header) -> bool:
    headings = [heading for heading in header.headings if heading]
    return len(headings) > 1 and all(any(map(str.isalpha, heading)) for heading in headings)
