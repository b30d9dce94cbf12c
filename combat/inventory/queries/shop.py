"""What the shop sells, beside what a shopper has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from characters.models import Campaign
from combat.campaign.appraisal import Appraisal, Figure
from combat.campaign.game import game_of
from combat.inventory.queries.belongings import Belonging
from combat.models import Item


def priced(campaign: Campaign) -> list[Item]:
    """Return the items that a shop could sell, the cheapest first."""
    items = (item for item in game_of(campaign).available(Item) if item.price is not None)
    return sorted(items, key=lambda item: (item.price, item.sort_key))


def chosen_wares(campaign: Campaign) -> list[Item]:
    """Return what the shop sells when it is open."""
    keys = None if campaign.shop_wares is None else set(campaign.shop_wares)
    return [item for item in priced(campaign) if keys is None or item.key in keys]


def on_sale(campaign: Campaign) -> list[Item]:
    return chosen_wares(campaign) if campaign.shop_open else []


def resale_price(item: Item | None) -> int:
    """Return what the shop pays for an item, or 0 if it won't take it."""
    return item.price // 2 if item and item.price and item.can_be_taken else 0


class Comparison(NamedTuple):
    """One figure of a ware, and the same of the item that the shopper has."""

    offered: Figure
    owned: Figure | None

    @property
    def edge(self) -> float:
        """Above 0 if the ware is better in this, and below if it is worse."""
        if self.owned is None or self.owned.merit is None or self.offered.merit is None:
            return 0
        return self.offered.merit - self.owned.merit


@dataclass(frozen=True)
class Ware:
    item: Item
    appraisal: Appraisal
    owned: Sequence[Belonging]

    @property
    def is_owned(self) -> bool:
        return any(each.item == self.item for each in self.owned)

    @property
    def rival(self) -> Belonging | None:
        """The shopper's first item of the same sort, unless they have this very one.

        What is in hand or worn comes first.
        """
        slots = frozenset() if self.is_owned else self.appraisal.slots
        return next((e for e in self.owned if e.appraisal and e.appraisal.slots & slots), None)

    @property
    def comparisons(self) -> list[Comparison]:
        theirs = self.rival and self.rival.appraisal
        by_label = {each.label: each for each in theirs.figures} if theirs else {}
        return [Comparison(each, by_label.get(each.label)) for each in self.appraisal.figures]

    @property
    def differences(self) -> list[Comparison]:
        """The figures in which it is better, and then those in which it is worse."""
        return sorted((e for e in self.comparisons if e.edge), key=lambda each: each.edge < 0)
