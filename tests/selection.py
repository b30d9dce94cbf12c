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
    "board/test_history.py::test_a",
    "board/test_history.py::test_closing",
    "board/test_history.py::test_sheets_and_tables",
    "board/test_history.py::test_undo_goes",
    "web/test_submissions.py",
    # Live updates, and several workers.
    "board/browser/test_live_table.py::test_the_hub_a_sheet_and_the_tv",
    "site/test_serve.py::test_a_first_start",
    "site/test_serve.py::test_a_second_server",
    "site/test_serve.py::test_being_told_to_stop",
    "web/test_live.py",
    # Migrations, backups and stored formats.
    "site/test_backups.py::test_a_backup_taken_during_play",
    "site/test_backups.py::test_restoring",
    "site/test_backups.py::test_serve",
    "site/test_upgrade.py",
    "archives/test_first_release.py::test_its_archive",
    "archives/test_formats.py::test_a_later_format",
    "archives/test_fuzz.py",
    "archives/test_later_releases.py::test_its_backup",
    "archives/test_refusals.py::test_a_failed_write",
    "archives/test_refusals.py::test_an_edit_that_would_break",
    "archives/test_refusals.py::test_an_import_that_was_killed",
    "archives/test_round_trip.py",
    "pictures/test_keeping.py",
    # Ordering, searching and unique names.
    "tables/test_rosters.py::test_a_roster_imports_back",
    "hub/test_campaigns.py::test_the_hub",
    "web/test_names.py",
    "search/test_search.py",
    # Values that PostgreSQL refuses and SQLite takes.
    "tables/test_junk.py",
    "tables/test_rosters.py::test_a_bad_roster",
    "tables/test_spreadsheets.py::test_a_mangled_file",
    "tables/test_spreadsheets.py::test_an_export_imports_back",
    "tables/test_spreadsheets.py::test_one_bad_row",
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
        # The settings shorten the first, and the others share their tabs.
        if is_hypothesis_test(item.function) or "page_for" in item.fixturenames:
            item.add_marker("soak")
