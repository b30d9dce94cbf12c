"""One Markdown file as a page: its details, and its text with links written the journal's way."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

import yaml
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.journal.importing.files import NOTES
from characters.models import JournalPage
from characters.models.campaign import MAX_NAME
from characters.prose import links, passages
from characters.prose.links import Link
from characters.prose.markup import PICTURE
from characters.text import decoded, folded, tidy

# The properties that the journal's download writes, each with what reads its value.
_READERS: dict[str, Callable[[str], Any]] = {
    "title": lambda value: tidy(value) if folded(tidy(value)) else None,
    "kind": lambda value: JournalPage.Kind(value).value,
    "date": date.fromisoformat,
    "author": lambda value: value if len(value) <= 150 else None,
    "adventure": str,
    "scene": lambda value: int(value) if 0 <= int(value) < 10_000 else None,
}
_PROPERTY = re.compile(rf"^({'|'.join(_READERS)}):[ \t].{{1,200}}\n(?![ \t])", re.MULTILINE)
# YAML can write these as escapes.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ADDRESS = r"<(?P<spaced>[^<>\n]{1,500})>|(?P<plain>(?:[^\s()]|\([^\s()]{0,100}\)){1,500}+)"
_INLINE_LINK = re.compile(
    rf"""(?P<embeds>!?)\[(?P<label>[^][\n]{{0,300}})\]\((?:{_ADDRESS})(?: +"[^"\n]{{0,300}}")?\)"""
)
_DEFINITION = re.compile(rf"^(?P<start>\[[^][\n]{{1,300}}\]: *)(?:{_ADDRESS})", re.MULTILINE)


@dataclass
class Note:
    path: str
    text: str
    # Those of `_READERS` that its front matter had.
    details: dict[str, Any]

    @property
    def name(self) -> str:
        whole = self.details.get("title") or tidy(PurePosixPath(self.path).stem)
        return whole[:MAX_NAME].strip() if folded(whole) else _("Note")


def read(path: str, content: bytes) -> Note:
    """Raises ValidationError. What else its front matter has stays in the text, for the GMs."""
    text = decoded(content)
    if text is None or "\0" in text:
        raise ValidationError(_("Not text. Save it as plain text in UTF-8."))
    text, details = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff"), {}

    front = passages.front_matter(text)
    is_scene = re.search(r"^kind:\W+scene\b", front, re.MULTILINE)

    def taken(line: re.Match[str]) -> str:
        if passages.has_mark(line[0]) or (line[1] in ("adventure", "scene") and not is_scene):
            return line[0]
        with suppress(yaml.YAMLError, ValueError):
            written = yaml.load(line[0], yaml.BaseLoader)[line[1]]
            is_text = isinstance(written, str) and not _UNSTORABLE.search(written)
            if is_text and (value := _READERS[line[1]](written)) is not None:
                details[line[1]] = value
                return ""
        return line[0]

    left = front if passages.is_left_open(front) else _PROPERTY.sub(taken, front)
    text = (left if left.strip("- \t\n") else "") + text[len(front) :]
    return Note(path, text.strip("\n").rstrip(), details)


class Paths:
    """Finds the file that an address means, as Obsidian does: by its path, or by how that ends."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, dict[str, str]] = defaultdict(dict)
        for path in sorted(paths, key=lambda path: path.count("/")):
            plain = _plain(path)
            self._by_name[posixpath.basename(plain)].setdefault(plain, path)

    def find(self, address: str, note: Note) -> str | None:
        wanted = _plain(address)
        named = self._by_name.get(posixpath.basename(wanted), {})
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(_plain(note.path)), wanted))
        ending = (path for plain, path in named.items() if plain.endswith(f"/{wanted}"))
        exact = named.get(beside) or named.get(wanted.lstrip("/"))
        return exact or next(ending, None) or next(iter(named.values()), None)


def _plain(path: str) -> str:
    stem, ending = posixpath.splitext(folded(path))
    return stem if ending in NOTES else stem + ending


def rewritten(note: Note, picture_key: Callable[[str], str | None]) -> str:
    """Its text with `[[links]]` to notes, and each picture that has a key written by that key."""

    def address_in(found: re.Match[str]) -> str:
        address = unquote(found["spaced"] or found["plain"])
        return "" if re.match(r"[a-zA-Z][\w+.-]*:|//", address) else address

    def inline(found: re.Match[str]) -> str:
        address, label = address_in(found), found["label"]
        if key := picture_key(address):
            return f"{found['embeds']}[{label}]({PICTURE}{key})"
        path, mark, heading = address.partition("#")
        stem, ending = posixpath.splitext(path)
        if ending.lower() not in NOTES:
            return found[0]
        start = found.string.rfind("\n", 0, found.start()) + 1
        bar = "\\|" if found.string.startswith("|", start) else "|"
        target = stem + mark + heading
        link = f"[[{target}]]" if label in ("", target) else f"[[{target}{bar}{label}]]"
        return link if links.PATTERN.fullmatch(link) else found[0]

    def definition(found: re.Match[str]) -> str:
        key = picture_key(address_in(found))
        return f"{found['start']}{PICTURE}{key}" if key else found[0]

    def named(link: Link) -> str:
        if (key := picture_key(link.address)) is None:
            return link.written
        start = f"![{link.label}]" if link.written.startswith("!") else f"[{link.shown}]"
        return f"{start}({PICTURE}{key})"

    text = _INLINE_LINK.sub(lambda found: _if_safe(found[0], inline(found)), note.text)
    text = _DEFINITION.sub(lambda found: _if_safe(found[0], definition(found)), text)
    return "".join(links.replaced(text, lambda link: _if_safe(link.written, named(link))))


def _if_safe(old: str, new: str) -> str:
    """Return the new form of a link, unless that could change which text is GM-only."""
    return old if passages.has_mark(old) or passages.has_mark(new) else new
