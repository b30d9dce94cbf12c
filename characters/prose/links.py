"""`[[Links]]` as they are written: `[[Folder/Name#Heading|label]]`, or with `!` for an embed."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from django.utils.text import slugify

from characters.prose import passages
from characters.text import folded

# In a table, Obsidian writes the bar with a backslash before it.
PATTERN = re.compile(r"(?<!\\)(!?)\[\[([^][|\n]{1,300}?)(?:\\?\|([^][\n]{0,300}+))?\]\]")
# After a space it is part of a name, such as Room #12.
_HEADING = re.compile(r"(?<! )#")
_PICTURE_FILE = re.compile(r"\.(?:png|jpe?g|webp|gif|bmp|svg|avif)\Z", re.IGNORECASE)


class Link(NamedTuple):
    written: str
    # All that comes before the bar.
    address: str
    label: str
    # A digest of the line that it is on, by which it is known after an edit.
    line: str
    secret: bool
    is_in_table: bool

    @property
    def names(self) -> tuple[str, ...]:
        """The folded names that it could mean, likeliest first. A name can hold # or /."""
        return _names(self.address)

    @property
    def path(self) -> str:
        """Its address without any heading. It is empty for a heading of its own text."""
        return _HEADING.split(self.address)[0]

    @property
    def name(self) -> str:
        """As typed, without any folder or heading."""
        return self.path.rpartition("/")[2].strip().removesuffix(".md")

    @property
    def heading(self) -> str:
        *path, last = _HEADING.split(self.address)
        return last.strip() if path and not last.startswith("^") else ""

    @property
    def shown(self) -> str:
        return self.label or self.address

    @property
    def picture_name(self) -> str:
        """If it embeds a picture's file, that file's name without its folder or extension."""
        is_picture = self.written.startswith("!") and _PICTURE_FILE.search(self.address)
        return self.address.rpartition("/")[2].rpartition(".")[0] if is_picture else ""

    @property
    def is_to_thing(self) -> bool:
        """Whether it leads to a page, a character or an encounter, and not to a picture."""
        return bool(self.names) and not self.picture_name


def links_in(text: str) -> list[Link]:
    found: list[Link] = []

    def note(link: Link) -> str:
        found.append(link)
        return ""

    replaced(text, note)
    return found


def replaced(text: str, replace: Callable[[Link], str]) -> list[str]:
    """The text's `stretches`, with each link replaced, in order."""
    pieces = passages.stretches(text)
    return [
        "\n".join("".join(_replaced(line, bool(place % 2), replace)) for line in piece.split("\n"))
        if "[[" in piece
        else piece
        for place, piece in enumerate(pieces)
    ]


def paired(old: Sequence[tuple[str, ...]], new: Sequence[tuple[str, ...]]) -> list[int | None]:
    """For each link of an edited text, its place among those from before the edit, or None.

    Each is given as what tells it apart, such as a name and a line. Those that share all of that
    are paired first, then those that share all but the last, and so on.
    """
    places: list[int | None] = [None] * len(new)
    for width in range(len(new[0]) if new else 0, 0, -1):
        taken, free = set(places), defaultdict[tuple[str, ...], deque[int]](deque)
        for place, link in enumerate(old):
            if place not in taken:
                free[link[:width]].append(place)
        for place, link in enumerate(new):
            if places[place] is None and free[link[:width]]:
                places[place] = free[link[:width]].popleft()
    return places


def short_name(address: str) -> str:
    """The folded name without any folder or heading, which all ways of writing a link share."""
    return (_names(address) or ("",))[-1]


def digest(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def anchor(heading: str) -> str:
    """A heading's id, which can't be that of anything else on a page."""
    return f"h-{slugify(folded(heading), allow_unicode=True)}"


def _replaced(line: str, secret: bool, replace: Callable[[Link], str]) -> Iterator[str]:
    reached, own_digest = 0, digest(line.strip()) if "[[" in line else ""
    is_in_table = line.lstrip().startswith("|")
    for found in PATTERN.finditer(line):
        if address := found[2].strip():
            yield line[reached : found.start()]
            label = (found[3] or "").strip()
            yield replace(Link(found[0], address, label, own_digest, secret, is_in_table))
            reached = found.end()
    yield line[reached:]


# Saves a third of saving a long page with many links.
@lru_cache(4096)
def _names(address: str) -> tuple[str, ...]:
    whole = folded(address)
    path = _HEADING.split(whole)[0]
    name = path.rpartition("/")[2].strip()
    return tuple(filter(None, dict.fromkeys([whole, path, name, name.removesuffix(".md")])))
