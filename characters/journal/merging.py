"""Combining two people's edits of one text."""

from difflib import SequenceMatcher
from typing import NamedTuple


class Edit(NamedTuple):
    """The base's lines from `start` up to `end` became `lines`."""

    start: int
    end: int
    lines: tuple[str, ...]


def merged(base: str, mine: str, theirs: str) -> str | None:
    """`base` with both edits, or None if they changed the same lines.

    If both added lines at one place, theirs go first.
    """
    lines = base.split("\n")
    edits = dict.fromkeys([*_edits(lines, theirs), *_edits(lines, mine)])
    result: list[str] = []
    reached = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < reached:
            return None
        result += [*lines[reached : edit.start], *edit.lines]
        reached = edit.end
    return "\n".join(result + lines[reached:])


def _edits(base: list[str], text: str) -> list[Edit]:
    lines = text.split("\n")
    return [
        Edit(start, end, tuple(lines[first:last]))
        for tag, start, end, first, last in SequenceMatcher(None, base, lines).get_opcodes()
        if tag != "equal"
    ]
