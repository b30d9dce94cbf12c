"""What the shop sells, beside what a shopper has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from characters.models import Campaign
from combat.campaign.appraisal import Appraisal, Figure, Quality
from combat.campaign.game import game_of
from combat.inventory.queries.belongings import Belonging
from combat.lib.text import Text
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
    def differences(self) -> dict[Text, bool]:
        """How it differs from its rival, in plain words, and whether each is for the better."""
        rows, found = self.comparisons, {}
        for quality in Quality:
            if edge := sum(each.edge for each in rows if each.offered.quality is quality):
                found[quality.value[edge < 0]] = edge > 0
        return dict(sorted(found.items(), key=lambda pair: not pair[1]))

    def rank(self, purse: int) -> tuple[bool, float, int]:
        """Put first what the shopper can afford and would gain most by."""
        price = self.item.price or 0
        gain = sum(1.0 if is_better else -1.0 for is_better in self.differences.values())
        # They have nothing of its sort, which is worth less than a plain improvement.
        gain += 0.5 * (not self.rival and not self.is_owned)
        return (True, 0, price) if price > purse else (False, -gain, -price)
