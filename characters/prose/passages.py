"""Which parts of a text are GM-only: passages, comments, secret callouts and front matter.

They are found before the text is read as Markdown, so no Markdown around them can keep them in.
Marks nest, and a mistake hides too much rather than too little.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

PASSAGE, COMMENT, HTML_COMMENT = ":::", "%%", "<!--"

_COLONS = r"(?<![:：])[:：]{3,}+"
_MARK = re.compile(
    rf"""
    # Most places start no mark, and this passes over them quickly.
    (?= [-:：;%<] | ^[ \t>] )
    (?: (?P<opens>
        # A title between colons, as in `::: GM :::`.
        ^[ \t>]*+ {_COLONS} (?: [ \t]++ [^\s:：][^\n:：]*+ | \w++[ \t]*+ ) [:：]++ [ \t]*+ $
        # `:::gm`, and slips for it.
      | (?: (?<![:：;]) (?: [:：;]{{3,}}+ | (?<!\w)[:：;]{{2}} ) [ \t]*+ | (?<![:：])[:：]{{2}} )
        (?: gm | dm | dj | m[aá]ster | secreto? ) \b
      | ^[ \t]*+ [:：] [ \t]*+ gm [ \t]*+ $
        # Any other label.
      | {_COLONS} (?=\w)
      | ^[ \t>]*+ {_COLONS} (?=[ \t]*+\S)
    )
    | (?P<colons> {_COLONS} ) | %% | <!-- | --> )
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_CALLOUT = re.compile(
    r"\[![ \t]*+(?:secret|gm|dm|dj|m[aá]ster|director|hidden|ocult|priva)", re.IGNORECASE
)
_CONTAINERS = re.compile(r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+")
_BLANK = re.compile(r"[ \t>]*+")
_HEADING = re.compile(r"#{1,6} ")
# If it is never closed, it is front matter only if it starts like a property.
_FRONT_MATTER = re.compile(
    r"[\s\ufeff]*+---[ \t]*+\n(?:.*?^---[ \t]*+$|(?=\s*+[^\n:]++:(?:\s|\Z)).*)",
    re.DOTALL | re.MULTILINE,
)
_RULES = re.compile(r"^[ \t\ufeff]*+---[ \t]*+$", re.MULTILINE)


class SecretSpan(NamedTuple):
    """A GM-only stretch of a text, with its marks. One that is `left_open` runs to the end."""

    start: int
    end: int
    left_open: bool = False


class Cut(NamedTuple):
    """A span as it is taken out, with the white space around it, for which `gap` is left."""

    before: str
    secret: str
    after: str
    gap: str
    # Where the gap starts in what players read.
    at: int


def spans(text: str) -> tuple[SecretSpan, ...]:
    """The GM-only stretches in order. Those with only white space between them count as one."""
    found = [*_marked(text), *_callouts(text)]
    if front := _FRONT_MATTER.match(text):
        found.append(
            SecretSpan(0, front.end(), not _RULES.search(front[0], front[0].index("---") + 3))
        )
    joined: list[SecretSpan] = []
    for span in sorted(found):
        if joined and not text[joined[-1].end : span.start].strip():
            last = joined.pop()
            span = SecretSpan(last.start, max(last.end, span.end), last.left_open or span.left_open)
        joined.append(span)
    return tuple(joined)


def front_matter(text: str) -> str:
    return found[0] if (found := _FRONT_MATTER.match(text)) else ""


def has_mark(text: str) -> bool:
    """Whether a piece of a text could open or close a GM-only stretch."""
    return bool(_MARK.search(text) or _CALLOUT.search(text))


def is_left_open(text: str) -> bool:
    """Whether a mark is never closed, so that anything added at the end would be GM-only too."""
    return any(span.left_open for span in spans(text))


def stretches(text: str) -> list[str]:
    """The text in pieces: open, GM-only, open, and so on. The first and the last are open."""
    ends = [0, *(end for span in spans(text) for end in span[:2]), len(text)]
    return [text[start:end] for start, end in pairwise(ends)]


def cut(pieces: list[str]) -> tuple[str, list[Cut]]:
    """Return what players may read of some `stretches`, and what was taken out of it."""
    kept: list[str] = []
    cuts, length, rest = [], 0, pieces[0]
    for place in range(1, len(pieces), 2):
        earlier, secret, following = rest.rstrip(), pieces[place], pieces[place + 1]
        before, rest = rest[len(earlier) :], following.lstrip()
        after = following[: len(following) - len(rest)]
        length += len(earlier)
        gap = _gap(before, secret, after) if length and rest else ""
        cuts.append(Cut(before, secret, after, gap, length))
        kept += earlier, gap
        length += len(gap)
    return "".join([*kept, rest]), cuts


def open_text(text: str) -> str:
    """What players may read, with no sign of where anything was cut."""
    return cut(stretches(text))[0]


def secrets(text: str) -> list[str]:
    """The GM-only stretches, with their marks."""
    return stretches(text)[1::2]


def without_marks(secret: str) -> str:
    """A GM-only stretch as a GM reads it."""
    if front := _FRONT_MATTER.match(secret):
        secret = _RULES.sub("", front[0]) + secret[front.end() :]
    return _MARK.sub(lambda mark: " " * (mark[0] != COMMENT), secret)


def _gap(before: str, secret: str, after: str) -> str:
    breaks = max(before.count("\n"), after.count("\n"))
    if not breaks:
        return before or after
    if "\n" in before and "\n" in after and secret.lstrip().startswith(":"):
        breaks = 2
    # The next line keeps its indentation, which Markdown reads.
    return "\n" * min(breaks, 2) + (after if "\n" in after else before).rpartition("\n")[2]


def _marked(text: str) -> Iterator[SecretSpan]:
    """Yield the passages and comments. A mark closes only the innermost, if of its own kind."""
    opened: list[str] = []
    first: dict[str, int] = {}
    doubtful: list[int] = []
    start = 0
    for mark in _MARK.finditer(text):
        kind = PASSAGE if mark.lastgroup else COMMENT if mark[0] == COMMENT else HTML_COMMENT
        may_close = not mark["opens"] and mark[0] != HTML_COMMENT
        if may_close and opened[-1:] == [kind]:
            opened.pop()
            doubtful.pop()
            if not opened:
                yield SecretSpan(start, mark.end())
        elif mark[0] != "-->":
            start = start if opened else mark.start()
            first.setdefault(kind, start)
            opened.append(kind)
            # If it is never closed, it may have been meant to close, and any earlier one to open.
            doubtful.append(first[kind] if may_close else start)
    if opened:
        yield SecretSpan(min(doubtful), len(text), left_open=True)


def _callouts(text: str) -> Iterator[SecretSpan]:
    """Each runs to the end of its quotation, which as in Markdown takes in lines with no `>`."""
    if not _CALLOUT.search(text):
        return
    start, depth, offset = None, 0, 0
    for line in text.split("\n"):
        ends = _HEADING.match(line) or (_BLANK.fullmatch(line) and line.count(">") < depth)
        if start is not None and ends:
            yield SecretSpan(start, offset - 1)
            start = None
        if found := _CALLOUT.search(line):
            prefix = line[: found.start()]
            own_depth = max(1, prefix.count(">")) if _CONTAINERS.fullmatch(prefix) else 1
            depth = own_depth if start is None else min(depth, own_depth)
            if start is None:
                start = offset if _CONTAINERS.fullmatch(prefix) else offset + found.start()
        offset += len(line) + 1
    if start is not None:
        yield SecretSpan(start, len(text))
