"""With the same dice, a Plain fight goes as it did in release 1.1.0, which gave these figures."""

from random import Random

import pytest
from msgspec.structs import replace

from combat.rules import pool, three_d6
from combat.rules.dice import Dice
from combat.rules.field import Field, Point, Token
from combat.rules.seam import Entrant, start
from tests.rules.pool import cast as pool_cast
from tests.rules.three_d6 import cast

SHEETS = {
    pool: [pool_cast.warrior(each) for each in (pool_cast.BOW, pool_cast.SWORD, pool_cast.SPEAR)],
    three_d6: [cast.armed(each) for each in (cast.PISTOL, cast.SWORD, cast.MAUL)],
}


def ending(rules, apart, seed):
    """The last round of three against three, and the ids of those left standing."""
    rng, tables = Random(seed), rules.STOCK
    sheets = enumerate(SHEETS[rules] * 2, 1)
    entrants = [Entrant(n, f"F{n}", int(n > 3), each, rules.Health()) for n, each in sheets]
    state = start(rules, entrants, tables, Dice.random(rng))
    if apart:
        tokens = tuple(Token(n, Point(apart * (n > 3), 5 * (n % 3))) for n in range(1, 7))
        state = replace(state, field=Field(tokens=tokens))
        state = rules.settle(state, tables, Dice.random(rng)).state
    while action := rules.choices(state, tables).default:
        state = rules.apply(state, action, tables, Dice.random(rng)).state
    return state.round, sorted(e.id for e in state.fighters if rules.is_standing(e, tables))


@pytest.mark.parametrize(
    ("rules", "apart", "endings"),
    [
        (pool, 0, [(6, [4, 5]), (7, [1, 2, 3]), (4, [1, 2, 3])]),
        (pool, 20, [(11, [5]), (10, [4, 5, 6]), (9, [2])]),
        (three_d6, 0, [(7, [2, 3]), (5, [1, 2]), (4, [4, 5, 6])]),
        (three_d6, 20, [(5, [4, 5]), (6, [1]), (6, [4, 5])]),
    ],
)
def test_a_plain_fight_ends_as_it_did(rules, apart, endings):
    assert [ending(rules, apart, seed) for seed in range(3)] == endings
