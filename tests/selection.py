"""Which tests run again on PostgreSQL, and which run in `make quick`.

A test joins either set by its marker, `@pytest.mark.postgres` or `@pytest.mark.quick`, or by being
under one of these paths.
"""

import pytest
from hypothesis import is_hypothesis_test

POSTGRES = (
    # Concurrency, locks and failed writes.
    "site/test_faults.py",
    "members/test_double_sign_up.py",
    "journal/test_editing.py",
    "board/test_history.py",
    "web/test_submissions.py",
    # Live updates, and several workers.
    "board/browser/test_live_table.py::test_the_hub_a_sheet_and_the_tv",
    "site/test_serve.py::test_a_first_start",
    "site/test_serve.py::test_a_second_server",
    "site/test_serve.py::test_being_told_to_stop",
    "web/test_live.py",
    # Migrations, backups and stored formats.
    "board/browser/test_outages.py::test_an_open_board_shows_a_restored_fight",
    "site/test_backups.py",
    "site/test_upgrade.py",
    "archives/test_first_release.py",
    "archives/test_formats.py",
    "archives/test_fuzz.py",
    "archives/test_later_releases.py",
    "archives/test_refusals.py",
    "archives/test_round_trip.py",
    "pictures/test_keeping.py",
    # Ordering, searching and unique names.
    "tables/test_rosters.py",
    "hub/test_campaigns.py",
    "web/test_names.py",
    "search/test_search.py",
    # Values that PostgreSQL refuses and SQLite takes.
    "tables/test_junk.py",
    "tables/test_spreadsheets.py",
    "guards/test_junk.py",
)
QUICK = (
    "interface/",
    "rules/",
    "site/test_completeness.py",
    "board/pool/test_round.py",
    "board/test_attacking.py",
    "board/test_history.py",
    "sheets/test_sheets.py",
    "board/test_staging.py",
    "web/test_wording.py",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: depends on the database, so runs on both")
    config.addinivalue_line("markers", "soak: runs at full length in `make soak`")
    config.addinivalue_line("markers", "quick: runs in `make quick`")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        path = item.nodeid.removeprefix("tests/")
        if path.startswith(POSTGRES) or "postgres" in item.fixturenames:
            item.add_marker("postgres")
        if path.startswith(QUICK):
            item.add_marker("quick")
        # The settings and the fixture shorten these.
        if is_hypothesis_test(item.function) or "inspect_as" in item.fixturenames:
            item.add_marker("soak")
