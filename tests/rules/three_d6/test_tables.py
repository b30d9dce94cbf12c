"""Both edges of every band of the stock tables, with the values that the rules print."""

import pytest

from combat.rules.three_d6 import STOCK, Sheet, derived
from combat.rules.three_d6.damage import from_margin, physique_bonus
from tests.rules.three_d6.cast import armour, with_options

METRES = [4, 8, 16, 32, 64, 128, 256, 512]
KILOMETRES = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]
BOUNDS = METRES + [1000 * km for km in KILOMETRES]
BASES = [12, 14, 16, 18, 20, 23, 26, 29, 32, 35, 38, 42, 46, 50, 55, 60, 65, 70, 80, 90, 100]


@pytest.mark.parametrize(("band", "bound"), list(enumerate(BOUNDS)))
def test_a_range_bound_is_inclusive_and_anything_past_it_is_in_the_next_band(band, bound):
    assert STOCK.ranges.at(bound) == BASES[band]
    assert STOCK.ranges.at(bound + 0.01) == BASES[band + 1]


@pytest.mark.parametrize(("metres", "base"), [(0, 12), (4.5, 14), (600_000, 80), (1_025_000, 90)])
def test_the_ranges_that_the_rules_give_as_examples(metres, base):
    assert STOCK.ranges.at(metres) == base


@pytest.mark.parametrize(
    ("low", "high", "vdd"),
    [(0, 6, 0), (7, 12, 1), (13, 18, 2), (19, 24, 3), (25, 30, 4), (31, 36, 5), (199, 200, 33)],
)
def test_ranged_defence_comes_from_intuition(low, high, vdd):
    assert [derived.vdd(Sheet(intuition=n), STOCK) for n in (low, high)] == [vdd, vdd]


def test_a_margin_gives_one_life_per_ten_and_one_stun_per_five_or_part():
    for margin in range(1, 131):
        assert from_margin(margin, STOCK) == ((margin + 9) // 10, (margin + 4) // 5)


@pytest.mark.parametrize(
    ("low", "high", "bonus"),
    [(0, 0, 0), (1, 6, 1), (7, 12, 2), (13, 18, 3), (19, 24, 4), (25, 30, 5), (31, 36, 6)],
)
def test_physique_counts_one_per_six_or_part_in_either_direction(low, high, bonus):
    for difference in (low, high):
        big, small = Sheet(physique=10 + difference), Sheet(physique=10)
        assert physique_bonus(big, small, STOCK) == bonus
        assert physique_bonus(small, big, STOCK) == -bonus


@pytest.mark.parametrize(
    ("low", "high", "encumbrance"),
    [
        *[(0, 3, 0), (4, 6, 1), (7, 9, 2), (10, 11, 3), (12, 13, 4), (14, 15, 6)],
        *[(16, 17, 7), (18, 19, 8), (20, 20, 9), (21, 21, 10), (25, 25, 14)],
    ],
)
def test_encumbrance_comes_from_physical_plus_energy_protection(low, high, encumbrance):
    for total in (low, high):
        sheet = Sheet(armour=armour(total // 2, total - total // 2, mental=9))
        assert derived.encumbrance(sheet, STOCK) == encumbrance


@pytest.mark.parametrize(("mental", "social"), [(2, 0), (6, 0), (7, 1), (11, 1), (12, 2)])
def test_social_encumbrance_is_half_that_of_the_mental_protection(mental, social):
    assert derived.social_encumbrance(Sheet(armour=armour(5, 5, mental)), STOCK) == social


def test_by_option_social_encumbrance_is_half_the_ordinary_one():
    tables = with_options(social_from_ordinary=True)
    assert derived.social_encumbrance(Sheet(armour=armour(5, 5, 2)), tables) == 1


@pytest.mark.parametrize(
    ("options", "values"),
    [
        ({}, (13, 12, 11, 1)),
        ({"round_down": True}, (12, 12, 10, 1)),
        ({"encumbrance_in_combat": True}, (10, 9, 8, 1)),
    ],
)
def test_combat_values_follow_the_options(options, values):
    sheet = Sheet(strength=13, agility=12, intuition=9, armour=armour(5, 5))
    tables = with_options(**options)
    found = (value(sheet, tables) for value in (derived.vac, derived.vdc, derived.vad, derived.vdd))
    assert tuple(found) == values


def test_a_decimal_multiplier_is_exact():
    # In floating point 45 x 0.7 is just under 31.5, and 100 x 0.29 just under 29.
    assert STOCK.scaled(45, 0.7) == 32
    assert with_options(round_down=True).scaled(100, 0.29) == 29
