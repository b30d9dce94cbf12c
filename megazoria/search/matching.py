"""Finding a search's words in rows and in text, whatever their case and accents."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.text import folded

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])

BEFORE, LENGTH = 50, 170


def matching(rows: Rows, words: Sequence[str], columns: Mapping[str, Q], *order: str) -> Rows:
    """The rows that have each word in some column, with those whose name has them all first.

    `columns` hold folded text. Each comes with the condition on which the viewer may read it.
    """
    for word in words:
        found = (allowed & Q(**{f"{name}__contains": word}) for name, allowed in columns.items())
        rows = rows.filter(reduce(or_, found))
    in_name = Q(*(Q(folded_name__contains=word) for word in words))
    return rows.order_by(ExpressionWrapper(in_name, BooleanField()).desc(), *order)


def has_all(text: str, words: Sequence[str]) -> bool:
    """For text that is already folded."""
    return all(word in text for word in words)


def snippet(text: str, words: Sequence[str]) -> SafeString:
    """Some of the text from around the first of the words, which are marked."""
    pattern = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    letters = text.translate(_LETTERS)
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
        letter = folded(chr(code))
        self[code] = letter if len(letter) == 1 else chr(code)
        return self[code]


_LETTERS = _Letters()
