"""Check every row of a file, and then save them all or none."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models.formats import digest_of
from characters.text import folded
from combat.inventory.queries.usage import some_of
from combat.tables.spreadsheets.columns import NAME
from combat.tables.spreadsheets.files import FailedFormula, FileRefused
from combat.tables.spreadsheets.layout import Layout, Row
from combat.tables.spreadsheets.tables import RowChange, Table
from combat.tables.spreadsheets.words import in_ranges, quoted

MAX_PROBLEMS = 30


class Import:
    """One file on its way into a table.

    `check` writes nothing, so a long file keeps nobody waiting, and `save` writes it all.
    `chosen` has the field that the user gave to each heading that we don't know.
    """

    def __init__(self, table: Table, chosen: Mapping[str, str] | None = None) -> None:
        self.table, self.revision = table, table.campaign.revision
        self.layout = Layout(table.columns, chosen or {})
        self.rows: list[RowChange] = []
        self._first_rows: dict[Any, int] = {}

    def check(self, file: IO[bytes]) -> None:
        """Work out what each row would do, or raise Refused with what is wrong."""
        self.layout.read(file)
        problems = list(self.layout.errors.items())
        for row in self.layout.rows:
            if len(problems) > MAX_PROBLEMS:
                break
            try:
                self.rows.append(self._check_row(row))
            except ValidationError as error:
                problems += ((row.number, text) for text in self._in_words(row, error))
        if problems:
            texts = [text for _number, text in sorted(problems, key=lambda each: each[0])]
            if len(texts) > MAX_PROBLEMS:
                texts[MAX_PROBLEMS:] = [_("The rest of the file wasn't checked.")]
            raise FileRefused(*texts)
        if not self.rows:
            raise FileRefused(_("The file has a header, but no rows under it."), *self.warnings)
        try:
            self.table.require_room(sum(change.is_new for change in self.rows))
        except ValidationError as error:
            raise FileRefused(*error.messages) from error

    def save(self) -> None:
        campaign = self.table.campaign
        with campaign.changing():
            if campaign.revision != self.revision:
                raise FileRefused(
                    _("The campaign changed while the file was being read. Try again.")
                )
            if changes := self.changes:
                try:
                    self.table.save(changes)
                except ValidationError as error:
                    raise FileRefused(*error.messages) from error

    @property
    def changes(self) -> list[RowChange]:
        """The rows that add or change something."""
        return [change for change in self.rows if change.is_new or change.differences]

    @property
    def digest(self) -> str:
        """Return a digest of what the import would change."""
        return digest_of([[c.record.name, c.is_new, c.differences] for c in self.changes])

    @property
    def summary(self) -> str:
        new, changes = sum(change.is_new for change in self.rows), len(self.changes)
        counts = {"new": new, "changed": changes - new, "same": len(self.rows) - changes}
        return _("New: %(new)s. Changed: %(changed)s. Unchanged: %(same)s.") % counts

    @property
    def warnings(self) -> list[str]:
        warnings = self.layout.warnings()
        left_empty = defaultdict(list)
        for change in self.rows:
            for name in change.left_empty:
                left_empty[change.row.headings[name]].append(change.row.number)
        for heading, numbers in left_empty.items():
            text = _("Column %(column)s is empty in these rows, which keep their value: %(rows)s.")
            warnings.append(text % {"column": quoted(heading), "rows": in_ranges(numbers)})
        absent = [
            quoted(column.heading)
            for name, column in self.table.columns.items()
            if any(change.is_new and name not in change.values for change in self.rows)
        ]
        if absent:
            text = _("The file lacks these columns, so new rows get the usual values: %(names)s.")
            warnings.append(text % {"names": some_of(absent)})
        return warnings

    def _check_row(self, row: Row) -> RowChange:
        values, errors = {}, {}
        for name, text in row.cells.items():
            try:
                values[name] = self._read_cell(name, text)
            except ValueError as error:
                errors[name] = str(error)
        if errors:
            raise ValidationError(errors)
        change = RowChange(row, values)
        self.table.check(change)
        # Characters of different kinds can share a name.
        identity = getattr(change.record, "kind", None), folded(change.record.name)
        if identity in self._first_rows:
            first = {"row": self._first_rows[identity]}
            raise ValidationError({NAME: _("Row %(row)s has the same name.") % first})
        self._first_rows[identity] = row.number
        return change

    def _read_cell(self, name: str, text: str) -> Any:
        if isinstance(text, FailedFormula):
            problem = _("The formula has no result: %(value)s. Calculate it, or type the value.")
            raise ValueError(problem % {"value": quoted(text)})
        if name == NAME and not text:
            raise ValueError(_("The name is missing."))
        return self.table.columns[name].cell.read(text)

    def _in_words(self, row: Row, error: ValidationError) -> Iterator[str]:
        columns = self.table.columns
        for name, messages in ValidationError(error.update_error_dict({})).message_dict.items():
            place = {"row": row.number, "problem": " ".join(messages)}
            if name in columns:
                place["column"] = quoted(row.headings.get(name, columns[name].heading))
                yield _("Row %(row)s, column %(column)s: %(problem)s") % place
            else:
                yield _("Row %(row)s: %(problem)s") % place
