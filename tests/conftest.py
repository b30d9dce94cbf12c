import gc
from random import Random
from unittest.mock import patch

import pytest
from _pytest import runner
from cachetools import LRUCache
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from combat.encounters import storage
from combat.operations import history
from megazoria.demo import create_demo
from tests.building import built_once
from tests.soaking import length
from tests.table import PASSWORD, Table

pytest_plugins = [
    "tests.answering",
    "tests.browser.fixtures",
    "tests.selection",
    "tests.site.fixtures",
]

# Fewer collections than Python's default, which slow the suite down.
gc.set_threshold(20_000, 20, 100)

# The same examples in every run, and no verdict on how fast the machine is.
settings.register_profile(
    "repeatable",
    max_examples=length(25, 100),
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

_demo = built_once(create_demo)


def pytest_runtest_protocol(item, nextitem):
    """Run each test under one huge frame, which saves a fifth of a request's time.

    CPython keeps frames in blocks of 16 KB, and asks the system for a new block each time that a
    call crosses the end of one: hundreds of times in a request. A huge frame gets a huge block.
    """
    return runner.pytest_runtest_protocol(item, nextitem)


pytest_runtest_protocol.__code__ = pytest_runtest_protocol.__code__.replace(co_stacksize=2**16)


def pytest_collection_finish():
    # What has been imported is never garbage, so no later collection need look through it.
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The settings skip the migrations, which are recorded here as if they had run."""
    with django_db_blocker.unblock():
        call_command("migrate", fake=True, verbosity=0)
    with patch("django.test.testcases.call_command", _flush):
        yield


def _flush(*command, **options):
    """Django's would also delete the permissions, and spend a tenth of a second on new ones."""
    kept = {"auth_permission", "django_content_type"}
    tables = set(connection.introspection.django_table_names(only_existing=True)) - kept
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), sorted(tables)))


@pytest.fixture
def table(db):
    """A 3d6 campaign with a GM, two players and an outsider."""
    return Table()


@pytest.fixture
def demo(db):
    """The demo campaigns, with the users `gm` and `player`."""
    assert _demo(PASSWORD)


@pytest.fixture
def hero(table):
    """VAC 14, VDC 14, physique 10, a sword in hand and a pistol at the belt. Pau plays him."""
    stats = {
        "strength": 14,
        "agility": 14,
        "skills": [{"name": "Climb", "level": 2, "characteristic": "strength"}],
    }
    gear = ["sword", "ancient-metal"], ["handgun-.3x"]
    return table.character("Íñigo", *gear, owner=table.player, stats=stats)


@pytest.fixture
def bandit(table):
    """An ordinary person with an axe."""
    return table.character("Bandit", ["axe"], kind="template")


@pytest.fixture
def seat(table, hero, bandit):
    """Íñigo, then Bandit 1, then Bandit 2, at the start of round 1."""
    seat = table.prepared([hero], [bandit], copies=2)
    totals = {"Íñigo": "18", "Bandit 1": "10", "Bandit 2": "3"}
    dice = {f"dice-initiative-{seat[name].id}": total for name, total in totals.items()}
    assert seat.post("act/begin", **dice).status_code == 200
    return seat


@pytest.fixture
def forget_caches():
    """A function that makes the process forget what it has read, as a restart would."""

    def forget():
        # What is frozen is hidden from the search.
        gc.unfreeze()
        for cache in gc.get_objects():
            if type(cache) is LRUCache:
                cache.clear()
        gc.freeze()
        storage._digested.cache_clear()

    return forget


@pytest.fixture(autouse=True)
def in_english():
    """A request in Spanish leaves its language on in the test's thread."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """The app's own dice fall the same way in every run."""
    monkeypatch.setattr(history.chance, "randint", Random(1).randint)
