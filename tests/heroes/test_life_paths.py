"""The stock childhoods, youths and trades, against the budget as the rules give it."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from characters.emblems import EMBLEMS
from combat.campaign.game import Game
from combat.heroes import making, measuring
from combat.rules.heroes import Allowance
from combat.systems import SYSTEMS
from tests.soaking import length

# Points, lowest, highest, levels, highest level and purse.
BUDGETS = {"megazoria": (25, 2, 5, 15, 4, 100), "3d6": (64, 8, 18, 8, 4, 1000)}


@pytest.fixture(params=SYSTEMS)
def game(request):
    system = SYSTEMS[request.param]
    items = dict(enumerate(system.stock_items(), 1))
    for pk, item in items.items():
        item.pk = pk
    return Game(system, system.stock_tables(), items)


def test_every_path_is_within_the_budget_and_leaves_two_or_three_points(game):
    points, lowest, highest, levels, highest_level, _purse = BUDGETS[game.system.key]
    tables = game.tables
    paths = list(product(tables.childhoods, tables.youths, tables.trades))
    assert len(paths) == 6 * 6 * 8
    for path in paths:
        scores, skills = (each.values() for each in making.lived(game, path))
        assert lowest <= min(scores) <= max(scores) <= highest
        assert max(skills) <= highest_level
        free = points - sum(scores), levels - sum(skills)
        assert min(free) >= 1
        assert sum(free) in (2, 3), [each.key for each in path]


def test_each_choice_names_only_what_exists_and_spends_as_much_as_its_rivals(game):
    maker, tables = game.system.heroes, game.tables
    for table in tables.childhoods, tables.youths, tables.trades:
        spent = Counter()
        for row in table:
            scores, skills = dict(row.characteristics), dict(row.skills)
            assert scores.keys() <= maker.characteristics(tables).keys()
            assert skills.keys() <= maker.skills(tables).keys()
            assert row.emblem in EMBLEMS
            spent[sum(scores.values()), sum(skills.values())] += 1
        assert len(spent) == 1


def test_the_purse_buys_every_kit(game):
    purse, prices = BUDGETS[game.system.key][-1], {i.key: i.price for i in game.items.values()}
    for trade in game.tables.trades:
        kit, cost = making.Outfitter(game).kit(trade.kit), sum(prices[key] for key in trade.kit)
        assert tuple(item.key for item in kit.items) == trade.kit
        assert kit.coins == purse - cost >= 0


@pytest.mark.soak
def test_every_trade_beats_an_outlaw_more_often_than_not(game):
    """Even with its free points unspent."""
    tables, chance = game.tables, Random(1)
    for trade in tables.trades:
        kit = making.Outfitter(game).kit(trade.kit)
        for before in chance.sample(list(product(tables.childhoods, tables.youths)), length(1, 36)):
            levels = making.lived(game, [*before, trade])
            stats = game.system.heroes.stats(*levels, kit.weapon.frozen(), tables)
            sheet = making.Hero(stats, kit, "").sheet(game)
            assert measuring.chance_to_beat(game, sheet, "outlaw") > 0.5, (before, trade.key)


def test_gains_stop_at_the_cap_and_at_the_total():
    gains = [("a", 4), ("gone", 2), ("b", 2), ("c", 2)]
    assert Allowance(total=12, highest=5).gain({"a": 2, "b": 2, "c": 2}, gains) == (
        {"a": 5, "b": 4, "c": 3}
    )
