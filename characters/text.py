"""How text is decoded and names are compared, since each database has its own way to compare."""

import re
import unicodedata
from collections.abc import Collection
from itertools import chain, count

import chardet

CURLY_APOSTROPHE = "’"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def decoded(content: bytes) -> str | None:
    """The text in a file, or None if it isn't text."""
    found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=ENCODINGS)
    try:
        return content.decode(found["encoding"]) if found["encoding"] else None
    except UnicodeDecodeError:
        return None


def folded(text: str) -> str:
    """`text` without accents, case or extra spaces, for searching and matching."""
    # Decomposing can bring out capitals, as in № and 𝐆, and folding can bring out accents.
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def number_in(text: str) -> int | None:
    """The id or count that an address or a hidden field gives, if any database can hold it."""
    return int(text) if re.fullmatch("[0-9]{1,18}", text) else None


def free_name(name: str, taken: Collection[str]) -> str:
    """Return the name, with a number after it if it is among the folded names `taken`."""
    # Shortened, so that with its number it still fits in a name's 80 characters.
    names = chain([name], (f"{name[:72]} ({number})" for number in count(2)))
    return next(each for each in names if folded(each) not in taken)


def searchable(text: str) -> str:
    """`text` folded, and with the apostrophe that keyboards have."""
    return folded(text).replace(CURLY_APOSTROPHE, "'")


def distinct_words(text: str) -> str:
    """Each word of `text` once, folded, which is all that a search needs to look through."""
    return " ".join(dict.fromkeys(searchable(" ".join(dict.fromkeys(text.split()))).split()))


def tidy(text: str) -> str:
    """`text` on one line, with single spaces, and no invisible marks left around it by pasting."""
    return unicodedata.normalize("NFC", " ".join(text.split()).strip(" \u200b\ufeff"))


def caseless(text: str) -> str:
    """`text` without case, in any alphabet. Accents stay: Peña and Pena are two people."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def sort_key(name: str) -> bytes:
    """Bytes that sort as people sort names: Álvaro before Bea, and Orc 2 before Orc 10."""

    def with_length(number: re.Match[str]) -> str:
        # A longer number is a greater one. The 0 keeps numbers ahead of letters.
        digits = number[0].lstrip("0")
        return f"0{chr(len(digits))}{digits}"

    return re.sub("[0-9]+", with_length, folded(name)).encode()


def search_words(query: str) -> list[str]:
    """The first ten words of a search, folded, and without the NUL that PostgreSQL refuses."""
    return searchable(query.replace("\0", "")[:200]).split()[:10]
