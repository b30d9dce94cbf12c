"""The newest entries of an encounter's log that a viewer gets."""

from collections.abc import Hashable, Iterator
from threading import Lock

from cachetools import LRUCache

from combat.board import log
from combat.board.log import EntryRow, VisibleEntry
from combat.encounters.visibility import VisibleFight
from combat.models import Entry

# The board looks back no further, so that a long log costs an action nothing. It is enough to undo
# every roll of a large round, one by one.
ROWS = 200

# By the `identity` of the head, and which secret entries they include. Saves a tenth of an action.
_newest: LRUCache[Hashable, list[EntryRow]] = LRUCache(256)
_lock = Lock()


def standing(visible: VisibleFight) -> Iterator[VisibleEntry]:
    """Yield the actions that haven't been undone, newest first."""
    last_reversals: dict[int, str] = {}
    for row in newest(visible):
        if row.subject:
            last_reversals.setdefault(row.subject, row.kind)
        elif last_reversals.get(row.seq) != Entry.Kind.UNDO:
            yield VisibleEntry(row, False, visible)


def newest(visible: VisibleFight) -> list[EntryRow]:
    """Return the entries, newest first. Just after an action, the database isn't asked again."""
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
        found = log.entries_for(visible).filter(seq__range=(1, head.seq)).order_by("-seq")
        rows = list(map(EntryRow._make, log.columns(found)[:ROWS]))
    with _lock:
        _newest[head.identity, secrets] = rows
    return rows
