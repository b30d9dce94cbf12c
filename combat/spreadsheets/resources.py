"""Importing and exporting one table of a campaign, through the form that edits it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Any
from unicodedata import normalize

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from import_export.instance_loaders import BaseInstanceLoader
from import_export.resources import Resource
from tablib import Dataset

from characters.access import Viewer
from combat import sheets
from combat.forms.rows import RowsField
from combat.game import game_of
from combat.spreadsheets.columns import Columns, Fields
from combat.spreadsheets.layout import NAME, find_table, quoted
from combat.spreadsheets.reading import Refused
from combat.storage import digest_of
from combat.usage import some_of

MAX_PROBLEMS = 30


@dataclass
class Draft:
    """What one row will do. Its `record` is changed in memory only, until the plan is saved."""

    number: int = 0
    given: dict[str, Any] = field(default_factory=dict)
    record: Any = None
    is_new: bool = False
    # A heading, the old cell and the new one.
    changes: list[tuple[str, Any, Any]] = field(default_factory=list)
    pk = None


@dataclass(frozen=True)
class Plan:
    drafts: list[Draft]
    warnings: list[str]

    @property
    def effective(self) -> list[Draft]:
        return [draft for draft in self.drafts if draft.is_new or draft.changes]

    @property
    def digest(self) -> str:
        return digest_of([[d.record.name, d.is_new, d.changes] for d in self.effective])

    @property
    def summary(self) -> str:
        new, effective = sum(draft.is_new for draft in self.drafts), len(self.effective)
        counts = {"new": new, "changed": effective - new, "same": len(self.drafts) - effective}
        return _("New: %(new)s. Changed: %(changed)s. Unchanged: %(same)s.") % counts


class TableResource(Resource):  # type: ignore[misc]
    """Importing takes two steps, so that a long file keeps nobody waiting while it is checked:
    `plan` writes nothing, and `commit` writes it all."""

    title: str

    class Meta:
        import_id_fields = [NAME]
        instance_loader_class = BaseInstanceLoader
        skip_diff = True
        use_transactions = False

    def __init__(self, viewer: Viewer, other_headings: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.viewer, self.campaign, self.game = viewer, viewer.campaign, game_of(viewer.campaign)
        self.revision = self.campaign.revision
        self.columns = Columns(self.game, self.form_fields, other_headings)
        self.fields = self.columns.fields

    def form_fields(self) -> Fields:
        raise NotImplementedError

    def get_queryset(self) -> Iterable[Mapping[str, Any]]:
        """The values of each record to export."""
        raise NotImplementedError

    def examine(self, draft: Draft) -> None:
        """Find the draft's record, `claim` it and `fill_in` its form, or raise ValidationError."""
        raise NotImplementedError

    def write(self, drafts: Sequence[Draft]) -> None:
        raise NotImplementedError

    def plan(self, file: IO[bytes]) -> Plan:
        layout = find_table(file, self.columns.by_heading)
        if not layout.rows:
            raise Refused(_("The file has a header, but no rows under it."))
        self._numbers, self._headings = list(layout.rows), layout.headings
        self._drafts: list[Draft] = []
        self._claimed: dict[Any, int] = {}
        self._left_empty: dict[str, list[int]] = defaultdict(list)
        self._problems: list[str] = []
        headers = [self.fields[name].column_name for name in layout.headings]
        self.import_data(Dataset(*layout.rows.values(), headers=headers), raise_errors=True)
        if self._problems:
            raise Refused(*self._problems)
        return Plan(self._drafts, layout.warnings + self._warnings())

    def commit(self, plan: Plan) -> None:
        with sheets.changing(self.campaign):
            if self.campaign.revision != self.revision:
                raise Refused(_("The campaign changed while the file was being read. Try again."))
            if plan.effective:
                self.write(plan.effective)
                self.campaign.touch()

    def claim(self, draft: Draft, identity: Any) -> None:
        first = self._claimed.setdefault(identity, draft.number)
        if first != draft.number:
            raise ValidationError({NAME: _("Row %(row)s has the same name.") % {"row": first}})

    def fill_in(self, draft: Draft, fields: Fields, stored: Mapping[str, Any]) -> dict[str, Any]:
        """What a browser would post: the row's values over the stored ones."""
        data = dict(stored)
        for name, value in draft.given.items():
            if name not in fields:
                continue
            if fields[name].required and value in (None, ""):
                self._left_empty[name].append(draft.number)
            elif name != NAME:
                data[name] = value
            elif draft.is_new:
                data[name] = " ".join(value.split())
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

    def note_changes(self, draft: Draft, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
        for name, column in self.fields.items():
            was, now = (column.widget.render(values.get(name)) for values in (old, new))
            differs = normalize("NFC", str(was)) != normalize("NFC", str(now))
            is_given = draft.is_new and name in draft.given and now != ""
            if name != NAME and (differs or is_given):
                draft.changes.append((column.column_name, was, now))
        if draft.record.archived:
            draft.record.archived = False
            draft.changes.append((_("archived"), _("yes"), _("no")))

    # What django-import-export calls.

    def get_import_order(self) -> list[str]:
        return list(self._headings)

    def get_export_order(self) -> list[str]:
        return list(self.fields)

    def get_or_init_instance(self, instance_loader: Any, row: Any) -> tuple[Draft, bool]:
        return Draft(), True

    def import_row(self, row: Any, instance_loader: Any, **options: Any) -> Any:
        if len(self._problems) >= MAX_PROBLEMS:
            raise Refused(*self._problems, _("The rest of the file wasn't checked."))
        return super().import_row(row, instance_loader, **options)

    def import_field(self, field: Any, instance: Draft, row: Any, **options: Any) -> None:
        instance.given[field.attribute] = field.clean(row)

    def validate_instance(self, instance: Draft, unreadable: Mapping[str, Any]) -> None:
        self._unreadable = unreadable

    def save_instance(self, instance: Draft, new: bool, row: Any, **options: Any) -> None:
        instance.number = self._numbers[options["row_number"] - 1]
        try:
            if self._unreadable:
                raise ValidationError(dict(self._unreadable))
            if not instance.given[NAME]:
                raise ValidationError({NAME: _("The name is missing.")})
            if len(row) > 2 and sum(map(bool, row.values())) == 1:
                raise ValidationError(_("It has only a name. Fill it in, or delete the row."))
            self.examine(instance)
        except ValidationError as error:
            self._report(instance.number, error)
        self._drafts.append(instance)

    def save_m2m(self, instance: Draft, row: Any, **options: Any) -> None:
        """Drafts have no relations."""

    def _report(self, number: int, error: ValidationError) -> None:
        for name, messages in ValidationError(error.update_error_dict({})).message_dict.items():
            place = {"row": number, "problem": " ".join(messages)}
            if name in self.fields:
                place["column"] = quoted(self._headings.get(name, self.fields[name].column_name))
                self._problems.append(_("Row %(row)s, column %(column)s: %(problem)s") % place)
            else:
                self._problems.append(_("Row %(row)s: %(problem)s") % place)

    def _warnings(self) -> list[str]:
        warnings = [
            _("Column %(column)s is empty in these rows, which keep their value: %(rows)s.")
            % {"column": quoted(self._headings[name]), "rows": some_of(numbers)}
            for name, numbers in self._left_empty.items()
        ]
        absent = [quoted(f.column_name) for n, f in self.fields.items() if n not in self._headings]
        if absent and any(draft.is_new for draft in self._drafts):
            text = _("The file lacks these columns, so new rows get the usual values: %(names)s.")
            warnings.append(text % {"names": some_of(absent)})
        return warnings
