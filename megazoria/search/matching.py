"""Finding a search's words in rows and in text, whatever their case and accents."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.access import Viewer
from characters.prose.document import plain_lines, read
from characters.text import searchable

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])

BEFORE, LENGTH = 50, 170
# How much Markdown is parsed for a snippet, on each side of the first word found.
AROUND = 600


def matching(
    rows: Rows, words: Sequence[str], columns: Mapping[str, Q], *order: str, also: Q | None = None
) -> Rows:
    """The rows that have each word in some column, with those whose name has them all first.

    `columns` hold folded text. Each comes with the condition on which the viewer may read it.
    Rows that meet `also` match whatever they hold.
    """
    for word in words:
        found = (allowed & Q(**{f"{name}__contains": word}) for name, allowed in columns.items())
        rows = rows.filter(reduce(or_, found, also or Q()))
    in_name = Q(*(Q(folded_name__contains=word) for word in words))
    return rows.order_by(ExpressionWrapper(in_name, BooleanField()).desc(), *order)


def has_all(text: str, words: Sequence[str]) -> bool:
    """Whether some text, which is already folded, has all the words."""
    return all(word in text for word in words)


def words_near(viewer: Viewer, words: Sequence[str], *texts: str) -> str:
    """What the viewer reads of some Markdown texts, around the first of the words."""
    text = "\n\n".join(read(each).markdown_for(is_gm=viewer.is_gm) for each in texts)
    first = _pattern(words).search(text.translate(_LETTERS))
    start = max(0, first.start() - AROUND) if first else 0
    return " ".join(plain_lines(text[start : start + 2 * AROUND]))


def _pattern(words: Sequence[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))


def snippet(text: str, words: Sequence[str]) -> SafeString:
    """Some of the text from around the first of the words, which are marked."""
    pattern, letters = _pattern(words), text.translate(_LETTERS)
    first = pattern.search(letters)
    start = text.rfind(" ", 0, max(0, first.start() - BEFORE)) + 1 if first else 0
    if first and first.start() - start > 2 * BEFORE:
        start = first.start() - BEFORE
    end, pieces = start + LENGTH, [("…" if start else "", "")]
    for found in pattern.finditer(letters, start, end):
        pieces.append((text[start : found.start()], text[found.start() : found.end()]))
        start = found.end()
    pieces.append((text[start:end] + ("…" if end < len(text) else ""), ""))
    marked = (
        format_html("{}<mark>{}</mark>", *piece) if piece[1] else piece[0] for piece in pieces
    )
    return format_html_join("", "{}", zip(marked))


class _Letters(dict[int, str]):
    """Folds one letter into one letter, so that positions in the text stay as they are."""

    def __missing__(self, code: int) -> str:
        letter = searchable(chr(code))
        self[code] = letter if len(letter) == 1 else chr(code)
        return self[code]


_LETTERS = _Letters()
