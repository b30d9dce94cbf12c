"""The journal's Markdown: CommonMark with tables, `[[links by name]]` and `picture:KEY` addresses.

Raw HTML stays text, and only the campaign's own pictures are loaded.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from characters.models import Picture
from characters.models.campaign import MAX_NAME
from characters.text import folded

PICTURE = "picture:"
_NAMED = re.compile(rf"\[\[([^][|\n]{{1,{MAX_NAME}}})(?:\|([^][\n]{{1,200}}))?\]\]")
_ADDRESS = re.compile(rf"https?://|mailto:|[/#]|{PICTURE}", re.IGNORECASE)
# How a heading or a list's item begins.
_STANDS_ALONE = re.compile(r"#| *(?:[-*+]|\d+[.)]) ")
# Roughly all that isn't read out: addresses, the name behind a link's label, and signs.
_UNREAD = re.compile(r"\]\([^()\s]*+\)|\[\[[^][|\n]*+\||!\[|[][*_`#>|~\\]|^[-+: ]+|-{3,}", re.M)


class Target(NamedTuple):
    """Where a link by name leads. It doesn't `exist` if that is the form for a new page."""

    url: str
    exists: bool = True


class Document:
    """Some Markdown, parsed."""

    def __init__(self, text: str) -> None:
        self._tokens = _markdown.parse(text)
        # Each name that it links to, folded and as written; and its pictures' keys, in order.
        self.names = {folded(t.info): t.info for t in self._inline() if t.type == "named_link"}
        addresses = (_address(token) for token in self._inline())
        keys = (each.removeprefix(PICTURE) for each in addresses if each.startswith(PICTURE))
        self.keys = list(dict.fromkeys(keys))

    def html(self, targets: Mapping[str, Target], pictures: Mapping[str, Picture]) -> SafeString:
        """Call it once. A name with no target stays text, and a picture not given is missing."""
        for token in self._tokens:
            if token.type.startswith("heading"):
                # The page's name is the only first-level heading.
                token.tag = f"h{min(6, max(2, int(token.tag[1])))}"
            if style := token.attrs.pop("style", None):
                # The content security policy allows no inline style.
                token.attrs["class"] = str(style).replace("text-align:", "align-")
        for token in self._inline():
            picture = pictures.get(_address(token).removeprefix(PICTURE))
            if token.type == "named_link":
                _replace(token, _named_link(token.content, targets.get(folded(token.info))))
            elif token.type == "image":
                _replace(token, _image(token.content, _address(token), picture))
            elif token.type == "link_open":
                if _address(token).startswith(PICTURE):
                    token.attrs["href"] = picture.url if picture else "#"
                token.attrs["rel"] = "noreferrer"
        return SafeString(_markdown.renderer.render(self._tokens, _markdown.options, {}))

    def _inline(self) -> Iterator[Token]:
        return (child for token in self._tokens for child in token.children or ())


def plain(text: str) -> str:
    """The words of some Markdown on one line. It is far quicker than parsing."""
    return " ".join(_UNREAD.sub("", text.replace(" | ", " ")).split())


def plain_lines(text: str) -> list[str]:
    """Each line's words. A heading or a list's item gets a full stop, or it would run on."""
    lines = ((bool(_STANDS_ALONE.match(line)), plain(line)) for line in text.splitlines())
    return [words + "." * (alone and words[-1].isalnum()) for alone, words in lines if words]


def picture_markdown(picture: Picture) -> str:
    """Without the picture's name, since a file's name can give a secret away."""
    return f"![]({PICTURE}{picture.key})"


def _address(token: Token) -> str:
    return str(token.attrs.get("src") or token.attrs.get("href", ""))


def _replace(token: Token, html: str) -> None:
    token.type, token.content = "html_inline", html


def _named_link(label: str, target: Target | None) -> str:
    if target is None:
        return format_html("{}", label)
    if target.exists:
        return format_html('<a href="{}">{}</a>', target.url, label)
    link = '<a class="unwritten" href="{}" title="{}">{}</a>'
    return format_html(link, target.url, _("Nothing has this name yet. Write its page."), label)


def _image(alt: str, address: str, picture: Picture | None) -> str:
    if picture:
        return format_html(
            '<a class="picture" href="{0}"><img src="{0}" alt="{1}" width="{2}" height="{3}"'
            ' loading="lazy"></a>',
            picture.url,
            alt or _("Picture"),
            str(picture.width),
            str(picture.height),
        )
    if address.startswith(PICTURE) or not address:
        return format_html('<span class="tag">{}</span>', _("Missing picture"))
    return format_html('<a href="{}" rel="noreferrer">{}</a>', address, alt or address)


def _read_named_link(state: StateInline, silent: bool) -> bool:
    found = _NAMED.match(state.src, state.pos, state.posMax)
    if not found or not folded(found[1]):
        return False
    if not silent:
        token = state.push("named_link", "", 0)
        token.info, token.content = found[1].strip(), (found[2] or found[1]).strip()
    state.pos = found.end()
    return True


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.match(url))


# People expect a new line where they pressed Enter.
_markdown = _Markdown("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
_markdown.enable(["table", "strikethrough"])
_markdown.inline.ruler.before("link", "named_link", _read_named_link)
