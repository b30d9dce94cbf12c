"""Saves an archive's rows in short transactions, since SQLite lets in one writer at a time."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from characters.models import Campaign, Character, JournalPage
from characters.models.names import WordsField, with_derived
from characters.web.transactions import short_transaction
from combat.models import Encounter, GroupCheck, Item, LedgerEntry
from megazoria.archives.refusals import expect

BATCH = 100
# In characters: few enough that their parsing is still remembered when they are saved.
BATCH_TEXT = 500_000
# Other rows refer to these, so they are saved first.
PARENTS = Item, Character, JournalPage, GroupCheck, Encounter, LedgerEntry
NOTES = "notes", "private_notes", "gm_notes", "bindings"


class Rows:
    """The rows of a campaign that is being imported."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.characters: dict[UUID, Character] = {}
        self._waiting: list[Any] = []
        self._text = 0

    def make(self, record: Any, model: Any = None, **given: Any) -> Any:
        """Return a record's unsaved row, with what is `given` in place of the record's own."""
        model = model or record.model
        values = {name: getattr(record, name) for name in record.columns}
        for name in filter(values.get, record.characters):
            expect(values[name] in self.characters, name)
            values[name] = self.characters[values[name]]
        if hasattr(model, "campaign"):
            values["campaign"] = self.campaign
        return model(**values | given)

    def add(self, *rows: Any) -> None:
        for row in rows:
            self._waiting.append(row)
            for field in row._meta.fields:
                if isinstance(field, WordsField):
                    # Parsed now, rather than in the transaction.
                    self._text += len(getattr(row, field.source))
                    field.pre_save(row, add=True)
            if len(self._waiting) >= BATCH or self._text > BATCH_TEXT:
                self.save()

    def save(self) -> None:
        """Save the rows that are waiting."""
        batch, self._waiting, self._text = self._waiting, [], 0
        by_model = defaultdict[Any, list[Any]](list, {model: [] for model in PARENTS})
        for row in batch:
            by_model[Item if isinstance(row, Item) else type(row)].append(row)
        with short_transaction():
            # Django can't bulk-create a model that has a parent table.
            for item in by_model.pop(Item):
                item.save()
            for model, alike in by_model.items():
                model.objects.bulk_create(alike)
        # Characters and encounters are remembered, and their notes can be large.
        for row in batch:
            for name in with_derived(type(row), NOTES):
                vars(row).pop(name, None)
