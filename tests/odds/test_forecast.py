import pytest

from combat.odds.forecast import Forecast, OutOfTime
from combat.odds.three_d6 import forecast
from combat.odds.verdicts import verdict_on
from combat.rules.three_d6 import STOCK, Health
from tests.odds.three_d6.test_forecast import KNIGHT, THUG
from tests.rules.three_d6.cast import changed, prepared

BRAWL = prepared([KNIGHT], [THUG] * 3)


@pytest.mark.parametrize(("chance", "margin"), [(0.5, 0.0962), (0.9, 0.0744), (1, 0.0370)])
def test_the_margin_of_error_is_the_longer_arm_of_wilsons_interval(chance, margin):
    # Of 100: 40.38 to 59.62, 82.56 to 94.48, and 96.30 to 100.
    assert Forecast(100, {}, (), {}, {}).margin_of_error(chance) == pytest.approx(margin, abs=1e-4)
    assert Forecast(0, {}, (), {}, {}).margin_of_error(chance) == 0


def test_the_rounds_to_expect_are_those_of_the_fights_that_end():
    result = Forecast(0, {1: 0.5}, (0, 0.1, 0.3, 0.1), {}, {})
    assert (result.draw, result.mean_rounds) == pytest.approx((0.5, 2))
    assert [result.rounds_within(share) for share in (0.1, 0.5, 0.9)] == [1, 2, 3]


def test_the_same_fight_gets_the_same_forecast():
    assert forecast(BRAWL, STOCK) == forecast(BRAWL, STOCK)


def test_progress_only_grows():
    reports = []
    forecast(BRAWL, STOCK, 3000, reports.append)
    assert sorted(set(reports)) == pytest.approx([0, 1 / 12, 1 / 6, 1 / 3, 2 / 3])
    assert reports == sorted(reports)


def test_out_of_time_before_a_whole_batch_there_is_no_result():
    def impatient(done):
        raise OutOfTime

    with pytest.raises(OutOfTime):
        forecast(BRAWL, STOCK, progress=impatient)


def test_each_verdict_begins_at_its_chance():
    chances = 1, 0.95, 0.949, 0.8, 0.799, 0.55, 0.549, 0.25, 0.249, 0
    words = "easy", "fair", "dangerous", "desperate", "hopeless"
    assert list(map(verdict_on, chances)) == [word for word in words for _ in range(2)]


def test_someone_who_is_down_already_is_not_a_loss_to_come():
    state = changed(prepared([KNIGHT] * 4, [THUG]), 1, health=Health(life_lost=1000))
    result = forecast(state, STOCK, 500)
    assert result.down[1] == 1
    assert result.losses[1] < 0.5
    assert result.likeliest_to_fall([1, 2, 3, 4]) != 1
