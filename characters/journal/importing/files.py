"""An upload as files: the notes, the pictures, and why each of the rest is left out."""

import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import chardet
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models.journal import MAX_PAGES
from characters.models.picture import MEGABYTE
from characters.pictures import cleaning
from characters.text import sort_key

MAX_UPLOAD = 60 * MEGABYTE
MAX_FILES = 10_000
MAX_PICTURES = 500
# Once unpacked.
MAX_NOTES_SIZE = 30 * MEGABYTE
MAX_PICTURES_SIZE = 200 * MEGABYTE

NOTES = {".md", ".markdown", ".txt"}
PICTURES = {".png", ".jpg", ".jpeg", ".webp", ".gif"}
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800

# Returns a file's bytes, or raises ValidationError.
Reader = Callable[[], bytes]


@dataclass
class Files:
    """By their paths, which start inside any folder that holds them all."""

    notes: dict[str, Reader] = field(default_factory=dict)
    pictures: dict[str, Reader] = field(default_factory=dict)
    # The paths of the files that aren't imported, by the reason why.
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def opened(name: str, content: bytes) -> Files:
    """Raises ValidationError, whose code is `TOO_LARGE` if only a size or a count is at fault."""
    if len(content) > MAX_UPLOAD:
        raise too_large()
    if _ending(name) in NOTES:
        return Files({name: lambda: content})
    # Each file's entry starts so. Counting is instant, where listing a million isn't.
    if content.count(b"PK\x01\x02") > MAX_FILES:
        raise too_large()
    try:
        return _unpacked(ZipFile(BytesIO(content)))
    except (BadZipFile, NotImplementedError, ValueError):
        raise ValidationError(
            _("“%(name)s” isn’t a Markdown file (.md) or a whole ZIP file."), params={"name": name}
        ) from None


def limits() -> str:
    return _(
        "One import takes a file of up to %(upload)s MB, with %(files)s files: %(notes)s notes in "
        "%(text)s MB, and %(pictures)s pictures in %(size)s MB."
    ) % {
        "upload": MAX_UPLOAD // MEGABYTE,
        "files": MAX_FILES,
        "notes": MAX_PAGES,
        "text": MAX_NOTES_SIZE // MEGABYTE,
        "pictures": MAX_PICTURES,
        "size": MAX_PICTURES_SIZE // MEGABYTE,
    }


def too_large() -> ValidationError:
    advice = _("That is too much at once. Import it in parts.")
    return ValidationError(f"{advice} {limits()}", cleaning.TOO_LARGE)


def _unpacked(archive: ZipFile) -> Files:
    files, sizes = Files(), defaultdict[bool, int](int)
    entries = sorted(_named(archive.infolist()), key=lambda entry: sort_key(entry[0]))
    hidden = {path: folder for path, _info in entries if (folder := _hidden_part(path))}
    if hidden:
        files.left_out[_("Hidden files, such as an editor’s settings.")] = [
            *dict.fromkeys(hidden.values())
        ]
    entries = [(path, info) for path, info in entries if path not in hidden]
    tops = {path[: path.find("/") + 1] for path, _info in entries}
    top = tops.pop() if len(tops) == 1 else ""
    for whole, info in entries:
        path, is_note = whole.removeprefix(top), _ending(whole) in NOTES
        alike = files.notes if is_note else files.pictures
        if not is_note and _ending(path) not in PICTURES:
            files.left_out[_("Not Markdown, nor a PNG, JPEG, WebP or GIF picture.")].append(path)
        elif path in alike:
            files.left_out[_("The ZIP file has an earlier file of this name.")].append(path)
        else:
            alike[path] = partial(_read, archive, info)
            sizes[is_note] += info.file_size
    too_many = len(files.notes) > MAX_PAGES or len(files.pictures) > MAX_PICTURES
    if too_many or sizes[True] > MAX_NOTES_SIZE or sizes[False] > MAX_PICTURES_SIZE:
        raise too_large()
    return files


def _named(infos: list[ZipInfo]) -> list[tuple[str, ZipInfo]]:
    """Each file with its path. Windows and macOS don't say how they have encoded it."""
    # From Python 3.12, `filename` may be the second name that WinRAR and 7-Zip add.
    unmarked = {e: e.orig_filename.encode("cp437") for e in infos if not e.flag_bits & _UTF8_NAME}
    found = chardet.detect(
        b"\n".join(unmarked.values()),
        include_encodings=["utf-8", "cp850"],
        no_match_encoding="cp850",
        empty_input_encoding="utf-8",
    )
    names = {e: raw.decode(found["encoding"] or "cp850", "replace") for e, raw in unmarked.items()}
    paths = (unicodedata.normalize("NFC", names.get(e, e.filename)) for e in infos)
    pairs = ((path.replace("\\", "/"), info) for path, info in zip(paths, infos, strict=True))
    return [(PurePosixPath(p).as_posix(), info) for p, info in pairs if not p.endswith("/")]


def _hidden_part(path: str) -> str:
    """The path as far as its first hidden folder or file, if it has one."""
    parts = path.split("/")
    places = (n for n, part in enumerate(parts, 1) if part.startswith((".", "__MACOSX")))
    return "/".join(parts[: next(places, 0)])


def _ending(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def _read(archive: ZipFile, info: ZipInfo) -> bytes:
    if info.flag_bits & _ENCRYPTED or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValidationError(
            _("Packed with a password or an unusual method. Make an ordinary ZIP file.")
        )
    try:
        with archive.open(info) as file:
            # With no size, it would unpack all that there is before comparing it with `file_size`.
            return file.read(info.file_size + 1)
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error):
        raise ValidationError(_("Damaged inside the ZIP file.")) from None
