"""A text, parsed once: what players read of it, what GMs read, and its links and words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.utils.html import escape
from markdown_it.token import Token

from characters.prose import links, markup, passages
from characters.prose.links import Link
from characters.prose.markup import PICTURE, Budget, TooComplex
from characters.text import distinct_words

# A text may take this many steps to read, and so many more for each character, up to the most.
BASE_STEPS, STEPS_PER_CHARACTER, MAX_STEPS = 2_000, 6, 200_000

# Where a `Slot` goes. No text can make it, since every "<" of a text is escaped.
_SLOT = "<>"
_RESERVED = re.compile(f"[\0{markup.LINK}{markup.SECRET_OPEN}{markup.SECRET_CLOSE}]")
_SIZE = re.compile(r"(?:\A|\|)([0-9]{1,4})(?:x[0-9]{1,4})?\Z")
_TASKS = {
    False: '<span class="tick">☐</span> ',
    True: '<span class="tick done">☑</span> ',
}


class Image(NamedTuple):
    address: str
    alt: str
    width: int | None


class PictureAddress(NamedTuple):
    """The `href` of a link to one of the campaign's pictures."""

    key: str


# What depends on the reader. A number is a place in `Document.links`.
Slot = int | Image | PictureAddress


@dataclass
class HtmlSection:
    """Some HTML, with a slot between each piece and the next."""

    secret: bool
    html: list[str] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    # The words that it shows. A heading or a list's item gets a full stop, or it would run on.
    lines: list[str] = field(default_factory=list)


@dataclass
class ReadersText:
    """What one kind of reader gets. If it `is_too_complex`, that is the text as it was typed."""

    sections: list[HtmlSection]
    is_too_complex: bool = False

    @cached_property
    def lines(self) -> list[str]:
        return [line for section in self.sections for line in section.lines]

    @cached_property
    def words(self) -> str:
        return distinct_words(" ".join(self.lines))

    @cached_property
    def link_places(self) -> set[int]:
        return {slot for slot in self._slots() if isinstance(slot, int)}

    @cached_property
    def picture_keys(self) -> list[str]:
        keys = (
            slot.key if isinstance(slot, PictureAddress) else slot.address.removeprefix(PICTURE)
            for slot in self._slots()
            if isinstance(slot, PictureAddress)
            or (isinstance(slot, Image) and slot.address.startswith(PICTURE))
        )
        return list(dict.fromkeys(keys))

    def _slots(self) -> Iterator[Slot]:
        return (slot for section in self.sections for slot in section.slots)


class Document:
    """Get one from `read`. It is shared, so don't change it."""

    def __init__(self, text: str) -> None:
        self.size = len(text)
        self.links: list[Link] = []
        self._pieces = links.replaced(_RESERVED.sub("\ufffd", text), self._numbered)

    @property
    def has_secrets(self) -> bool:
        return len(self._pieces) > 1

    @cached_property
    def open(self) -> ReadersText:
        """The text as players read it."""
        return self._read([(passages.cut(self._pieces)[0], False)])

    @cached_property
    def whole(self) -> ReadersText:
        """The text as GMs read it."""
        return self._read(list(self._parts())) if self.has_secrets else self.open

    @cached_property
    def secret_words(self) -> str:
        """The words that only GMs find."""
        known = set(self.open.words.split())
        return " ".join(word for word in self.whole.words.split() if word not in known)

    @property
    def is_too_complex(self) -> bool:
        return self.open.is_too_complex or self.whole.is_too_complex

    def for_reader(self, *, is_gm: bool) -> ReadersText:
        return self.whole if is_gm else self.open

    def markdown_for(self, *, is_gm: bool) -> str:
        """What that reader reads, with links as labels, so that any slice is safe to show them."""
        if not is_gm:
            return self._with_labels(passages.cut(self._pieces)[0])
        return self._with_labels("\n\n".join(text for text, _secret in self._parts()))

    def _numbered(self, link: Link) -> str:
        self.links.append(link)
        return f"[{markup.LINK}{len(self.links) - 1}]"

    def _parts(self) -> Iterator[tuple[str, bool]]:
        """Each stretch, and whether it is GM-only. One that is within a line stays in that line."""
        pieces, run = self._pieces, [self._pieces[0]]
        for place in range(1, len(pieces), 2):
            before, secret, after = pieces[place - 1 : place + 2]
            shown = passages.without_marks(secret)
            is_in_line = before.rpartition("\n")[2].strip() or after.partition("\n")[0].strip()
            if is_in_line and "\n" not in secret:
                shown = shown.replace("|", "&#124;")
                run += f"[{markup.SECRET_OPEN}]{shown}[{markup.SECRET_CLOSE}]", after
            else:
                yield from (("".join(run), False), (shown, True))
                run = [after]
        yield "".join(run), False

    def _read(self, parts: list[tuple[str, bool]]) -> ReadersText:
        parts = [(re.sub(r"\r\n?", "\n", text), secret) for text, secret in parts if text.strip()]
        budget = Budget(min(BASE_STEPS + STEPS_PER_CHARACTER * self.size, MAX_STEPS))
        try:
            return ReadersText(
                [self._section(markup.parse(t, budget), secret) for t, secret in parts]
            )
        except TooComplex:
            return ReadersText([self._as_typed(*part) for part in parts], is_too_complex=True)

    def _as_typed(self, text: str, secret: bool) -> HtmlSection:
        text = self._with_labels(text)
        return HtmlSection(secret, [f"<pre>{escape(text)}</pre>"], [], text.split("\n"))

    def _as_written(self, text: str) -> str:
        """Return some text with its links as they were typed, for code."""
        return markup.OWN_MARK.sub(lambda m: self.links[int(m[1])].written if m[1] else "", text)

    def _with_labels(self, text: str) -> str:
        """Return some text with only its links' labels, since the names behind may be secret."""

        def shown(mark: re.Match[str]) -> str:
            link = self.links[int(mark[1])] if mark[1] else None
            return link.shown if link and not link.picture_name else ""

        return markup.OWN_MARK.sub(shown, text)

    def _section(self, tokens: list[Token], secret: bool) -> HtmlSection:
        section, row, anchors = HtmlSection(secret), list[str](), set[str]()
        for place, token in enumerate(tokens):
            if token.type == "inline":
                words = "".join(self._inline(child, section) for child in token.children or ())
                opening, parent = tokens[place - 1], tokens[max(0, place - 2)]
                if opening.type == "heading_open" and links.anchor(words) not in anchors:
                    opening.attrs["id"] = anchor = links.anchor(words)
                    anchors.add(anchor)
                if opening.tag in ("td", "th"):
                    row.append(words)
                    continue
                stands_alone = opening.tag != "p" or parent.type == "list_item_open"
                section.lines += (words + "." * (stands_alone and words[-1:].isalnum())).split("\n")
            elif token.type == "tr_close":
                section.lines.append(" ".join(row))
                row.clear()
            elif token.type in ("fence", "code_block"):
                token.content, token.info = self._as_written(token.content), ""
                section.lines += token.content.split("\n")
            elif token.type.startswith("heading"):
                # The page's name is the only first-level heading.
                token.tag = f"h{max(2, int(token.tag[1]))}"
            elif token.tag == "table":
                # It scrolls, so the keyboard must be able to reach it.
                token.attrs = {"tabindex": "0"} if token.nesting > 0 else {}
            elif style := token.attrs.pop("style", None):
                # The content security policy allows no inline style.
                token.attrs["class"] = str(style).replace("text-align:", "align-")
        section.lines = [words for line in section.lines if (words := " ".join(line.split()))]
        section.html = markup.render(tokens).split(_SLOT)
        return section

    def _inline(self, token: Token, section: HtmlSection) -> str:
        """Make the token ready to render, and return the words that it shows."""
        address = str(token.attrs.get("src") or token.attrs.get("href", ""))
        words, html = "", None
        match token.type:
            case "text":
                return token.content
            case "softbreak" | "hardbreak":
                return "\n"
            case "code_inline":
                words = token.content = self._as_written(token.content)
            case "task":
                html = _TASKS[token.meta["done"]]
            case "secret":
                is_opening = token.content == markup.SECRET_OPEN
                html = '<span class="aside">' if is_opening else "</span>"
                words = " "
            case "named_link":
                link = self.links[int(token.content)]
                section.slots.append(int(token.content))
                words, html = "" if link.picture_name else link.shown, _SLOT
            case "image":
                alt = self._with_labels(token.content)
                size = _SIZE.search(alt)
                alt = alt[: size.start()] if size else alt
                section.slots.append(Image(address, alt, int(size[1]) if size else None))
                words, html = "" if address.startswith(PICTURE) else alt or address, _SLOT
            case "link_open" if address.startswith(PICTURE):
                section.slots.append(PictureAddress(address.removeprefix(PICTURE)))
                html = f'<a href="{_SLOT}">'
            case "link_open":
                token.attrs["rel"] = "noreferrer"
        if html is not None:
            token.type, token.content = "html_inline", html
        return words


@cached(LRUCache(3_000_000, lambda document: document.size + 500), lambda text: text, Lock())
def read(text: str) -> Document:
    """Parse a text.

    The latest are remembered, so that a page can be parsed before its campaign is locked.
    """
    return Document(text)


def plain_lines(markdown: str) -> list[str]:
    """The words of each line of a slice of `Document.markdown_for`."""
    return read(markdown).whole.lines
