"""Temporary folders that don't pile up, even when the process that made one is killed."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from filelock import FileLock

if sys.platform == "darwin":
    import fcntl

PREFIX = ".megazoria-scratch-"


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Yield a path to write to. It replaces `file`, all at once, if the block ends normally."""
    with scratch_folder(file.parent) as folder:
        draft = folder / "draft"
        yield draft
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
            if sys.platform == "darwin":
                # There, fsync leaves the file in the drive's cache. Network drives refuse this.
                with suppress(OSError):
                    fcntl.fcntl(stream, fcntl.F_FULLFSYNC)
        draft.replace(file)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yield a private, empty folder under `parent`, and remove it afterwards.

    It is locked while in use, which is how `remove_leftovers` tells it from an abandoned one.
    """
    remove_leftovers(parent)
    remove_leftovers(settings.DATA_DIR)
    with TemporaryDirectory(prefix=PREFIX, dir=parent) as name:
        folder = Path(name).resolve()
        with FileLock(folder / "lock"), _linked_from_the_data_folder(folder):
            (folder / "files").mkdir()
            yield folder / "files"


def remove_leftovers(parent: Path) -> None:
    """Remove the scratch folders of killed processes that are in `parent`, or linked from it."""
    for entry in parent.glob(f"{PREFIX}*"):
        # One that is still locked, or is another user's, is left alone.
        with suppress(OSError):
            folder = entry.resolve()
            # "files" is made after the lock is taken, so a folder without it may be brand new.
            if folder.name == entry.name and (folder / "files").exists():
                with FileLock(folder / "lock", blocking=False):
                    shutil.rmtree(folder / "files")
                shutil.rmtree(folder)
            if entry.is_symlink() and not folder.exists():
                entry.unlink()


@contextmanager
def _linked_from_the_data_folder(folder: Path) -> Iterator[None]:
    """Link to a scratch folder from the data folder, so that a later command finds any leftover."""
    link: Path = settings.DATA_DIR / folder.name
    # Making a backup matters more: the data's disk may be full, or not allow links.
    with suppress(OSError):
        link.symlink_to(folder)
    try:
        yield
    finally:
        if link.is_symlink():
            link.unlink()
