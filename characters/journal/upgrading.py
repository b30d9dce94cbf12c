"""Bringing the texts that release 1.1 stored up to today's, in a database or from an archive.

Such a row has no `bindings`. Its links went by name, and its passages didn't nest.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.transaction import get_connection

from characters.access import Viewer
from characters.journal import linking, writing
from characters.journal.bindings import Text
from characters.models import Campaign, JournalPage
from characters.prose import passages

_OLD_PASSAGE = re.compile(
    r":{3,}+(?:[ \t]*+gm\b)?.*?(?:(?<!:):{3,}+(?![ \t]*+gm\b)|\Z)", re.DOTALL | re.IGNORECASE
)
_ANY_MARK = re.compile(r"[:：]{3,}+|%%|-->")


def upgrade_all(using: str, **signal: Any) -> None:
    """Upgrade every campaign's older texts, after `migrate`."""
    executor = MigrationExecutor(get_connection(using))
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # Only part of the way, so the tables aren't yet those of the models.
    for campaign in Campaign.objects.using(using):
        upgrade(campaign)


def upgrade(campaign: Campaign) -> None:
    """Bind a campaign's older texts, and keep hidden all that they hid.

    Each row is upgraded whole or not at all, and parsed before its transaction begins.
    """
    gm = Viewer(campaign, is_gm=True)
    for holder in linking.HOLDERS.values():
        rows = holder.rows(campaign)
        for id in list(rows.filter(bindings__isnull=True).values_list("pk", flat=True)):
            row = rows.get(pk=id)
            if isinstance(row, JournalPage):
                _upgrade_page(gm, row)
            else:
                # Writing a text again works its words out.
                texts = {field: getattr(row, field) for field in holder.fields}
                rows.filter(pk=id).update(**texts, bindings=_bindings(gm, texts))


def hiding_as_before(text: str) -> str:
    """`text`, with marks added around whatever was GM-only and would no longer be."""
    was_secret = [found.span() for found in _OLD_PASSAGE.finditer(text)]
    exposed = list(_open_parts(text, was_secret))
    if not exposed:
        return text
    ends = [0, *(end for part in exposed for end in part), len(text)]
    pieces = [text[start:end] for start, end in pairwise(ends)]
    added = "\n:::gm\n", "\n:::\n"
    pieces[1::2] = [piece.join(added) for piece in pieces[1::2]]
    marked = "".join(pieces)
    if set(passages.open_text(marked).split()) <= set(_OLD_PASSAGE.sub(" ", text).split()):
        return marked
    # Its marks are too tangled to mend, so open more passages than the rest of it can close.
    start = was_secret[0][0]
    return text[:start] + "\n:::gm" * (len(_ANY_MARK.findall(text)) + 1) + "\n" + text[start:]


def _open_parts(text: str, ranges: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The parts of these ranges, which are in order, that players could read today."""
    ends = [0, *(end for span in passages.spans(text) for end in span[:2]), len(text)]
    open_ranges = list(zip(ends[::2], ends[1::2], strict=True))[::-1]
    for first, last in ranges:
        while open_ranges and open_ranges[-1][0] < last:
            start, end = max(first, open_ranges[-1][0]), min(last, open_ranges[-1][1])
            if text[start:end].strip():
                yield start, end
            if open_ranges[-1][1] > last:
                break
            open_ranges.pop()


def _bindings(gm: Viewer, texts: dict[str, str]) -> dict[str, Any]:
    return {field: own for field, text in texts.items() if (own := Text(text).bound_by_name(gm))}


def _upgrade_page(gm: Viewer, page: JournalPage) -> None:
    versions = list(page.versions.all())
    saved: list[Any] = [page, *versions]
    for each in saved:
        each.text = hiding_as_before(each.text)
        each.bindings = _bindings(gm, {"text": each.text})
    page.size = writing.size_of(page, versions)
    links, pictures = writing.index(page)
    with transaction.atomic(page._state.db):
        page.save(update_fields=["text", "bindings", "size"])
        page.versions.bulk_update(versions, ["text", "bindings"], batch_size=5)
        writing.replace_index(page, links, pictures)
