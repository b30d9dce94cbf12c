from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from combat.rules import three_d6
from combat.rules.bands import bands
from combat.rules.dice import Dice
from combat.rules.seam import find
from combat.rules.three_d6 import STOCK, Sheet
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.chances import attack_odds
from combat.rules.three_d6.sheet import UNARMED, Melee, Protection
from combat.rules.three_d6.tables import Kind, Multiplier, Size
from tests.odds.three_d6 import reference
from tests.rules.three_d6.cast import (
    BLASTER,
    KNIFE,
    MAUL,
    PISTOL,
    SWORD,
    armed,
    armour,
    begun,
    with_options,
)

EDITED = replace(
    with_options(round_down=True, encumbrance_in_combat=True),
    margin_life=bands({2: 1, 7: 3}, every=4, adds=2),
    ranges=bands({10: 9, 50: 15}, every=3, adds=4, doubling=True),
    multipliers=replace(STOCK.multipliers, piercing=Multiplier(1.7, 0.3)),
)
THREE_DICE = Counter(sum(faces) for faces in product(range(1, 7), repeat=3))


def fractions(ways, total):
    return {outcome: Fraction(count, total) for outcome, count in ways.items()}


def test_an_even_melee_attack_hits_3527_times_in_7776():
    odds = attack_odds(Sheet(), Sheet(), UNARMED, STOCK)
    assert Fraction(odds.hits, odds.ways) == Fraction(3527, 7776)


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("size", Size)
@pytest.mark.parametrize(("agility", "physique", "worn"), [(10, 10, 0), (4, 17, 1), (30, 29, 3)])
def test_melee_odds_match_icepool(kind, size, agility, physique, worn):
    defender = Sheet(agility=agility, physique=physique, armour=armour(worn))
    attacker = Sheet(strength=21, agility=14, physique=16)
    odds = attack_odds(attacker, defender, Melee("it", "It", size, (kind,)), STOCK)
    die = reference.melee(18 - agility, 16 - physique, size, kind, worn, 2)
    assert fractions(odds.damage, odds.ways) == fractions(die, die.denominator())


@pytest.mark.parametrize(("metres", "base"), [(0, 12), (4.5, 14), (64, 20), (600_000, 80)])
def test_ranged_odds_match_icepool(metres, base):
    defender = Sheet(intuition=13, armour=armour(1, 3), natural=Protection(0, 4, 0))
    odds = attack_odds(Sheet(agility=15), defender, BLASTER, STOCK, metres=metres)
    die = reference.ranged(13 - base - 2, 4, 8, 3, 4)
    assert fractions(odds.damage, odds.ways) == fractions(die, die.denominator())


@pytest.mark.parametrize("tables", [STOCK, EDITED], ids=["stock", "edited"])
@pytest.mark.parametrize(
    ("weapon", "choices"),
    [
        (SWORD, {"kind": Kind.PIERCING}),
        (MAUL, {"modifier": -4}),
        (PISTOL, {"metres": 70, "modifier": 6}),
        (BLASTER, {}),
    ],
)
def test_odds_match_every_roll_played_through_the_engine(tables, weapon, choices):
    attacker = armed(weapon, strength=15, physique=18, armour=armour(2, 2))
    defender = Sheet(life=99, stun=99, armour=armour(3, 4))
    state, action = begun([attacker], [defender]), Attack(1, 2, weapon.key, **choices)
    taken, hits = Counter(), 0
    for (own, ways), (foes, foe_ways) in product(THREE_DICE.items(), repeat=2):
        dice = Dice.scripted([], {"attack": str(own), "defence": str(foes)})
        outcome = three_d6.apply(state, action, tables, dice)
        health = find(outcome.state, 2).health
        taken[health.life_lost, health.stun_lost] += ways * foe_ways
        hits += ways * foe_ways * (outcome.events[0].headline.key != "miss")

    odds = attack_odds(attacker, defender, weapon, tables, **choices)
    assert fractions(odds.damage, odds.ways) == fractions(taken, 6**6)
    assert Fraction(odds.hits, odds.ways) == Fraction(hits, 6**6)


def test_a_target_drops_when_either_track_runs_out():
    # At 4 m the margin is 3d6 - 3: 6 life up to a margin of 10, then 7; stun 2, 3, 4 after soak.
    odds = attack_odds(Sheet(), Sheet(), PISTOL, STOCK, metres=4)
    assert odds.drop(life=6, stun=20) == 215 / 216
    assert odds.drop(life=7, stun=20) == 35 / 216
    assert odds.drop(life=8, stun=3) == 160 / 216
    assert odds.drop(life=8, stun=5) == 0
    assert odds.spread("life") == {0: 1 / 216, 6: 180 / 216, 7: 35 / 216}
    assert odds.mean_life == pytest.approx((6 * 180 + 7 * 35) / 216)
    assert odds.mean_stun == pytest.approx((2 * 55 + 3 * 125 + 4 * 35) / 216)


def test_a_hit_that_is_always_soaked_never_hurts():
    odds = attack_odds(Sheet(), Sheet(armour=armour(5)), UNARMED, STOCK)
    assert odds.hit > 0
    assert odds.hurt == 0


def test_a_knife_and_bare_hands_hit_alike_and_a_pistol_nearly_always():
    attacker = armed(KNIFE, PISTOL)
    ways = [(KNIFE, Kind.PIERCING), (KNIFE, Kind.CUTTING), (PISTOL, None), (UNARMED, Kind.BLUNT)]
    hits = [
        attack_odds(attacker, Sheet(), weapon, STOCK, kind=kind, metres=4).hit
        for weapon, kind in ways
    ]
    assert hits == [3527 / 7776, 3527 / 7776, 215 / 216, 3527 / 7776]
