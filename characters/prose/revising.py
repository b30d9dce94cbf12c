"""Changes that no GM typed whole. Each keeps what is GM-only so, or returns None for a conflict."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from characters.prose import comparing, passages
from characters.prose.passages import Cut

# The words of a line.
Line = tuple[str, ...]

_WORD = re.compile(r"\w+")
# Where paragraphs end, and where lines do.
_ENDS = [re.compile(rf"(?<=\S)(?=(?:[ \t]*+\n){{{breaks}}}|\Z)") for breaks in (2, 1)]


def combined(base: str, mine: str, theirs: str) -> str | None:
    """`base` with two people's edits, if each line is then as secret as its writer left it."""
    lines = comparing.merged(*map(_lines_with_secrecy, (base, mine, theirs)))
    if lines is None:
        return None
    text = "\n".join(line.partition("\n")[0] for line in lines)
    return text if _lines_with_secrecy(text) == lines else None


def without(text: str, paragraphs: str) -> str | None:
    """`text` less the last copy of some whole paragraphs, if the rest stays as secret as it was."""
    before, found, after = f"\n\n{text}\n\n".rpartition(f"\n\n{paragraphs}\n\n")
    if not found:
        return None
    start = before.count("\n")
    lines = _lines_with_secrecy(text)
    del lines[start : start + paragraphs.count("\n") + 1]
    rest = f"{before}\n\n{after}".strip("\n")
    is_same = [each for each in lines if each.strip()] == [
        each for each in _lines_with_secrecy(rest) if each.strip()
    ]
    return rest if is_same else None


# A save works this out before it locks the campaign, and then asks again.
@lru_cache(4)
def with_secrets_of(earlier: str, edited: str) -> str | None:
    """A player's edit of `earlier`'s open text, with all that was cut back as near as it can be."""
    shown, cuts = passages.cut(passages.stretches(earlier))
    if not cuts:
        return edited
    edited = edited.strip()
    first = cuts[:1] if passages.front_matter(earlier) else []
    last = cuts[-1:] if passages.is_left_open(earlier) and cuts != first else []
    between = cuts[len(first) : len(cuts) - len(last)]
    for places in list(_places(shown, edited, between)), [len(edited)] * len(between):
        places = [0] * len(first) + places + [len(edited)] * len(last)
        text = _put_back(edited, cuts, places)
        pieces = passages.stretches(text)
        if _letters(pieces[1::2]) == _letters(each.secret for each in cuts) and (
            _letters(pieces[::2]) == _letters([edited])
        ):
            return text
    return None


def secret_lines(text: str) -> set[Line]:
    hidden = (passages.without_marks(secret) for secret in passages.secrets(text))
    return {tuple(_WORD.findall(line)) for each in hidden for line in each.split("\n")}


def newly_hidden(before: str, after: str) -> set[Line]:
    """The GM-only lines of `after` that players could read in `before`."""
    return shown_by(before, after, secret_lines(after) - secret_lines(before))


def less_hidden(typed: str, before: str, after: str) -> str:
    """What a player typed over `before`, less the lines in it that `after` has made GM-only."""
    words = {word for line in newly_hidden(before, after) for word in line}
    was_open, is_open = (
        {tuple(_WORD.findall(line)) for line in passages.open_text(text).split("\n")}
        for text in (before, after)
    )
    hidden = {line for line in was_open - is_open if words.intersection(line)}
    return "\n".join(line for line in typed.split("\n") if tuple(_WORD.findall(line)) not in hidden)


def shown_by(text: str, rather_than: str, lines: set[Line]) -> set[Line]:
    """Those of the lines that `text` gives players, whole or nearly, and `rather_than` doesn't."""
    if not lines:
        return set()
    words, others = (Counter(_WORD.findall(passages.open_text(t))) for t in (text, rather_than))
    gained = words - others
    return {line for line in lines if 2 * sum(word in gained for word in line) > len(line)}


def _lines_with_secrecy(text: str) -> list[str]:
    """Each line, followed by a line break and what is open of it."""
    pieces = passages.stretches(text)
    pieces[1::2] = ["\n" * secret.count("\n") for secret in pieces[1::2]]
    pairs = zip(text.split("\n"), "".join(pieces).split("\n"), strict=True)
    return [f"{line}\n{shown.strip()}" for line, shown in pairs]


def _places(shown: str, edited: str, cuts: list[Cut]) -> Iterator[int]:
    """Where in `edited` each cut belongs: after its word, its line or its paragraph."""
    paragraphs, lines = ([0, *(at.start() for at in each.finditer(edited))] for each in _ENDS)
    for cut, place in zip(cuts, comparing.moved(shown, edited, [c.at for c in cuts]), strict=True):
        if "\n" in cut.before:
            ends = lines if cut.gap.count("\n") == 1 else paragraphs
            yield ends[min(bisect_left(ends, place), len(ends) - 1)]
        else:
            yield place


def _put_back(edited: str, cuts: list[Cut], places: list[int]) -> str:
    """Put the GM-only stretches back into an edited text.

    Each cut gets the white space that it had, unless the text around it has changed.
    """
    ends = [0, *accumulate(places, max), len(edited)]
    first, *rest = (edited[start:end] for start, end in pairwise(ends))
    result = [first]
    for cut, following in zip(cuts, rest, strict=True):
        words = following.lstrip()
        gap = following[: len(following) - len(words)]
        is_block = "\n" in cut.before or (not cut.at and " " not in cut.after[:1])
        follows_words = result[-1] and cut.at
        before = cut.before if follows_words or result == [""] else "\n\n"
        if not words:
            after = ""
        elif gap == cut.gap and cut.after:
            after = cut.after
        else:
            after = "\n\n" if is_block and "\n\n" not in gap else gap
        result += before, cut.secret, after, words
    return "".join(result).strip("\n")


def _letters(pieces: Iterable[str]) -> str:
    return "".join("".join(pieces).split())
