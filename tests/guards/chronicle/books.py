"""Who should hold what, worked out with none of the ledger's code.

A holder is a place and a character's name. Goods are a kind and a key. The level of a statistic
counts as goods too, so a raise trades one level for the next.
"""

from collections import Counter
from typing import NamedTuple

from combat.campaign.game import game_of
from combat.models import Carried

OUTSIDE, STASH = ("outside", ""), ("stash", "")
COIN, EXPERIENCE = ("coin", ""), ("experience", "")


class Transfer(NamedTuple):
    goods: tuple
    quantity: int
    source: tuple
    target: tuple


def opposite(transfers):
    return [each._replace(source=each.target, target=each.source) for each in reversed(transfers)]


def touches_a_sheet(transfers):
    return any(place == "sheet" for each in transfers for place, _ in (each.source, each.target))


def stocktaking(campaign):
    """What the database says that everyone holds."""
    found, game = Counter(), game_of(campaign)
    columns = "character__name", "kind", "key", "quantity"
    for name, kind, key, quantity in campaign.holdings.values_list(*columns):
        found[("pack", name) if name else STASH, (kind, key)] += quantity
    carried = Carried.objects.filter(character__campaign=campaign)
    named = carried.exclude(character__kind="template").values_list("character__name", "item__key")
    found.update((("sheet", name), ("item", key)) for name, key in named)
    for name, stats in campaign.characters.filter(kind="player").values_list("name", "stats"):
        for each in game.system.advancement.statistics(stats, game.tables):
            found[("levels", name), (each.key, each.level)] = int(each.level > 0)
    return +found


class Books:
    def __init__(self, campaign):
        self.held = stocktaking(campaign)
        # The transfers of each entry that hasn't been reversed, by its place in the ledger.
        self.standing = {}
        self.entries = campaign.ledger.count()

    def welcome(self, campaign, name):
        """Take a new character's sheet as it comes, with the entry for a hero's kit."""
        self.entries += campaign.ledger.filter(kind="kit", rows__taker_name=name).exists()
        self.held.update({key: n for key, n in stocktaking(campaign).items() if key[0][1] == name})

    def forget(self, name):
        self.held = Counter({key: n for key, n in self.held.items() if key[0][1] != name})

    def of(self, holder):
        return {goods: n for (own, goods), n in sorted(self.held.items()) if own == holder}

    def after(self, transfers):
        """What everyone would then hold, or None if someone would be short on the way."""
        held = self.held.copy()
        for goods, quantity, source, target in transfers:
            if source != OUTSIDE:
                held[source, goods] -= quantity
                if held[source, goods] < 0:
                    return None
            if target[0] == "sheet" and "grenade" in goods[1]:
                # It may take the place of one that has gone off.
                held[target, goods] = quantity
            elif target != OUTSIDE:
                held[target, goods] += quantity
        return +held

    def write(self, transfers):
        """Returns the entry's place in the ledger."""
        self._make(transfers)
        self.standing[self.entries - 1] = transfers
        return self.entries - 1

    def reverse(self, place):
        self._make(opposite(self.standing.pop(place)))

    def _make(self, transfers):
        held = self.after(transfers)
        assert held is not None, f"Someone gave what they didn't have: {transfers}"
        self.held = held
        self.entries += 1

    def audit(self, campaign):
        found = stocktaking(campaign)
        created, lost = found - self.held, self.held - found
        assert not created
        assert not lost
        assert campaign.ledger.count() == self.entries
