"""Telling a disk or a database that is in trouble from a mistake in the program."""

import errno
import sqlite3
from collections.abc import Iterator

from django.db import OperationalError

DISK_ERRORS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO}


class UploadNotStored(Exception):
    """A request's body was too large to hold in memory, and the disk wouldn't take it."""


def is_storage_failure(error: BaseException) -> bool:
    """Whether this comes from a full or failing disk, or a busy or unreachable database."""
    # SQLite reports bad SQL as an operational error too.
    return _sqlite_code(error) != sqlite3.SQLITE_ERROR and any(
        isinstance(cause, OperationalError | UploadNotStored)
        or (isinstance(cause, OSError) and cause.errno in DISK_ERRORS)
        for cause in _causes(error)
    )


def is_out_of_space(error: BaseException) -> bool:
    """Whether a file or a SQLite database found its disk full."""
    code = getattr(error, "errno", None)
    return code == errno.ENOSPC or _sqlite_code(error) == sqlite3.SQLITE_FULL


def is_damage(error: BaseException) -> bool:
    """Whether this comes from a damaged SQLite file."""
    return _sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _sqlite_code(error: BaseException) -> int:
    codes = (getattr(cause, "sqlite_errorcode", 0) for cause in _causes(error))
    # The higher bits only add detail.
    return next(filter(None, codes), 0) & 0xFF


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and those that led to it, since libraries wrap a disk's error in their own."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
