import msgspec
import pytest

from combat.rules.bands import Band, Bands, bands
from combat.rules.steps import Unplayable


@pytest.mark.parametrize(
    ("number", "value"),
    [(-3, 1), (5, 1), (5.01, 4), (9, 4), (10, 6), (12, 6), (12.5, 8), (15, 8), (16, 10)],
)
def test_bounds_are_inclusive_and_each_further_step_or_part_of_one_adds(number, value):
    assert bands({5: 1, 9: 4}, every=3, adds=2).at(number) == value


@pytest.mark.parametrize(("number", "value"), [(10, 1), (11, 6), (30, 6), (31, 11), (271, 21)])
def test_a_doubling_table_multiplies_its_last_bound(number, value):
    assert bands({10: 1}, every=3, adds=5, doubling=True).at(number) == value


@pytest.mark.parametrize(
    ("bounds", "every", "doubling", "reason"),
    [
        ((), 1, False, "bands.empty"),
        ((5, 5), 1, False, "bands.out_of_order"),
        ((2, 9, 4), 1, False, "bands.out_of_order"),
        ((5,), 1, True, "bands.never_grows"),
        ((0,), 2, True, "bands.never_grows"),
    ],
)
def test_a_table_that_cannot_be_looked_up_is_refused(bounds, every, doubling, reason):
    with pytest.raises(Unplayable, match=reason):
        Bands(tuple(Band(bound, 1) for bound in bounds), every, 1, doubling)


@pytest.mark.parametrize(
    "stored",
    [
        '{"rows": [], "every": 1, "adds": 1}',
        '{"rows": [{"up_to": 1, "value": 1}], "every": 0, "adds": 1}',
        '{"rows": [{"up_to": -1, "value": 1}], "every": 1, "adds": 1}',
    ],
)
def test_a_broken_table_is_refused_when_read_back(stored):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(stored, type=Bands)
