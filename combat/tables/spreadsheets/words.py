"""Compare the words in a file, and quote them in messages."""

import re
from collections.abc import Iterable
from itertools import groupby

from django.utils.translation import gettext as _

from characters.text import folded, tidy

QUOTED_LENGTH = 40
_NOTHING = re.compile(
    r"[-‐‒–—―−]+|n[/.]? ?a\.?|none|nothing|nil|null|nada|ningun[oa]?|nul[oa]|no aplica"
)


def plain(text: str) -> str:
    """Drop case, accents and punctuation, so that "Two_Handed:" equals "two-handed"."""
    return " ".join(re.findall(r"[^\W_]+", folded(text))) or folded(text)


def means_nothing(text: str) -> bool:
    """Whether the text is a dash, or a word such as "none" or "nada"."""
    return bool(_NOTHING.fullmatch(folded(tidy(text))))


def quoted(text: str) -> str:
    short = f"{text[:QUOTED_LENGTH]}…" if len(text) > QUOTED_LENGTH else text
    return _("“%(text)s”") % {"text": short}


def in_ranges(numbers: Iterable[int]) -> str:
    """Write rising row numbers briefly, leaving none out: "2–5, 9"."""
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _index, number in run] for _gap, run in runs)
    return ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)
