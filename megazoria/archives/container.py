"""The file: gzipped lines of JSON, between a line with the version and one with a checksum.

History goes many records to a line, compressed again. One entry is much like the one before it,
but gzip looks back only 32 kB, which is less than an entry of a large fight.
"""

import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from gzip import BadGzipFile, GzipFile
from io import SEEK_END, BytesIO
from itertools import chain, groupby, islice, pairwise
from pathlib import Path
from typing import IO, Any, Union

import msgspec
import zstandard
from django.utils.translation import gettext as _

from characters.models.character import MAX_CHARACTERS
from characters.models.journal import MAX_PAGES
from characters.models.picture import MAX_PICTURES, MEGABYTE
from combat.models.checks import KEPT
from combat.models.days import MAX_INTERVALS
from combat.models.encounters import MAX_ENCOUNTERS, MAX_HISTORY
from combat.models.equipment import MAX_ITEMS
from megazoria.archives import records
from megazoria.archives.refusals import NEWER, ArchiveRefused, blaming, expect
from megazoria.hosting.scratch import replacing

SUFFIX = ".megazoria"
FORMAT = "megazoria-campaign"
# Pictures and the journal hardly compress. The rest packs into 200 MB.
MAX_PACKED = 500 * MEGABYTE
# A campaign's whole allowance of history, and as much again for its sheets and notes.
MAX_UNPACKED = 2 * MAX_HISTORY
MAX_LINE = 8 * MEGABYTE
MAX_LINES = 100_000
MAX_RECORDS = {
    "item": MAX_ITEMS,
    "character": MAX_CHARACTERS,
    "encounter": MAX_ENCOUNTERS,
    "page": MAX_PAGES,
    "picture": MAX_PICTURES,
    "interval": MAX_INTERVALS,
    "check": 2 * KEPT,
    "plain_roll": 2 * KEPT,
}
# A block of history ends once it holds this much.
BLOCK = 8 * MEGABYTE
# Past this level it takes several times as long for a few bytes in a hundred.
BLOCK_LEVEL = 12

_GZIP = b"\x1f\x8b"
# JSON can spell a NUL, which PostgreSQL can't store.
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_history = msgspec.json.Decoder(Union[records.HISTORY])  # noqa: UP007


class FirstLine(msgspec.Struct):
    format: str
    version: int


class LastLine(msgspec.Struct):
    sha256: str


class Line(msgspec.Struct):
    """As much of any other line as tells its kind. `zstd` is a block of history."""

    tag: str = msgspec.field(name="is")
    zstd: bytes = b""


def pack(contents: Iterable[records.Record]) -> bytes:
    """Raises `ArchiveRefused` for whatever would be too large to import."""
    file, checksum = BytesIO(), hashlib.sha256()
    with GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:
        for line in chain([_line(FirstLine(FORMAT, records.VERSION))], _in_blocks(contents)):
            checksum.update(line)
            packed.write(line)
        packed.write(_line(LastLine(checksum.hexdigest())))
    verify(file)
    return file.getvalue()


def save(archive: bytes, file: Path) -> None:
    """Replaces an earlier archive only with a complete one, and never any other kind of file."""
    if file.exists() and file.stat().st_size:
        try:
            with file.open("rb") as earlier:
                _require_known(next(_lines(earlier), b""))
        except ArchiveRefused:
            text = _("%(file)s exists and isn't a campaign archive, so it was left alone.")
            raise ArchiveRefused(text % {"file": file}) from None
    with replacing(file) as draft:
        draft.write_bytes(archive)


def verify(file: IO[bytes]) -> None:
    """Check that a file is an archive, of a version that we read, whole and within the limits."""
    if file.seek(0, SEEK_END) > MAX_PACKED:
        limit = {"size": MAX_PACKED // MEGABYTE}
        raise ArchiveRefused(_("An archive takes up to %(size)s MB.") % limit)
    file.seek(0)
    is_gzip = file.read(len(_GZIP)) == _GZIP
    lines, checksum = _lines(file), hashlib.sha256()
    last = next(lines, b"") if is_gzip else b""
    _require_known(last)
    for line in lines:
        checksum.update(last)
        last = line
    try:
        trailer = msgspec.json.decode(last, type=LastLine)
    except (ValueError, RecursionError):
        raise _cut_short() from None
    if trailer.sha256 != checksum.hexdigest():
        raise _altered()
    counts, unpacked = Counter[str](), 0
    for _number, tag, line in _records_as_lines(file):
        counts[tag] += 1
        unpacked += len(line)
        _require_within(unpacked, line)
        if tag in MAX_RECORDS and counts[tag] > MAX_RECORDS[tag]:
            text = _("An archive takes up to %(limit)s lines of the kind “%(kind)s”.")
            raise ArchiveRefused(text % {"limit": MAX_RECORDS[tag], "kind": tag})


def unpack(file: IO[bytes], *, pictures: bool) -> Iterator[tuple[int, Any]]:
    """A verified file's pictures, or all its other records, each with the number of its line."""
    for number, tag, line in _records_as_lines(file):
        if (tag == "picture") == pictures:
            with blaming(number):
                expect(rb"\u0000" not in line or not _NUL.search(line), "NUL")
                kind = records.BY_TAG.get(tag)
                record = msgspec.json.decode(line, type=kind) if kind else _history.decode(line)
            yield number, record


def _line(value: msgspec.Struct) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def _in_blocks(contents: Iterable[records.Record]) -> Iterator[bytes]:
    """The records as lines of the file, with each run of history in as few as will hold it."""
    for is_history, run in groupby(contents, lambda record: isinstance(record, records.HISTORY)):
        lines = map(_line, run)
        if not is_history:
            yield from lines
        for first in lines:
            block = bytearray(first)
            while len(block) < BLOCK and (line := next(lines, None)):
                block += line
            yield _line(Line("history", zstandard.compress(block, BLOCK_LEVEL)))


def _records_as_lines(file: IO[bytes]) -> Iterator[tuple[int, str, bytes]]:
    """Each record's JSON, with the number and the `is` of the file's line that it is in."""
    most = BLOCK + MAX_LINE + 1
    for number, (text, _following) in enumerate(pairwise(islice(_lines(file), 1, None)), 2):
        with blaming(number):
            outer = msgspec.json.decode(text, type=Line)
            if outer.tag == "history":
                unpacker = zstandard.ZstdDecompressor()
                text = unpacker.stream_reader(outer.zstd, read_across_frames=True).read(most)
                expect(len(text) < most, "zstd")
        for line in BytesIO(text):
            yield number, outer.tag, line


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    size = 0
    try:
        with GzipFile(fileobj=file, mode="rb") as packed:
            for number, line in enumerate(iter(lambda: packed.readline(MAX_LINE + 1), b""), 1):
                size += len(line)
                _require_within(size, line, number)
                yield line
    except EOFError:
        raise _cut_short() from None
    except (BadGzipFile, zlib.error):
        raise _altered() from None


def _require_known(line: bytes) -> None:
    try:
        header = msgspec.json.decode(line, type=FirstLine)
    except (ValueError, RecursionError):
        header = None
    if not header or header.format != FORMAT or header.version < 1:
        raise ArchiveRefused(_("This file isn't a campaign archive."))
    if header.version > records.VERSION:
        raise ArchiveRefused(NEWER)


def _require_within(unpacked: int, line: bytes, number: int = 1) -> None:
    if unpacked > MAX_UNPACKED or number > MAX_LINES or len(line) > MAX_LINE:
        raise ArchiveRefused(
            _("Unpacked, an archive takes up to %(size)s MB in %(lines)s lines of %(line)s MB.")
            % {"size": MAX_UNPACKED // MEGABYTE, "lines": MAX_LINES, "line": MAX_LINE // MEGABYTE}
        )


def _cut_short() -> ArchiveRefused:
    return ArchiveRefused(_("This archive is cut short. Download or copy it again."))


def _altered() -> ArchiveRefused:
    return ArchiveRefused(_("This archive is damaged, or was altered after it was exported."))
