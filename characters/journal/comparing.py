"""What changed between two lists of lines, in a bounded time."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

# difflib can take minutes over long, repetitive texts.
MAX_COMPARED = 1_000


class Edit(NamedTuple):
    """The old lines from `start` up to `end` became `lines`."""

    start: int
    end: int
    lines: tuple[str, ...]


def edits(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    """In order. Changes that are spread over more than `MAX_COMPARED` lines count as one."""
    head = _shared_start(old, new)
    old, new = old[head:], new[head:]
    tail = _shared_start(old[::-1], new[::-1])
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    if max(len(old), len(new)) > MAX_COMPARED:
        return [Edit(head, head + len(old), tuple(new))]
    return [
        Edit(head + start, head + end, tuple(new[first:last]))
        for tag, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    ]


def merged(base: str, mine: str, theirs: str) -> str | None:
    """`base` with two people's edits, or None if they changed the same lines.

    If both added lines at one place, theirs go first.
    """
    lines = base.split("\n")
    both = dict.fromkeys(edit for text in (theirs, mine) for edit in edits(lines, text.split("\n")))
    result: list[str] = []
    reached = 0
    for edit in sorted(both, key=lambda edit: (edit.start, edit.end)):
        if edit.start < reached:
            return None
        result += [*lines[reached : edit.start], *edit.lines]
        reached = edit.end
    return "\n".join(result + lines[reached:])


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
