"""A backup is a ZIP file holding the site as one SQLite database, whichever database it runs on.

So any backup restores on either, with no database tools, and the ZIP's checksum covers every byte.
"""

import errno
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections
from django.utils.translation import gettext as _

from megazoria.hosting import copying
from megazoria.hosting.failures import is_damage, is_out_of_space, is_storage_failure
from megazoria.hosting.lock import lock_data_folder, refuse_if_used_elsewhere
from megazoria.hosting.schema import Schema
from megazoria.hosting.scratch import replacing, scratch_folder

MEMBER = "megazoria.sqlite3"
ZIP_FAULTS = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)


class DamagedDatabase(CommandError):
    def __init__(self, reason: object) -> None:
        message = _(
            "The database is damaged (%(reason)s). Nothing was changed, and no backup was made "
            "or replaced. Restore a good backup with “megazoria restore FILE”."
        )
        super().__init__(message % {"reason": reason})


def back_up(file: Path) -> None:
    """Write a backup. It replaces an earlier one only after passing the checks of a restore."""
    with _plain_errors(file, writing_in=file.parent), _reporting_damage():
        schema = Schema()
        if not schema.holds_a_site:
            raise CommandError(
                _("There is no site in %(folder)s to back up.") % {"folder": settings.DATA_DIR}
            )
        if connection.vendor != "sqlite":
            schema.refuse_if_ahead()
        if file.exists() and file.stat().st_size and not _is_backup(file):
            raise CommandError(
                _("%(file)s exists and isn't a backup, so it was left alone.") % {"file": file}
            )
        with replacing(file) as draft:
            database = draft.with_name(MEMBER)
            copying.copy_out(database)
            with copying.attached(database) as alias:
                if fault := _first_fault(alias):
                    raise DamagedDatabase(fault)
            _zip(database, draft)


def keep_a_copy(occasion: str) -> Path:
    """Back up into the data folder, under a name that starts with `occasion`."""
    file = _new_path(occasion, ".zip")
    back_up(file)
    return file


def restore(file: Path) -> Path | None:
    """Replace the site with a backup. Returns where the replaced data was kept, if it had any."""
    with (
        _plain_errors(file, writing_in=settings.DATA_DIR),
        lock_data_folder(),
        scratch_folder(settings.DATA_DIR) as folder,
    ):
        refuse_if_used_elsewhere()
        database = _unpack(file, folder)
        kept = _keep_current_data()
        copying.copy_in(database)
    return kept


def _zip(database: Path, file: Path) -> None:
    """Write the ZIP file, and read it back against its checksum."""
    file.touch(mode=0o600)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.write(database, MEMBER)
    try:
        with ZipFile(file) as archive:
            intact = archive.testzip() is None
    except ZIP_FAULTS:
        intact = False
    if not intact:
        raise OSError(errno.EIO, os.strerror(errno.EIO))


def _unpack(file: Path, folder: Path) -> Path:
    """Extract the backup's database, check it, and migrate it to this version."""
    damaged = CommandError(
        _("%(file)s isn't a Megazoria backup, or is damaged. Nothing was changed.") % {"file": file}
    )
    if file.name == MEMBER or (file / MEMBER).is_file():
        raise CommandError(
            _("%(file)s has been unzipped. Restore the ZIP file, or zip this again.")
            % {"file": file}
        )
    try:
        with ZipFile(file) as archive:
            # One that was unzipped and zipped again may have it in a folder.
            [member] = [each for each in archive.infolist() if Path(each.filename).name == MEMBER]
            if member.file_size > shutil.disk_usage(folder).free:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            database = Path(archive.extract(member, folder))
        with copying.attached(database) as alias:
            schema = Schema(alias)
            if not schema.holds_a_site or _first_fault(alias):
                raise damaged
            schema.refuse_if_ahead()
            call_command("migrate", database=alias, verbosity=0, interactive=False)
    except (*ZIP_FAULTS, DatabaseError) as error:
        # A full disk says nothing about the backup.
        if is_storage_failure(error):
            raise
        raise damaged from error
    return database


def _first_fault(alias: str) -> str | None:
    """The first thing that SQLite finds wrong with a database's pages, indexes or references."""
    with connections[alias].cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)")
        [(finding,)] = cursor.fetchall()
        if finding != "ok":
            return " ".join(finding.split())
        cursor.execute("PRAGMA foreign_key_check")
        if broken := cursor.fetchone():
            table, _row, parent, _key = broken
            return f"{table} → {parent}"
    return None


def _keep_current_data() -> Path | None:
    try:
        with _reporting_damage():
            return keep_a_copy("before-restore") if Schema().holds_a_site else None
    except DamagedDatabase:
        if connection.vendor != "sqlite":
            raise
    # Damage is the usual reason to restore. No backup of it would restore, so its files are moved.
    connection.close()
    kept = _new_path("damaged", ".sqlite3")
    database = Path(connection.settings_dict["NAME"])
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{ending}")).exists():
            shutil.move(part, f"{kept}{ending}")
    database.touch(mode=0o600)
    return kept


def _new_path(occasion: str, ending: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{ending}"


def _is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return MEMBER in archive.namelist()
    except ZIP_FAULTS:
        return False


@contextmanager
def _plain_errors(file: Path, writing_in: Path) -> Iterator[None]:
    """Turn a file's error into a message. A full disk is named by the folder that needs room."""
    try:
        yield
    except (OSError, DatabaseError) as error:
        if is_out_of_space(error):
            raise CommandError(f"{writing_in.resolve()}: {os.strerror(errno.ENOSPC)}") from error
        if isinstance(error, OSError):
            raise CommandError(f"{file}: {error.strerror}") from error
        raise


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if is_damage(error):
            raise DamagedDatabase(error) from error
        raise
