"""The file: gzipped lines of JSON, between a line with the version and one with a checksum."""

import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from gzip import BadGzipFile, GzipFile
from io import SEEK_END, BytesIO
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import IO

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from combat.storage import UnknownFormat
from megazoria.archives import records
from megazoria.archives.refusals import Refused, Unsound, expect
from megazoria.hosting.limits import MEGABYTE
from megazoria.hosting.scratch import replacing

SUFFIX = ".megazoria"
FORMAT = "megazoria-campaign"

MAX_PACKED = 50 * MEGABYTE
MAX_UNPACKED = 200 * MEGABYTE
MAX_LINE = 8 * MEGABYTE
MAX_LINES = 100_000
# These are held in memory while an archive is checked; history only passes through.
MAX_RECORDS = {records.Item: 5_000, records.Character: 10_000, records.Encounter: 5_000}

_GZIP = b"\x1f\x8b"
# JSON can spell a NUL, which PostgreSQL can't store.
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_decoder = msgspec.json.Decoder(records.AnyRecord)


class Header(msgspec.Struct):
    format: str
    version: int


class Trailer(msgspec.Struct):
    sha256: str


def pack(contents: Iterable[records.Record]) -> bytes:
    """Refuses whatever would be too large to import."""
    file, checksum = BytesIO(), hashlib.sha256()
    with GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:

        def trailer() -> Iterator[Trailer]:
            yield Trailer(checksum.hexdigest())

        values = chain([Header(FORMAT, records.VERSION)], _counted(contents), trailer())
        for line in _measured(msgspec.json.encode(value) + b"\n" for value in values):
            checksum.update(line)
            packed.write(line)
    _require_small(file)
    return file.getvalue()


def save(archive: bytes, file: Path) -> None:
    """Replaces an earlier archive only with a complete one, and never any other kind of file."""
    if file.exists() and file.stat().st_size and not _is_archive(file):
        raise Refused(
            _("%(file)s exists and isn't a campaign archive, so it was left alone.")
            % {"file": file}
        )
    with replacing(file) as draft:
        draft.write_bytes(archive)


def verify(file: IO[bytes]) -> None:
    """That it is an archive, of a version that we read, and whole."""
    _require_small(file)
    file.seek(0)
    if file.read(len(_GZIP)) != _GZIP:
        raise _not_an_archive()
    lines, checksum = _lines(file), hashlib.sha256()
    last = next(lines, b"")
    _require_known(last)
    for line in lines:
        checksum.update(last)
        last = line
    try:
        trailer = msgspec.json.decode(last, type=Trailer)
    except (ValueError, RecursionError):
        raise _cut_short() from None
    if trailer.sha256 != checksum.hexdigest():
        raise _altered()


def unpack(file: IO[bytes]) -> Iterator[tuple[int, records.AnyRecord]]:
    """The records of a verified file, each with the number of its line."""
    counts = Counter[type]()
    between = (line for line, _following in pairwise(islice(_lines(file), 1, None)))
    for number, line in enumerate(between, 2):
        with blaming(number):
            expect(rb"\u0000" not in line or not _NUL.search(line), "NUL")
            record = _decoder.decode(line)
        _count(record, counts)
        yield number, record


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Turn whatever a line's data makes go wrong into a refusal."""
    try:
        yield
    except Refused:
        raise
    except UnknownFormat:
        raise _newer() from None
    # The data is tried on the code that will have to read it, which can fail in any way.
    except Exception as error:
        raise Refused(
            _("Line %(line)s of the archive holds something that can't be played (%(detail)s).")
            % {"line": line, "detail": _detail(error)[:200]}
        ) from error


def _is_archive(file: Path) -> bool:
    with file.open("rb") as stream:
        try:
            _require_known(next(_lines(stream), b""))
        except Refused:
            return False
    return True


def _detail(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return " ".join(error.messages)
    return str(error) if isinstance(error, Unsound | msgspec.MsgspecError) else repr(error)


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    try:
        with GzipFile(fileobj=file, mode="rb") as packed:
            yield from _measured(iter(lambda: packed.readline(MAX_LINE + 1), b""))
    except EOFError:
        raise _cut_short() from None
    except (BadGzipFile, zlib.error):
        raise _altered() from None


def _require_known(line: bytes) -> None:
    try:
        header = msgspec.json.decode(line, type=Header)
    except (ValueError, RecursionError):
        raise _not_an_archive() from None
    if header.format != FORMAT or header.version < 1:
        raise _not_an_archive()
    if header.version > records.VERSION:
        raise _newer()


def _require_small(file: IO[bytes]) -> None:
    if file.seek(0, SEEK_END) > MAX_PACKED:
        raise Refused(_("An archive takes up to %(size)s MB.") % {"size": MAX_PACKED // MEGABYTE})


def _measured(lines: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for number, line in enumerate(lines, 1):
        size += len(line)
        if size > MAX_UNPACKED or number > MAX_LINES or len(line) > MAX_LINE:
            raise Refused(
                _("Unpacked, an archive takes up to %(size)s MB in %(lines)s lines of %(line)s MB.")
                % {
                    "size": MAX_UNPACKED // MEGABYTE,
                    "lines": MAX_LINES,
                    "line": MAX_LINE // MEGABYTE,
                }
            )
        yield line


def _counted(contents: Iterable[records.Record]) -> Iterator[records.Record]:
    counts = Counter[type]()
    for record in contents:
        _count(record, counts)
        yield record


def _count(record: records.Record, counts: Counter[type]) -> None:
    counts[type(record)] += 1
    if counts[type(record)] > MAX_RECORDS.get(type(record), MAX_LINES):
        raise Refused(
            _(
                "An archive takes up to %(item)s items, %(character)s characters and "
                "%(encounter)s encounters."
            )
            % {kind.__struct_config__.tag: limit for kind, limit in MAX_RECORDS.items()}
        )


def _not_an_archive() -> Refused:
    return Refused(_("This file isn't a campaign archive."))


def _newer() -> Refused:
    return Refused(_("This archive is from a newer version of Megazoria. Upgrade this site first."))


def _cut_short() -> Refused:
    return Refused(_("This archive is cut short. Download or copy it again."))


def _altered() -> Refused:
    return Refused(_("This archive is damaged, or was altered after it was exported."))
