import pytest

from combat.lib import background
from combat.systems import SYSTEMS
from tests.guards.world import new_world

pytest.register_assert_rewrite("tests.guards.chronicle")


@pytest.fixture(autouse=True)
def forecasts_wait(monkeypatch):
    """Or every visit to a forecast would start a process."""
    monkeypatch.setattr(background, "ask", lambda *_, **__: background.Answer())


def pytest_generate_tests(metafunc):
    """Each test runs in every system, unless it names its own."""
    marker = metafunc.definition.get_closest_marker("parametrize")
    if "system" in metafunc.fixturenames and not marker:
        metafunc.parametrize("system", SYSTEMS)


@pytest.fixture
def world(system, db):
    return new_world(system)
