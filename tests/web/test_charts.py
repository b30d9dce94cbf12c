import pytest
from django.utils import translation

from combat.web.charts import MOST_COLUMNS, percent, spread


def labels(chart):
    return [column.label for column in chart.columns]


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1e-9, "<0.1%"),
        (3527 / 7776, "45.4%"),
        (0.9996, ">99.9%"),
        (1 - 1e-15, "100%"),
        (1 + 1e-15, "100%"),
    ],
)
def test_only_a_certainty_is_written_as_one(chance, text):
    assert percent(chance) == text


def test_a_percentage_is_written_the_spanish_way_but_a_charts_geometry_is_not():
    with translation.override("es"):
        assert percent(0.454) == "45,4\N{NO-BREAK SPACE}%"
        assert spread("", "", {0: 0.75, 1: 0.25}).shapes[1]["height"] == "33.33%"


def test_a_short_spread_has_a_column_for_each_possible_value():
    assert labels(spread("", "", {0: 0.9999, 3: 0, 8: 0.0001})) == ["0", "8"]


def test_an_unbroken_spread_skips_nothing_between_its_ends():
    chart = spread("", "", {0: 0, 2: 0.75, 5: 0.25, 6: 0}, unbroken=True)
    assert labels(chart) == ["2", "3", "4", "5"]
    assert [column.chance for column in chart.columns] == [0.75, 0, 0, 0.25]


def test_a_long_spread_keeps_its_gaps_and_gathers_its_tails():
    tails = dict.fromkeys((-9, -8, -7, -6, 4, 5, 6, 7), 0.00025)
    chart = spread("", "", {-1: 0.2, 0: 0.3, 2: 0.498} | tails, signed=True)
    assert labels(chart) == ["≤−1", "0", "+1", "≥+2"]
    assert [column.chance for column in chart.columns] == pytest.approx([0.201, 0.3, 0, 0.499])
    assert [column.tone for column in chart.columns] == ["bad", "quiet", "good", "good"]


@pytest.mark.parametrize("count", [1, 20, 21, 1000])
def test_a_wide_spread_is_grouped_and_loses_nothing(count):
    chart = spread("", "", dict.fromkeys(range(count), 1 / count))
    assert len(chart.columns) <= MOST_COLUMNS
    assert sum(column.chance for column in chart.columns) == pytest.approx(1)
