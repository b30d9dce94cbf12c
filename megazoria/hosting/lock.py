"""Stops a second server, or a restore, from running on data that a server is using."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout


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


def refuse_if_served_elsewhere() -> None:
    """A PostgreSQL site may be served from another folder or machine, which the lock can't see."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = current_setting('application_name')"
            " AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone():
            raise CommandError(_("Another Megazoria is using this database. Stop it first."))
