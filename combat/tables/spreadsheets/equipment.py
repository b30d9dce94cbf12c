"""One kind of a campaign's equipment, as a table."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from django.db.models import Model

from characters.access import Viewer
from characters.text import folded
from combat.board.pages import pages_of
from combat.models import Item
from combat.models.equipment import require_room_for_items
from combat.tables.spreadsheets.columns import Columns, names_of
from combat.tables.spreadsheets.tables import RowChange, Table


class EquipmentTable(Table):
    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer)
        game = self.game
        self.model: type[Item] = game.system.items[name].model
        self.title = str(self.model._meta.verbose_name_plural)
        self.form = form = pages_of(game.system).item_forms[name].for_campaign(self.campaign, game)
        self.columns = Columns(
            game,
            lambda sample: form.for_campaign(self.campaign, sample)().fields,
            form.other_headings,
            form.other_words,
        )
        self.fields = form().fields
        self.items = [item for item in game.items.values() if isinstance(item, self.model)]
        self.by_name = {
            folded(name): item
            for item in self.items
            for name in (*names_of(item, game), *form.other_names.get(item.key, ()))
        }
        self.by_name |= {item.folded_name: item for item in self.items}

    def stored_values(self) -> Iterator[dict[str, Any]]:
        return (self._values(item) for item in self.items if not item.archived)

    def check(self, change: RowChange) -> None:
        found = next(filter(None, map(self.by_name.get, change.folded_names)), None)
        # A copy, because the game's own items are shared between requests.
        change.record, change.is_new = copy(found) or self.model(), found is None
        stored = self._values(change.record)
        data = self.form_data(change, self.fields, stored)
        for name, field in self.fields.items():
            # An item keeps specialities that the campaign has removed, but its form hides them.
            if isinstance(data[name], list) and hasattr(field, "valid_value"):
                data[name] = [value for value in data[name] if field.valid_value(value)]
        self.require_valid(self.form(data, instance=change.record))
        self.note_differences(change, stored, self._values(change.record))

    def require_room(self, count: int) -> None:
        require_room_for_items(len(self.game.items), count)

    def save(self, changes: Sequence[RowChange]) -> None:
        for change in changes:
            # Not `Item.save`, which would tell every open page about every row.
            Model.save(change.record)
        self.campaign.touch()

    def _values(self, item: Item) -> dict[str, Any]:
        return {name: getattr(item, name) for name in self.columns}
