"""One server to a data folder, and no restoring under it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout


@contextmanager
def sole_use() -> Iterator[None]:
    """The system lets go of the lock when its process ends, even if that was killed."""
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
