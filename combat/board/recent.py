"""The newest entries of an encounter's log that a viewer gets."""

from collections.abc import Hashable, Iterator
from threading import Lock

from cachetools import LRUCache

from combat.board import log
from combat.board.log import EntryRow, VisibleEntry
from combat.encounters.visibility import VisibleFight
from combat.models import Entry

# They are read this many at a time.
ROWS = 24

# By the `identity` of the head, and which secret entries they include. Saves a tenth of an action.
_newest: LRUCache[Hashable, list[EntryRow]] = LRUCache(64)
_lock = Lock()


def entries(visible: VisibleFight) -> Iterator[EntryRow]:
    """Yield the entries that the viewer gets, newest first."""
    rows = newest(visible)
    while rows:
        yield from rows
        rows = _rows_from(visible, rows[-1].seq - 1) if len(rows) == ROWS else []


def standing(visible: VisibleFight) -> Iterator[VisibleEntry]:
    """Yield the actions that haven't been undone, newest first."""
    last_reversals: dict[int, str] = {}
    for row in entries(visible):
        if row.subject:
            last_reversals.setdefault(row.subject, row.kind)
        elif last_reversals.get(row.seq) != Entry.Kind.UNDO:
            yield VisibleEntry(row, False, visible)


def newest(visible: VisibleFight) -> list[EntryRow]:
    """Return the first of `entries`. Just after an action, the database isn't asked again."""
    head, written = visible.fight.head, visible.fight.written
    secrets = (visible.is_gm and head.secrets > 0) or visible.own_secrets
    with _lock:
        rows = _newest.get((head.identity, secrets))
        earlier = written and _newest.get((written.follows, secrets))
    if rows is None and written and earlier is not None:
        columns = [getattr(head, name) for name in EntryRow._fields[:-1]]
        new = EntryRow._make([*columns, written.compressed])
        rows = earlier if head.secret and not visible.is_gm else [new, *earlier][:ROWS]
    elif rows is None:
        rows = _rows_from(visible, head.seq)
    with _lock:
        _newest[head.identity, secrets] = rows
    return rows


def _rows_from(visible: VisibleFight, last: int) -> list[EntryRow]:
    found = log.entries_for(visible).filter(seq__range=(1, last)).order_by("-seq")
    return list(map(EntryRow._make, log.columns(found)[:ROWS]))
