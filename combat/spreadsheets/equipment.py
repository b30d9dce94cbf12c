from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from django.db.models import Model

from characters.access import Viewer
from characters.text import folded
from combat.game import game_of
from combat.models import Item
from combat.spreadsheets.columns import Fields, names_of
from combat.spreadsheets.layout import NAME
from combat.spreadsheets.resources import Draft, TableResource


class EquipmentResource(TableResource):
    def __init__(self, viewer: Viewer, table: str) -> None:
        game = game_of(viewer.campaign)
        self.model: type[Item] = game.system.items[table].model
        self.title = str(self.model._meta.verbose_name_plural)
        self.form = game.system.item_forms[table].within(viewer.campaign, game)
        super().__init__(viewer, self.form.other_headings)
        self.items = [item for item in game.items.values() if isinstance(item, self.model)]
        self.by_name = {folded(name): item for item in self.items for name in names_of(item, game)}
        self.by_name |= {item.folded_name: item for item in self.items}
        self.blank_fields = self.form_fields()

    def form_fields(self) -> Fields:
        return self.form().fields

    def get_queryset(self) -> Iterator[dict[str, Any]]:
        return (self._values(item) for item in self.items if not item.archived)

    def examine(self, draft: Draft) -> None:
        name = folded(draft.given[NAME])
        found = self.by_name.get(name)
        self.claim(draft, found or name)
        # The game's own items are shared between requests.
        draft.record, draft.is_new = copy(found) or self.model(), found is None
        stored = self._values(draft.record)
        data = self.fill_in(draft, self.blank_fields, stored)
        for key, field in self.blank_fields.items():
            if isinstance(data[key], list) and hasattr(field, "valid_value"):
                data[key] = [value for value in data[key] if field.valid_value(value)]
        self.require_valid(self.form(data, instance=draft.record))
        self.note_changes(draft, stored, self._values(draft.record))

    def write(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            draft.record.folded_name = folded(draft.record.name)
            # Past `Item.save`, which would announce every row.
            Model.save(draft.record)

    def _values(self, item: Item) -> dict[str, Any]:
        return {name: getattr(item, name) for name in self.fields}
