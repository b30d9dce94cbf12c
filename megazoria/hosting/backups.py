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
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections
from django.utils.translation import gettext as _

from megazoria.hosting import copying
from megazoria.hosting.lock import refuse_if_served_elsewhere, sole_use
from megazoria.hosting.schema import Schema

MEMBER = "megazoria.sqlite3"
ZIP_FAULTS = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)
SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def back_up(file: Path) -> None:
    schema = Schema()
    if not schema.holds_a_site:
        raise CommandError(
            _("There is no site in %(folder)s to back up.") % {"folder": settings.DATA_DIR}
        )
    if schema.is_ahead and connection.vendor != "sqlite":
        raise CommandError(_("This data is from a newer version of Megazoria. Upgrade first."))
    with _plain_errors(file):
        if file.exists() and file.stat().st_size and not _is_backup(file):
            raise CommandError(
                _("%(file)s exists and isn't a backup, so it was left alone.") % {"file": file}
            )
        # Written beside its place and then moved, so that a failure spares an earlier backup.
        with TemporaryDirectory(dir=file.parent) as folder:
            database, draft = Path(folder, MEMBER), Path(folder, "backup.zip")
            copying.copy_out(database)
            draft.touch(mode=0o600)
            with draft.open("r+b") as stream:
                with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
                    archive.write(database, MEMBER)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)


def keep_a_copy(occasion: str) -> Path:
    file = _place_for(occasion, ".zip")
    back_up(file)
    return file


def restore(file: Path) -> Path | None:
    """Replace the site with a backup. Returns where what it replaced was kept, if anything."""
    with _plain_errors(file), sole_use(), TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        refuse_if_served_elsewhere()
        database = _unpack(file, Path(folder))
        kept = _keep_the_present()
        copying.copy_in(database)
    return kept


def _unpack(file: Path, folder: Path) -> Path:
    """The backup's database, checked and migrated to this version."""
    damaged = CommandError(
        _("%(file)s isn't a Megazoria backup, or is damaged. Nothing was changed.") % {"file": file}
    )
    if _is_unzipped(file):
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
            if not schema.holds_a_site or not _is_sound(alias):
                raise damaged
            if schema.is_ahead:
                raise CommandError(
                    _("This data is from a newer version of Megazoria. Upgrade first.")
                )
            call_command("migrate", database=alias, verbosity=0, interactive=False)
    except (*ZIP_FAULTS, DatabaseError) as error:
        raise damaged from error
    return database


def _is_unzipped(file: Path) -> bool:
    return file.name == MEMBER or (file / MEMBER).is_file()


def _is_sound(alias: str) -> bool:
    with connections[alias].cursor() as cursor:
        cursor.execute("PRAGMA integrity_check")
        intact = cursor.fetchall() == [("ok",)]
        cursor.execute("PRAGMA foreign_key_check")
        return intact and not cursor.fetchone()


def _keep_the_present() -> Path | None:
    try:
        return keep_a_copy("before-restore") if Schema().holds_a_site else None
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorname", None) not in SQLITE_DAMAGE:
            raise
    # A database too damaged to read is the usual reason to restore. Its files are kept as they are.
    connection.close()
    kept = _place_for("damaged", ".sqlite3")
    database = Path(connection.settings_dict["NAME"])
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{ending}")).exists():
            shutil.move(part, f"{kept}{ending}")
    database.touch(mode=0o600)
    return kept


def _place_for(occasion: str, ending: str) -> Path:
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
def _plain_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}") from error
