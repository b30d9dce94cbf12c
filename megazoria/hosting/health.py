"""Whether the site can read and save its data. The check is cheap while all is well."""

import secrets
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event

from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, connection

from characters.models import User

# More than an action writes, so that a disk with only a few pages left doesn't pass.
TRIAL_BYTES = 256 * 1024

# Set by a request that storage failed, and cleared by the next trial write that succeeds.
storage_failed = Event()


def problem() -> str | None:
    try:
        User.objects.exists()
    except DatabaseError:
        return "database unavailable"
    try:
        if connection.vendor == "sqlite":
            _try_the_disk()
        if storage_failed.is_set():
            _try_the_database()
            storage_failed.clear()
    except (DatabaseError, OSError):
        return "can't save: the disk may be full"
    return None


def _try_the_disk() -> None:
    """Write a small file and delete it. It is gone too soon to wear the disk."""
    with TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as file:
        file.write(bytes(TRIAL_BYTES))


def _try_the_database() -> None:
    """Commit a row and delete it. A session will do, since it belongs to no one."""
    session = SessionStore()
    session["trial"] = secrets.token_urlsafe(TRIAL_BYTES)
    session.create()
    session.delete()
