"""Keeps servers, upgrades and restores from getting in each other's way."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

# PostgreSQL names its advisory locks by number. Any will do.
STARTING = 0x6D656761


@contextmanager
def lock_data_folder() -> Iterator[None]:
    """Hold the lock, or refuse. The system releases it if the process is killed."""
    lock = FileLock(settings.DATA_DIR / "server.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise CommandError(
            _("Megazoria is already running on the data in %(folder)s. Stop it first.")
            % {"folder": settings.DATA_DIR}
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def starting_in_turn() -> Iterator[None]:
    """Have servers that share a PostgreSQL set it up one at a time. This ends by disconnecting."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [STARTING])
    try:
        yield
    finally:
        connection.close()


def workers_elsewhere() -> int:
    """How many workers are running on this PostgreSQL. Each listens there for live updates."""
    return sum(query.startswith("LISTEN") for query in _last_queries_of_others())


def refuse_if_used_elsewhere() -> None:
    """Refuse if a server in another folder or on another machine is using this PostgreSQL site."""
    if _last_queries_of_others():
        raise CommandError(_("Another Megazoria is using this database. Stop it first."))


def _last_queries_of_others() -> list[str]:
    if connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT query FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = current_setting('application_name')"
            " AND pid <> pg_backend_pid()"
        )
        return [query for (query,) in cursor.fetchall()]
