"""What Undo hands back to the forms: their fields as they had been filled in."""

from collections import defaultdict

from combat.board import log, recent
from combat.encounters.visibility import VisibleFight
from combat.models import Entry

# By a form's subject, and then by field.
Entered = dict[str, dict[str, list[str]]]

# Nothing is handed back once this many entries have followed the last undo.
RECENT = 8


def handed_back(visible: VisibleFight) -> Entered:
    """Return what was entered this round, then undone, and not entered again since."""
    return visible.shared(_handed_back)


def _handed_back(visible: VisibleFight) -> Entered:
    rows = recent.newest(visible)
    if all(each.kind == Entry.Kind.PLAY for each in rows[:RECENT]):
        return {}
    undone = log.undone_by((each.subject, each.kind) for each in reversed(rows))
    latest: dict[str, list[str]] = {}
    for row in reversed(rows):
        for key, values in (row.entered or {}).items():
            latest[key] = values if row.seq in undone else []
    found: Entered = defaultdict(dict)
    for key, values in latest.items():
        round, _, rest = key.partition("/")
        subject, _, name = rest.partition("/")
        if values and round == str(visible.state.round):
            found[subject][name] = values
    return dict(found)
