"""Numbers as people type them, with a decimal comma or a decimal point."""

import re
import unicodedata
from decimal import Decimal

MAX_LENGTH = 40
_AMBIGUOUS = re.compile(r"[+-]?(?!0+[.,])[0-9]{1,3}[.,][0-9]{3}")
_PLAIN = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]{1,2})?")
# Thousands, all marked alike, and any decimals after a different mark.
_GROUPED = re.compile(
    r"[+-]?[1-9][0-9]{0,2}(?P<mark>[., ])[0-9]{3}((?P=mark)[0-9]{3})*((?!(?P=mark))[.,][0-9]+)?"
)


class AmbiguousNumber(ValueError):
    """Raised for text like "1.500": fifteen hundred in Spain, and one and a half in Britain."""


def is_ambiguous(number: str) -> bool:
    return bool(_AMBIGUOUS.fullmatch(number))


def read_number(text: str) -> Decimal:
    """Read "-3", "4,5", "1 500" or "1.234,50" alike in every language, or raise ValueError."""
    # Other scripts' digits and spaces become plain ones, but 10² must not become 102.
    if len(text) > MAX_LENGTH or any(unicodedata.category(each) == "No" for each in text):
        raise ValueError(text)
    text = unicodedata.normalize("NFKC", text).strip().lower().replace("−", "-")
    if is_ambiguous(text):
        raise AmbiguousNumber(text)
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped["mark"], "")
    if not _PLAIN.fullmatch(text):
        raise ValueError(text)
    return Decimal(text.replace(",", "."))
