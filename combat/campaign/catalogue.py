"""Compares a campaign's tables and equipment with the stock ones, and restores them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import F
from django.db.models.expressions import Value
from django.db.models.functions import Concat
from django.utils import translation
from django.utils.translation import gettext as _

from characters.models import Campaign
from characters.text import free_name
from combat.campaign.game import game_of
from combat.models import GameTable, Item
from combat.models.equipment import require_room_for_items


def stock_tables(campaign: Campaign) -> Any:
    with translation.override(campaign.language):
        return game_of(campaign).system.stock_tables()


def stock_items(campaign: Campaign) -> Sequence[Item]:
    with translation.override(campaign.language):
        return game_of(campaign).system.stock_items()


def edited_tables(campaign: Campaign) -> set[str]:
    """The keys of the tables that the GM has changed."""
    game = game_of(campaign)
    # A campaign older than a table has it as the rules do: in English, and with its options off.
    untouched, differ = (
        (stock_tables(campaign), game.system.rules.STOCK),
        game.system.all_additions.differ,
    )
    return {
        key
        for key in game.system.tables
        if all(differ(key, getattr(game.tables, key), getattr(each, key)) for each in untouched)
    }


def save_table(campaign: Campaign, key: str, table: Any) -> GameTable:
    # A table added after the campaign was created has no row until it is first edited.
    data = {"data": msgspec.to_builtins(table)}
    return campaign.tables.update_or_create(key=key, defaults=data)[0]


def save_grown(campaign: Campaign, tables: Any) -> None:
    """Save those of the tables that have gained rows. Raises ValidationError if one is too long."""
    try:
        msgspec.convert(msgspec.to_builtins(tables), type(tables))
    except msgspec.ValidationError as error:
        raise ValidationError(_("A game table has no room for its new rows.")) from error
    stored = game_of(campaign).tables
    for key, table in msgspec.structs.asdict(tables).items():
        if table != getattr(stored, key):
            save_table(campaign, key, table)


@dataclass(frozen=True)
class StockChange:
    """A stock item that the campaign has edited, archived or deleted. If deleted, `own` is None."""

    stock: Item
    own: Item | None


class Catalogue:
    """One table of a campaign's equipment."""

    def __init__(self, campaign: Campaign, table: str) -> None:
        self.campaign, self.game = campaign, game_of(campaign)
        self.model: type[Item] = self.game.system.items[table].model
        self.columns = ["name", *(field.name for field in self.model.own_fields())]
        self.stock = {e.key: e for e in stock_items(campaign) if isinstance(e, self.model)}
        self.own = {i.key: i for i in self.game.items.values() if isinstance(i, self.model)}
        self._missing = self.game.missing_stock

    def is_edited(self, item: Item) -> bool:
        stock = self.stock.get(item.key)
        if stock is None:
            return False
        own, newer = self._values(item), self._missing.columns
        unset = [name for name in newer if own.get(name, 0) is None]
        return own | {name: getattr(stock, name) for name in unset} != self._values(stock)

    def additions(self) -> list[Item]:
        return [item for key, item in self.own.items() if key not in self.stock]

    def changes(self) -> list[StockChange]:
        # What an older campaign never had is offered apart, with the rows that it needs.
        unoffered = self._missing.items
        pairs = [
            (each, self.own.get(key)) for key, each in self.stock.items() if key not in unoffered
        ]
        return [
            StockChange(stock, own)
            for stock, own in pairs
            if own is None or own.archived or self.is_edited(own)
        ]

    def restorations(self) -> list[StockChange]:
        """Return the changes as restoring would undo them. A name that is taken gets a number."""
        changes = self.changes()
        leaving = {each.own for each in changes}
        taken = {item.folded_name for item in self.game.items.values() if item not in leaving}
        restorations = []
        for each in changes:
            item = self.model(
                key=each.stock.key, price=each.stock.price, **self._values(each.stock)
            )
            item.name = free_name(item.name, taken)
            restorations.append(StockChange(item, each.own))
        return restorations

    def restore(self) -> None:
        """Restore the stock items. The GM's own items and prices stay, as does what sheets carry.

        Call it inside `Campaign.changing`. Raises ValidationError if there is no room.
        """
        require_room_for_items(len(self.game.items), len(self.stock.keys() - self.own.keys()))
        restorations = self.restorations()
        # Give them temporary names first, since two may have swapped names.
        renamed = Item.objects.filter(pk__in=[each.own.pk for each in restorations if each.own])
        renamed.update(folded_name=Concat(F("key"), Value("\n")))
        for each in restorations:
            each.stock.campaign = self.campaign
            if each.own:
                each.stock.id = each.stock.pk = each.own.pk
                each.stock._state.adding = False
                each.stock.price = each.own.price
            each.stock.save()

    def _values(self, item: Item) -> dict[str, Any]:
        return {name: getattr(item, name) for name in self.columns}
