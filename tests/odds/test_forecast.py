from itertools import count

import pytest

from combat.odds import sweep
from combat.odds.forecast import Forecast, OutOfTime, simulate
from combat.odds.sweep import Lineup
from combat.odds.three_d6 import Simulator, forecast
from combat.rules.three_d6 import STOCK, State
from tests.odds.three_d6.test_forecast import KNIGHT, STATUE, THUG
from tests.rules.three_d6.cast import prepared

BRAWL = prepared([KNIGHT], [THUG] * 3)


def out_of_time_after(reports):
    calls = count(1)

    def progress(done):
        if next(calls) > reports:
            raise OutOfTime

    return progress


def lineup(party, copy):
    *others, last = prepared(party, [copy]).fighters
    return Lineup(State(tuple(others)), last)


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
    forecast(BRAWL, STOCK, progress=reports.append)
    assert reports == sorted(reports)
    assert 0.9 < reports[-1] < 1


def test_out_of_time_a_simulation_reports_whole_batches_only():
    simulator = Simulator(BRAWL, STOCK)
    simulator.batch = 100

    def progress(done):
        if done > 0.25:
            raise OutOfTime

    assert simulate(simulator, 1000, progress).fights == 200
    with pytest.raises(OutOfTime):
        simulate(simulator, 1000, out_of_time_after(1))


def test_a_sweep_forecasts_each_count_until_the_side_has_little_hope():
    result = sweep.sweep(forecast, lineup([KNIGHT] * 2, THUG), STOCK, side=1)
    chances = [point.chance for point in result.points]
    assert min(chances[:-1]) >= 0.2 > chances[-1]
    for point in result.points:
        fight = prepared([KNIGHT] * 2, [THUG] * point.copies)
        assert point.chance == forecast(fight, STOCK, sweep.FIGHTS).wins[1]
    for level in sweep.LEVELS:
        copies = result.first_under(level)
        assert min(chances[: copies - 1], default=1) >= level > chances[copies - 1]


def test_a_sweep_stops_at_its_limit_and_at_the_limit_of_an_encounter(monkeypatch):
    monkeypatch.setattr(sweep, "MAX_COPIES", 3)
    result = sweep.sweep(forecast, lineup([STATUE], THUG), STOCK, 1)
    assert (len(result.points), result.first_under(0.9)) == (3, None)
    assert lineup([KNIGHT] * 98, THUG).room == 2


def test_out_of_time_a_sweep_reports_the_counts_it_finished():
    whole = sweep.sweep(forecast, lineup([KNIGHT] * 2, THUG), STOCK, 1).points
    part = sweep.sweep(forecast, lineup([KNIGHT] * 2, THUG), STOCK, 1, out_of_time_after(30)).points
    assert 0 < len(part) < len(whole)
    assert part == whole[: len(part)]
