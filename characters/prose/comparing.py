"""What changed between two lists of lines, in a bounded time."""

import re
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, takewhile
from operator import itemgetter
from re import Pattern
from typing import NamedTuple

# difflib can take minutes over long, repetitive texts.
MAX_COMPARED = 1_000
_LINE, _WORD = re.compile(r"\n?[^\n]+|\n"), re.compile(r"\w+|\s+|.")


class Edit(NamedTuple):
    """The old lines from `start` up to `end` became `lines`."""

    start: int
    end: int
    lines: tuple[str, ...]


def edits(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    """List the edits between two texts, in order.

    Where comparing would take too long, a stretch of changes counts as one.
    """
    found: list[Edit] = []
    allowance = MAX_COMPARED**2
    for (start, first), (end, last) in pairwise([(-1, -1), *_anchors(old, new)]):
        gone, come = old[start + 1 : end], new[first + 1 : last]
        if gone == come:
            continue
        head = _shared_start(gone, come)
        tail = _shared_start(gone[head:][::-1], come[head:][::-1])
        gone, come = gone[head : len(gone) - tail], come[head : len(come) - tail]
        start += 1 + head
        if len(gone) * len(come) > allowance:
            found.append(Edit(start, start + len(gone), tuple(come)))
            continue
        allowance -= len(gone) * len(come)
        found += [
            Edit(start + i, start + j, tuple(come[k:m]))
            for tag, i, j, k, m in SequenceMatcher(None, gone, come).get_opcodes()
            if tag != "equal"
        ]
    return found


def merged(base: Sequence[str], mine: Sequence[str], theirs: Sequence[str]) -> list[str] | None:
    """Return `base` with two people's edits, or None if they changed the same lines.

    If both added lines at one place, theirs go first.
    """
    both = dict.fromkeys(edit for lines in (theirs, mine) for edit in edits(base, lines))
    result: list[str] = []
    reached = 0
    for edit in sorted(both, key=lambda edit: (edit.start, edit.end)):
        if edit.start < reached:
            return None
        result += [*base[reached : edit.start], *edit.lines]
        reached = edit.end
    return [*result, *base[reached:]]


def moved(old: str, new: str, places: Sequence[int], piece: Pattern[str] = _LINE) -> list[int]:
    """Follow places, which are in order, from one text to the other.

    A place stays after the word that it followed, or after what took that one's place.
    """
    before = piece.findall(old)
    starts, waiting = list(accumulate(map(len, before), initial=0)), deque(places)
    found: list[int] = []
    shift = 0
    for edit in edits(before, piece.findall(new)):
        start, end, written = starts[edit.start], starts[edit.end], "".join(edit.lines)
        inside = []
        while waiting and waiting[0] <= end:
            if (place := waiting.popleft()) <= start:
                found.append(place + shift)
            else:
                inside.append(place - start)
        if inside and piece is _LINE:
            found += [start + shift + at for at in moved(old[start:end], written, inside, _WORD)]
        else:
            found += [start + shift + len(written.rstrip())] * len(inside)
        shift += len(written) - (end - start)
    return found + [place + shift for place in waiting]


def differences(old: str, new: str) -> list[tuple[str, str]]:
    """Each line that goes ("-") or comes ("+"), after the line that it follows (" ")."""
    lines = old.splitlines()
    signed: list[tuple[str, str]] = []
    reached = 0
    for edit in edits(lines, new.splitlines()):
        signed += [(" ", line) for line in lines[reached : edit.start] if line.strip()][-1:]
        signed += [("-", line) for line in lines[edit.start : edit.end]]
        signed += [("+", line) for line in edit.lines]
        reached = edit.end
    return signed


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(old, new, strict=False))))


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The places in both of the longest run of lines that each has once, and then both ends."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: place for place, line in enumerate(new) if in_old[line] == in_new[line] == 1}
    # For each length, the run that ends earliest in `new`; and what comes before each pair.
    ends: list[tuple[int, int]] = []
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in ((place, places[line]) for place, line in enumerate(old) if line in places):
        length = bisect_left(ends, pair[1], key=itemgetter(1))
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run, last = [(len(old), len(new))], ends[-1] if ends else None
    while last:
        run.append(last)
        last = previous[last]
    return run[::-1]
