"""Answers to the odds' questions, without other processes."""

from itertools import islice

import pytest

from combat.lib import background
from combat.odds.engine import here


@pytest.fixture
def answers_at_once(monkeypatch):
    """Every question is done at once. Call this with a number, to stop at so many results."""
    answers, most = {}, []

    def ask(question, job, asker, **_):
        if question not in answers:
            *_, result = islice(job(here), min(most, default=None))
            answers[question] = background.Answer(result, done=True)
        return answers[question]

    monkeypatch.setattr(background, "ask", ask)
    return most.append


@pytest.fixture(autouse=True)
def no_job_outlives_its_test(monkeypatch):
    # The other tests keep every core busy.
    monkeypatch.setattr(background, "NICENESS", 0)
    yield
    background.stop()
