"""The file: gzipped lines of JSON, between a line with the version and one with a checksum.

History goes many records to a line, compressed again. One entry is much like the one before it,
but gzip looks back only 32 kB, which is less than an entry of a large fight.
"""

import hashlib
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from gzip import BadGzipFile, GzipFile
from io import SEEK_END, BytesIO
from itertools import chain, groupby, islice, pairwise
from pathlib import Path
from typing import IO

import msgspec
import zstandard
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models.character import MAX_CHARACTERS
from combat.encounters.formats import UnknownFormat
from combat.models.encounters import MAX_ENCOUNTERS, MAX_HISTORY, MEGABYTE
from combat.models.equipment import MAX_ITEMS
from megazoria.archives import records
from megazoria.archives.refusals import ArchiveRefused, Unsound, expect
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
    records.Item: MAX_ITEMS,
    records.Character: MAX_CHARACTERS,
    records.Encounter: MAX_ENCOUNTERS,
}

# A block of history ends once it holds this much.
BLOCK = 8 * MEGABYTE
# Past this level it takes several times as long for a few bytes in a hundred.
BLOCK_LEVEL = 12

_GZIP = b"\x1f\x8b"
# JSON can spell a NUL, which PostgreSQL can't store.
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_decoder = msgspec.json.Decoder(records.AnyRecord)


class FirstLine(msgspec.Struct):
    format: str
    version: int


class LastLine(msgspec.Struct):
    sha256: str


class Block(msgspec.Struct, tag_field="is", tag="history"):
    """Lines of history, compressed together."""

    zstd: bytes


class MaybeBlock(msgspec.Struct):
    """As much of any line as tells whether it is a `Block`."""

    zstd: bytes | None = None


def pack(contents: Iterable[records.Record]) -> bytes:
    """Refuses whatever would be too large to import."""
    file, checksum = BytesIO(), hashlib.sha256()
    with GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:

        def trailer() -> Iterator[LastLine]:
            yield LastLine(checksum.hexdigest())

        header = _line(FirstLine(FORMAT, records.VERSION))
        lines = chain([header], _in_blocks(_counted(contents)), map(_line, trailer()))
        for line in _measured(lines):
            checksum.update(line)
            packed.write(line)
    _require_small(file)
    return file.getvalue()


def save(archive: bytes, file: Path) -> None:
    """Replaces an earlier archive only with a complete one, and never any other kind of file."""
    if file.exists() and file.stat().st_size and not _is_archive(file):
        raise ArchiveRefused(
            _("%(file)s exists and isn't a campaign archive, so it was left alone.")
            % {"file": file}
        )
    with replacing(file) as draft:
        draft.write_bytes(archive)


def verify(file: IO[bytes]) -> None:
    """Check that a file is an archive, of a version that we read, and whole."""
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
        trailer = msgspec.json.decode(last, type=LastLine)
    except (ValueError, RecursionError):
        raise _cut_short() from None
    if trailer.sha256 != checksum.hexdigest():
        raise _altered()
    # Unpacking is quick and checking is slow, so one that is too large is refused first.
    for _each in _records_as_lines(file):
        pass


def unpack(file: IO[bytes], *, history: bool = True) -> Iterator[tuple[int, records.AnyRecord]]:
    """The records of a verified file, each with the number of its line.

    Without `history`, the blocks of it are skipped.
    """
    counts = Counter[type]()
    for number, line in _records_as_lines(file, history=history):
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
    except ArchiveRefused:
        raise
    except UnknownFormat:
        raise _newer() from None
    # The data is tried on the code that will have to read it, which can fail in any way.
    except Exception as error:
        raise ArchiveRefused(
            _("Line %(line)s of the archive holds something that can't be played (%(detail)s).")
            % {"line": line, "detail": _detail(error)[:200]}
        ) from error


def _is_archive(file: Path) -> bool:
    with file.open("rb") as stream:
        try:
            _require_known(next(_lines(stream), b""))
        except ArchiveRefused:
            return False
    return True


def _detail(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return " ".join(error.messages)
    return str(error) if isinstance(error, Unsound | msgspec.MsgspecError) else repr(error)


def _line(value: msgspec.Struct) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def _in_blocks(contents: Iterable[records.Record]) -> Iterator[bytes]:
    """The records as lines of the file, with each run of history in as few as will hold it."""
    unpacked = 0
    for is_history, run in groupby(contents, lambda record: isinstance(record, records.History)):
        block = bytearray()
        for line in map(_line, run):
            unpacked += len(line)
            _require_within(unpacked, line)
            if not is_history:
                yield line
                continue
            if len(block) >= BLOCK:
                yield _line(Block(zstandard.compress(block, BLOCK_LEVEL)))
                block.clear()
            block += line
        if block:
            yield _line(Block(zstandard.compress(block, BLOCK_LEVEL)))


def _records_as_lines(file: IO[bytes], *, history: bool = True) -> Iterator[tuple[int, bytes]]:
    """Each record's JSON, with the number of the file's line that it is in."""
    unpacked = 0
    between = (line for line, _following in pairwise(islice(_lines(file), 1, None)))
    for number, outer in enumerate(between, 2):
        with blaming(number):
            block = msgspec.json.decode(outer, type=MaybeBlock).zstd
            if block is not None and not history:
                continue
            text = outer if block is None else _decompressed(block, BLOCK + MAX_LINE + 1)
        for line in BytesIO(text):
            unpacked += len(line)
            _require_within(unpacked, line)
            yield number, line


def _decompressed(block: bytes, most: int) -> bytes:
    with zstandard.ZstdDecompressor().stream_reader(block, read_across_frames=True) as reader:
        text = reader.read(most)
    expect(len(text) < most, "zstd")
    return text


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
        header = msgspec.json.decode(line, type=FirstLine)
    except (ValueError, RecursionError):
        raise _not_an_archive() from None
    if header.format != FORMAT or header.version < 1:
        raise _not_an_archive()
    if header.version > records.VERSION:
        raise _newer()


def _require_small(file: IO[bytes]) -> None:
    if file.seek(0, SEEK_END) > MAX_PACKED:
        raise ArchiveRefused(
            _("An archive takes up to %(size)s MB.") % {"size": MAX_PACKED // MEGABYTE}
        )


def _measured(lines: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for number, line in enumerate(lines, 1):
        size += len(line)
        _require_within(size, line, number)
        yield line


def _require_within(unpacked: int, line: bytes, number: int = 1) -> None:
    if unpacked > MAX_UNPACKED or number > MAX_LINES or len(line) > MAX_LINE:
        raise ArchiveRefused(
            _("Unpacked, an archive takes up to %(size)s MB in %(lines)s lines of %(line)s MB.")
            % {"size": MAX_UNPACKED // MEGABYTE, "lines": MAX_LINES, "line": MAX_LINE // MEGABYTE}
        )


def _counted(contents: Iterable[records.Record]) -> Iterator[records.Record]:
    counts = Counter[type]()
    for record in contents:
        _count(record, counts)
        yield record


def _count(record: records.Record, counts: Counter[type]) -> None:
    counts[type(record)] += 1
    if counts[type(record)] > MAX_RECORDS.get(type(record), math.inf):
        raise ArchiveRefused(
            _(
                "An archive takes up to %(item)s items, %(character)s characters and "
                "%(encounter)s encounters."
            )
            % {kind.__struct_config__.tag: limit for kind, limit in MAX_RECORDS.items()}
        )


def _not_an_archive() -> ArchiveRefused:
    return ArchiveRefused(_("This file isn't a campaign archive."))


def _newer() -> ArchiveRefused:
    return ArchiveRefused(
        _("This archive is from a newer version of Megazoria. Upgrade this site first.")
    )


def _cut_short() -> ArchiveRefused:
    return ArchiveRefused(_("This archive is cut short. Download or copy it again."))


def _altered() -> ArchiveRefused:
    return ArchiveRefused(_("This archive is damaged, or was altered after it was exported."))
