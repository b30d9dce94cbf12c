"""The stock that was added after a campaign was made, which its GM is offered."""

from copy import copy
from typing import Any

from msgspec.structs import replace

from characters.models import Campaign
from characters.text import folded, free_name
from combat.campaign.catalogue import save_grown, stock_items, stock_tables
from combat.campaign.game import game_of
from combat.campaign.narration import is_stock_name
from combat.models import Item
from combat.models.equipment import require_room_for_items


class NewStock:
    """The stock that a campaign lacks because it was made before that stock existed.

    A release's stock is offered while the campaign has none of its items, archived or not.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.game = campaign, game_of(campaign)
        self.additions = self.game.missing_stock
        self.own = {item.key: item for item in self.game.items.values()}
        self.stock = stock_items(campaign)
        self.items = [item for item in self.stock if item.key in self.additions.items]

    def accept(self) -> None:
        """Add it all, or raise ValidationError. Call it inside `Campaign.changing`.

        Nothing that the GM has set is changed. A name that is taken gets a number.
        """
        require_room_for_items(len(self.own), len(self.items))
        self._add_rows()
        taken = {item.folded_name for item in self.own.values()}
        for item in self.items:
            item.campaign, item.name = self.campaign, free_name(item.name, taken)
            if self.campaign.prices_on_offer:
                item.price = None
            item.save()
        for item in self.stock:
            if item.key in self.own:
                self._fill_in(copy(self.own[item.key]), item)

    def _add_rows(self) -> None:
        tables, stock = self.game.tables, stock_tables(self.campaign)
        grown: dict[str, Any] = {}
        for table, keys in self.additions.rows.items():
            own = getattr(tables, table)
            held, taken = {row.key for row in own}, {folded(row.name) for row in own}
            new = [row for row in getattr(stock, table) if row.key in keys and row.key not in held]
            grown[table] = (*own, *(replace(row, name=free_name(row.name, taken)) for row in new))
        save_grown(self.campaign, replace(tables, **grown))

    def _fill_in(self, own: Item, stock: Item) -> None:
        for name in self.additions.columns:
            if getattr(own, name, 0) is None and getattr(stock, name) is not None:
                setattr(own, name, getattr(stock, name))
                own.save()


def unpriced_stock(campaign: Campaign) -> dict[str, int]:
    """Return, by key, the prices that a campaign from before them is offered.

    An item that the GM has renamed is no longer the stock one, and gets none.
    """
    if not campaign.prices_on_offer:
        return {}
    game = game_of(campaign)
    unpriced = (item for item in game.items.values() if item.price is None)
    keys = {item.key for item in unpriced if is_stock_name(item.name, game.system)}
    return {e.key: e.price for e in game.system.stock_items() if e.price and e.key in keys}
