import pytest

from combat import background
from combat.systems import SYSTEMS
from tests.web.guards.world import World


@pytest.fixture(autouse=True)
def forecasts_wait(monkeypatch):
    """Or every visit to a forecast would start a process."""
    monkeypatch.setattr(background, "ask", lambda *_: background.Report(background.Stage.QUEUED))


@pytest.fixture(params=SYSTEMS)
def system(request, db):
    return request.param


@pytest.fixture
def world(system):
    return World(system)
