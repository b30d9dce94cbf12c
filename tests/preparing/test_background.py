import os
from functools import partial

from combat.lib import background
from combat.lib.background import JobStatus, ask
from tests.preparing import jobs
from tests.waiting import wait_until


def outcome(question, job):
    wait_until(lambda: not ask(question, job).pending)
    return ask(question, job)


def test_a_job_runs_once_in_another_process_however_often_it_is_asked_for():
    first = outcome("question", jobs.process_id)
    assert first.status is JobStatus.DONE
    assert first.result != [os.getpid()]
    assert ask("question", jobs.crash) == first
    assert outcome("another", jobs.process_id).result != first.result


def test_a_job_shows_its_progress_while_the_next_waits_its_turn(monkeypatch, tmp_path):
    monkeypatch.setattr(background, "_SLOTS", 1)
    monkeypatch.setattr(background, "_ATTENTION", 600)
    slow = partial(jobs.wait_for, tmp_path / "go")
    wait_until(lambda: ask("slow", slow).done == 0.5)
    assert ask("next", jobs.process_id).status is JobStatus.QUEUED
    (tmp_path / "go").touch()
    assert outcome("next", jobs.process_id).status is JobStatus.DONE
    assert ask("slow", slow).result == "finished"


def test_a_job_is_dropped_for_another_once_nobody_asks_for_it(monkeypatch, tmp_path):
    monkeypatch.setattr(background, "_SLOTS", 1)
    monkeypatch.setattr(background, "_ATTENTION", 0.5)
    slow = partial(jobs.wait_for, tmp_path / "go")
    ask("abandoned", slow)

    assert outcome("next", jobs.process_id).status is JobStatus.DONE
    (tmp_path / "go").touch()
    assert outcome("abandoned", slow).result == "finished"


def test_a_job_stops_at_the_time_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(background, "TIME_LIMIT", 0.05)
    assert (
        outcome("endless", partial(jobs.wait_for, tmp_path / "never")).status is JobStatus.TOO_LONG
    )


def test_a_job_that_hangs_is_killed(monkeypatch):
    monkeypatch.setattr(background, "TIME_LIMIT", 0.1)
    monkeypatch.setattr(background, "_GRACE", 0.1)
    assert outcome("hangs", jobs.hang).status is JobStatus.FAILED


def test_a_crash_is_logged_and_frees_the_slot(caplog):
    assert outcome("crashes", jobs.crash).status is JobStatus.FAILED
    assert "A forecast failed" in caplog.text
    assert outcome("next", jobs.process_id).status is JobStatus.DONE
