"""GM-only passages, which run from `:::gm` to `:::`.

They are cut out before the text is read as Markdown, so no Markdown around them can keep them in.
A mistake hides too much rather than too little: any `:::` opens a passage, wherever it stands, and
one that is never closed runs to the end of the page.
"""

import re
from collections import defaultdict, deque
from typing import NamedTuple

from characters.access import Viewer
from characters.journal.comparing import edits

MARK = ":::"
_LABEL = r"[ \t]*+gm\b"
_PASSAGE = re.compile(
    rf":{{3,}}+(?:{_LABEL})?(.*?)(?:(?<!:):{{3,}}+(?!{_LABEL})|\Z)", re.DOTALL | re.IGNORECASE
)


class Part(NamedTuple):
    text: str
    secret: bool


def parts(text: str) -> list[Part]:
    """The open stretches and the GM-only passages, in order and without their marks."""
    pieces = enumerate(_PASSAGE.split(text))
    return [Part(_trimmed(piece), bool(place % 2)) for place, piece in pieces if piece.strip()]


def open_text(text: str) -> str:
    """What players may read, with no sign of where anything was cut."""
    return "\n\n".join(part.text for part in parts(text) if not part.secret)


def secret_text(text: str) -> str:
    return "\n\n".join(part.text for part in parts(text) if part.secret)


def text_for(viewer: Viewer, text: str) -> str:
    return text if viewer.is_gm else open_text(text)


def with_secrets_of(earlier: str, edited: str) -> str:
    """A player's edit of `earlier`'s open text, with each passage back as near as it can be."""
    before: list[str] = []
    passages = []
    for part in parts(earlier):
        if part.secret:
            passages.append((len(before), f"{MARK}gm\n{part.text}\n{MARK}"))
        else:
            before += part.text.split("\n\n")
    after = edited.split("\n\n")
    changes = deque(edits(before, after))
    following, shift = defaultdict(list), 0
    for count, passage in passages:
        # It stays after the paragraph that it followed, or after what took that one's place.
        while changes and changes[0].end < count:
            done = changes.popleft()
            shift += len(done.lines) - (done.end - done.start)
        if changes and changes[0].start < count:
            count = min(count, changes[0].start + len(changes[0].lines))
        following[count + shift].append(passage)
    merged = following[0]
    for place, paragraph in enumerate(after, 1):
        merged += [paragraph, *following[place]]
    return "\n\n".join(merged).strip("\n")


def _trimmed(text: str) -> str:
    """Without blank lines around it. Its first line keeps its indentation, which Markdown reads."""
    blank = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, blank) + 1 :].rstrip()
