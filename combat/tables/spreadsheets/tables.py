"""The base class for what can be imported and exported: a kind of equipment, or the roster."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.text import folded, tidy
from combat.campaign.game import game_of
from combat.tables.spreadsheets.columns import NAME, Columns, Fields
from combat.tables.spreadsheets.layout import Row
from combat.tables.spreadsheets.writing import Rows
from combat.web.rows import RowsField


@dataclass
class RowChange:
    """What one row does to its item or character. Until it is saved, `record` is only in memory."""

    row: Row
    # By field, what the row's cells say.
    values: dict[str, Any]
    record: Any = None
    is_new: bool = False
    # A heading, the old cell and the new one.
    differences: list[tuple[str, Any, Any]] = field(default_factory=list)
    # The fields that need a value and whose cell is empty, so that they keep the one they had.
    left_empty: list[str] = field(default_factory=list)
    # Rows of other models to save with the record.
    related: list[Any] = field(default_factory=list)

    @property
    def folded_names(self) -> list[str]:
        """What to match the row by: its name as it is, since a stored one may be untidy.

        Then its name as the form would save it.
        """
        return [folded(self.values[NAME]), folded(tidy(self.values[NAME]))]


class Table:
    """One table of a campaign. A subclass sets `title` and `columns`, and fills in four methods."""

    title: str
    columns: Columns

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.campaign, self.game = viewer, viewer.campaign, game_of(viewer.campaign)

    def stored_values(self) -> Iterable[Mapping[str, Any]]:
        """Return the values of each record that isn't archived, by field."""
        raise NotImplementedError

    def check(self, change: RowChange) -> None:
        """Find or make the change's record and put the row's values on it, saving nothing.

        Raise ValidationError if the record's form refuses them.
        """
        raise NotImplementedError

    def require_room(self, count: int) -> None:
        """Raise ValidationError if the campaign can't hold that many more records."""
        raise NotImplementedError

    def save(self, changes: Sequence[RowChange]) -> None:
        """Write checked changes to the database."""
        raise NotImplementedError

    def export(self) -> Rows:
        rows: Rows = [[column.heading for column in self.columns.values()]]
        for values in self.stored_values():
            rows.append([each.cell.show(values.get(name)) for name, each in self.columns.items()])
        return rows

    def form_data(
        self, change: RowChange, fields: Fields, stored: Mapping[str, Any]
    ) -> dict[str, Any]:
        """Return what a browser would post: the row's values over the stored ones."""
        data = dict(stored)
        for name, value in change.values.items():
            if name not in fields or (name == NAME and not change.is_new):
                continue
            if fields[name].required and not change.row.cells[name]:
                change.left_empty.append(name)
            else:
                data[name] = value
        for name, each in fields.items():
            if isinstance(each, RowsField):
                # One too many is kept, for the field to refuse.
                for index, row in enumerate(data.pop(name)[: each.max_rows + 1]):
                    data |= {f"{name}-{index}-{key}": cell for key, cell in row.items()}
        return data

    def require_valid(self, form: forms.BaseForm) -> None:
        errors = form.errors.as_data()
        for name, found in errors.items():
            if found[0].code == "invalid_choice":
                errors[name] = [ValidationError(_("That is archived, or doesn't belong here."))]
        if errors:
            raise ValidationError(dict(errors))

    def note_differences(
        self, change: RowChange, old: Mapping[str, Any], new: Mapping[str, Any]
    ) -> None:
        """List what differs for the preview, and bring back a record that was archived."""
        for name, column in self.columns.items():
            is_given = change.is_new and name in change.values
            if name == NAME or (old.get(name) == new.get(name) and not is_given):
                continue
            was, now = column.cell.show(old.get(name)), column.cell.show(new.get(name))
            if normalize("NFC", str(was)) != normalize("NFC", str(now)) or (is_given and now != ""):
                change.differences.append((column.heading, was, now))
        if change.record.archived:
            change.record.archived = False
            change.differences.append((_("archived"), _("yes"), _("no")))
