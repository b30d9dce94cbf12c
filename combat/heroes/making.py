"""What a player's choices add up to, with the campaign's own skills, equipment and budget."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from characters.models import Character
from characters.text import folded
from combat.campaign import narration
from combat.campaign.game import Game
from combat.campaign.systems import Gear
from combat.inventory.goods import pack_of
from combat.models import Item
from combat.rules.heroes import Allowance, LifeChoice


class Levels(NamedTuple):
    """A hero's characteristics and skills, each by key."""

    scores: dict[str, int]
    skills: dict[str, int]


class Kit(NamedTuple):
    """A starting kit, what it leaves of the purse, and the names of what couldn't be part of it."""

    items: list[Item]
    weapon: Item | None
    coins: int
    left_out: list[str]

    def is_equipped(self, item: Item, game: Game) -> bool:
        return item == self.weapon or type(item) in game.system.worn


@dataclass(frozen=True)
class Hero:
    """A hero who isn't saved yet. They have no `kit` until they have a trade."""

    stats: Mapping[str, Any]
    kit: Kit | None
    story: str
    emblem: str = ""
    # A ready hero has none, since no budget counts them.
    levels: Levels | None = None

    def sheet(self, game: Game) -> Any:
        kit = self.kit
        gear = [Gear(i.frozen(), kit.is_equipped(i, game)) for i in kit.items] if kit else []
        return game.system.freeze(self.stats, gear, game.tables)


def allowances(game: Game) -> tuple[Allowance, Allowance]:
    """Return the budget for characteristics, which always covers a start, and that for skills."""
    maker, budget = game.system.heroes, game.tables.budget
    points = max(maker.points(game.tables), sum(maker.starting_scores(game.tables).values()))
    return Allowance(points, budget.highest), Allowance(budget.levels, budget.highest_level)


def lived(game: Game, path: Sequence[LifeChoice]) -> Levels:
    """Return the levels that these choices give. If the budget runs short, the trade goes first."""
    maker, (points, levels) = game.system.heroes, allowances(game)
    scores = [gain for choice in reversed(path) for gain in choice.characteristics]
    skills = [gain for choice in reversed(path) for gain in choice.skills]
    return Levels(
        points.gain(maker.starting_scores(game.tables), scores),
        levels.gain(dict.fromkeys(maker.skills(game.tables), 0), skills),
    )


def ordinary(game: Game) -> Levels:
    """Return where sharing out points starts: an ordinary person, as far as the budget goes."""
    start = lived(game, [])
    gains = [(key, game.system.heroes.ordinary - score) for key, score in start.scores.items()]
    return start._replace(scores=allowances(game)[0].gain(start.scores, gains))


class Outfitter:
    """Makes up kits out of the equipment that a campaign has today."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._stock = {item.key: item for item in game.system.stock_items()}
        self._by_key = {item.key: item for item in game.available(Item)}
        self._by_name = {folded(self.name(item)): item for item in self._by_key.values()}

    def name(self, item: Item) -> str:
        return narration.stock_name(item.name, self.game.system)

    def kit(self, keys: Sequence[str]) -> Kit:
        worn, left_out, cost = self.game.system.worn, [], 0
        items: list[Item] = []
        for key in keys:
            stock = self._stock.get(key)
            # The GM may have replaced a stock item with their own, under the same name.
            item = self._by_key.get(key) or (stock and self._by_name.get(folded(self.name(stock))))
            alike = Counter(map(type, items))[type(item)]
            if item and item not in items and alike < worn.get(type(item), len(keys)):
                items.append(item)
                # A campaign that is older than prices pays the stock ones.
                price = stock.price if stock and item.price is None else item.price
                cost += price or 0
            elif stock:
                left_out.append(self.name(stock))
        weapon = next((item for item in items if type(item) not in worn), None)
        return Kit(items, weapon, max(self.game.tables.budget.purse - cost, 0), left_out)

    def kit_of(self, character: Character) -> Kit:
        """Return what one of the campaign's characters has now."""
        carried = {self.game.items[row.item_id]: row.equipped for row in character.carried.all()}
        weapons = [item for item in carried if type(item) not in self.game.system.worn]
        held = next((item for item in weapons if carried[item]), None)
        return Kit(list(carried), held, pack_of(character.campaign, character).coin, [])
