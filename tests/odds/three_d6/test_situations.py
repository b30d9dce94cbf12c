"""The exact odds of an attack are the engine's own results, counted over every roll."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from combat.odds.three_d6.coverage import is_plain
from combat.rules.cover import Cover
from combat.rules.ranges import with_range
from combat.rules.seam import find
from combat.rules.three_d6 import STOCK, Sheet, choices
from combat.rules.three_d6.chances import odds_in
from tests.rules.three_d6.cast import GRENADE, PISTOL, SWORD, armed, begun, changed, play
from tests.rules.three_d6.test_conditions import suffering
from tests.rules.three_d6.test_firefights import COUNTING, CRATES, DERRINGER, on_field

WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))
GIANT = Sheet(life=99, stun=99)
GUN, BLADE, BOMB = (begun([armed(weapon)], [GIANT]) for weapon in (PISTOL, SWORD, GRENADE))
SITUATIONS = {
    "conditions in melee": suffering(suffering(BLADE, 1, "frightened"), 2, "blinded"),
    "aimed at someone prone": changed(suffering(GUN, 2, "prone"), 1, aiming=2),
    "cover": changed(GUN, 2, cover=Cover.PARTIAL),
    "the pair's metres": with_range(GUN, 1, 2, 100),
    "a blast at cover": with_range(
        changed(suffering(BOMB, 2, "prone"), 2, cover=Cover.GOOD), 1, 2, 30
    ),
    "a blast on the field": on_field(BOMB, (0, 0), (20, 0), places=(CRATES,)),
    "a shot on the field": on_field(GUN, (0, 0), (20, 0), places=(CRATES,)),
    "too far to strike": on_field(BLADE, (0, 0), (20, 0)),
}


@pytest.mark.parametrize("state", SITUATIONS.values(), ids=SITUATIONS)
def test_the_odds_count_what_the_engine_does(state):
    action, counted = choices(state, STOCK).default, Counter()
    for attack, defence in product(WAYS, WAYS):
        after = play(state, action, attack=attack, defence=defence, scatter=2).state
        lost = find(after, 2).health
        counted[lost.life_lost, lost.stun_lost] += WAYS[attack] * WAYS[defence] / 216**2
    assert odds_in(state, action, STOCK).outcomes == pytest.approx(dict(counted))
    assert not is_plain(state, STOCK)


def test_the_exact_duel_keeps_only_the_fights_that_it_knows_whole():
    loaded = begun([armed(DERRINGER)], [GIANT])
    assert is_plain(loaded, STOCK)
    assert is_plain(with_range(GUN, 1, 2, 12), STOCK)
    assert not is_plain(loaded, COUNTING)
    assert not is_plain(begun([armed(replace(SWORD, condition="held"))], [GIANT]), STOCK)
