"""What someone may read of the journal, as a ZIP file of Markdown files and their pictures."""

import re
from collections.abc import Mapping
from io import BytesIO
from itertools import chain, count
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from msgspec.json import encode

from characters.access import Viewer
from characters.journal import adventures, markdown, things
from characters.journal.bindings import Text
from characters.models import JournalPage, PagePicture, PictureFile
from characters.prose import passages
from characters.prose.links import Link
from characters.prose.markup import PICTURE
from characters.text import caseless, folded

_PICTURE = re.compile(rf"\b{PICTURE}([0-9a-f]{{12}})")
# What Windows, macOS or Linux would refuse in a file's name, or take for a folder,
# and what a link to it couldn't hold.
_UNSAFE = re.compile(
    r'[<>:"/\\|?*#^[\]\0-\x1f]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.I
)
MAX_NAME_BYTES = 200


def zipped(viewer: Viewer) -> bytes:
    file, taken = BytesIO(), set[str]()
    pages = viewer.readable_pages().defer("words", "secret_words").order_by("pk")
    used = PagePicture.objects.filter(page__in=pages.values("pk"))
    if not viewer.is_gm:
        used = used.filter(secret=False)
    files = PictureFile.objects.filter(picture__in=used.values("picture"))
    names = {page.pk: _free_name(page.name, taken) for page in pages.only("campaign", "name")}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for page in pages.iterator(100):
            name = names.get(page.pk) or _free_name(page.name, taken)
            archive.writestr(f"{name}.md", _markdown(viewer, page, names))
        for key, data in files.values_list("picture__key", "data").iterator(1):
            archive.writestr(f"pictures/{key}.webp", data, ZIP_STORED)
    return file.getvalue()


def _free_name(name: str, taken: set[str]) -> str:
    """Return a free file name as near the page's as can be, since editors follow links by it."""
    stem = _UNSAFE.sub("_", name).encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    names = chain([stem], (f"{stem} ({number})" for number in count(2)))
    free = next(each for each in names if caseless(each) not in taken)
    taken.add(caseless(free))
    return free


def _markdown(viewer: Viewer, page: JournalPage, names: Mapping[int, str]) -> str:
    def to_file(link: Link, target: things.Thing | None) -> str:
        """A link to a page names that page's file, whatever the page was called before."""
        name = names.get(target.id) if target and target.kind.model is JournalPage else None
        if not (target and name):
            return link.written
        has_heading = link.heading and folded(link.address) != target.folded_name
        address = f"{name}#{link.heading}" if has_heading else name
        bar = "\\|" if link.is_in_table else "|"
        return link.written if address == link.address else f"[[{address}{bar}{link.shown}]]"

    text = _PICTURE.sub(r"pictures/\1.webp", markdown.for_viewer(viewer, Text.of(page), to_file))
    # A file has one front matter, so these join any that the page has.
    own = passages.front_matter(text)
    rest = text.lstrip().partition("\n")[2] if own else f"---\n\n{text}"
    details = {"title": page.name, "kind": page.kind, "date": page.date, "author": page.author}
    if viewer.is_gm and (outline := adventures.outline(page)):
        details |= {"adventure": outline.adventure.name, "scene": outline.number}
    # A JSON string is a YAML one too.
    lines = (f"{k}: {encode(v).decode()}\n" for k, v in details.items() if f"\n{k}:" not in own)
    return f"---\n{''.join(lines)}{rest}\n"
