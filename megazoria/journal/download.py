"""What someone may read of the journal, as a ZIP file of Markdown files and their pictures."""

import re
from io import BytesIO
from itertools import chain, count
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from msgspec.json import encode

from characters.access import Viewer
from characters.journal import passages
from characters.journal.markup import PICTURE
from characters.models import JournalPage, PagePicture, PictureFile
from characters.text import caseless

_PICTURE = re.compile(rf"\b{PICTURE}([0-9a-f]{{12}})")
# What Windows, macOS or Linux would refuse in a file's name, or take for a folder.
_UNSAFE = re.compile(r'[<>:"/\\|?*\0-\x1f]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.I)
MAX_NAME_BYTES = 200


def zipped(viewer: Viewer) -> bytes:
    file, taken = BytesIO(), set[str]()
    pages = viewer.readable_pages().defer("words", "secret_words").order_by("pk")
    used = PagePicture.objects.filter(page__in=pages.values("pk"))
    if not viewer.is_gm:
        used = used.filter(secret=False)
    files = PictureFile.objects.filter(picture__in=used.values("picture"))
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for page in pages.iterator(100):
            archive.writestr(f"{_free_name(page.name, taken)}.md", _markdown(viewer, page))
        for key, data in files.values_list("picture__key", "data").iterator(1):
            archive.writestr(f"pictures/{key}.webp", data, ZIP_STORED)
    return file.getvalue()


def _free_name(name: str, taken: set[str]) -> str:
    """As near the page's name as can be, since Markdown editors follow `[[links]]` by file name."""
    stem = _UNSAFE.sub("_", name).encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    names = chain([stem], (f"{stem} ({number})" for number in count(2)))
    free = next(each for each in names if caseless(each) not in taken)
    taken.add(caseless(free))
    return free


def _markdown(viewer: Viewer, page: JournalPage) -> str:
    details = {"title": page.name, "kind": page.kind, "date": page.date, "author": page.author}
    # A JSON string is a YAML one too.
    front = "".join(f"{name}: {encode(value).decode()}\n" for name, value in details.items())
    text = _PICTURE.sub(r"pictures/\1.webp", passages.text_for(viewer, page.text))
    return f"---\n{front}---\n\n{text}\n"
