import os

import pytest

from combat.lib import background
from combat.lib.background import WORKERS, Answer, ask
from combat.odds import pool, questions
from combat.rules.scene import Scene
from combat.systems import SYSTEMS
from tests.odds import test_engine
from tests.preparing.jobs import crash, job, process_id, wait_for
from tests.waiting import wait_until

QUICK = job(process_id)


@pytest.fixture
def gate(tmp_path):
    """A file that slow jobs wait for. Its path also makes a question that no other test asks."""
    yield tmp_path / "go"
    (tmp_path / "go").touch()


def outcome(question, work, asker="GM", **options):
    return wait_until(lambda: (got := ask(question, work, asker, **options)).done and got)


def test_a_job_runs_once_in_workers_that_stay(gate):
    first = outcome(gate, QUICK)
    assert first.result != os.getpid()
    assert ask(gate, job(crash), "another") == first
    assert len({outcome((gate, n), QUICK).result for n in range(WORKERS + 1)}) <= WORKERS


def test_the_result_so_far_is_given_meanwhile(gate):
    def work(run):
        yield "rough"
        yield from job(wait_for, gate)(run)

    wait_until(lambda: ask(gate, work, "GM") == Answer("rough"))
    gate.touch()
    assert outcome(gate, work) == Answer("finished", done=True)


def test_a_newer_question_overtakes_one_that_holds_every_worker(gate):
    slow = job(wait_for, gate, times=WORKERS + 1)
    ask(gate, slow, "GM")
    assert outcome((gate, "newer"), QUICK).result
    gate.touch()
    assert outcome(gate, slow) == Answer("finished", done=True)


def test_a_job_goes_on_for_whoever_else_asked_for_it(gate):
    for asker in "GM", "another":
        ask(gate, job(wait_for, gate), asker)
    ask((gate, "newer"), QUICK, "GM")
    gate.touch()
    assert outcome(gate, job(crash), "another").result == "finished"


def test_a_patient_job_keeps_to_one_worker_beside_another(gate, monkeypatch):
    sent, submit = [], background.ProcessPoolExecutor.submit

    def counted(*args):
        sent.append(args)
        return submit(*args)

    def urgent(run):
        yield wait_until(gate.exists)

    monkeypatch.setattr(background.ProcessPoolExecutor, "submit", counted)
    ask(gate, urgent, "verdict")
    assert outcome((gate, "first"), QUICK, "picker", patient=True).result
    sent.clear()
    ask((gate, "patient"), job(wait_for, gate, times=9), "picker", patient=True)
    outcome((gate, "other"), lambda run: iter([wait_until(lambda: sent)]))
    assert len(sent) == 1
    gate.touch()
    assert outcome((gate, "patient"), QUICK, "picker", patient=True).result == "finished"


def test_a_job_stops_at_its_time_limit(gate):
    late = outcome(gate, job(wait_for, gate), seconds=0.05)
    assert late == Answer(done=True, cut_short=True, failed=True)


def test_a_job_that_nobody_asks_for_stops_and_can_begin_again(gate):
    ask(gate, job(wait_for, gate), "GM", attention=0.05)
    wait_until(lambda: gate not in background._jobs)
    assert outcome(gate, QUICK).result != "finished"


def test_a_server_that_stops_does_not_wait_for_its_jobs(gate):
    ask(gate, job(wait_for, gate, times=WORKERS), "GM")
    background.stop()
    assert outcome(gate, QUICK).result != "finished"


def test_past_the_limit_of_jobs_a_question_waits(gate, monkeypatch):
    outcome((gate, "warm"), QUICK)
    monkeypatch.setattr(background, "MAX_JOBS", 0)
    assert [ask(gate, job(crash), "GM") for _ in range(2)] == [Answer()] * 2
    monkeypatch.undo()
    assert outcome(gate, QUICK).result


def test_a_crash_is_logged_and_the_workers_are_replaced(gate, caplog):
    assert outcome(gate, job(crash)).failed
    assert "A forecast failed" in caplog.text
    assert outcome((gate, "next"), QUICK).result


def test_the_workers_give_the_very_forecast_that_one_process_gives():
    rules, _, sheet = test_engine.SYSTEMS["pool"]
    scene = Scene(("A", "B"), rules.STOCK, test_engine.lined_up(rules, *[sheet] * 4))
    odds = SYSTEMS["megazoria"].odds
    shared = wait_until(lambda: (got := questions.forecast(odds, scene, "GM")).done and got)
    assert shared.result == pool.forecast(scene.state, rules.STOCK)
