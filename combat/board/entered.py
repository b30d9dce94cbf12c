"""What Undo hands back to the forms: their fields as they had been filled in."""

from collections import defaultdict

from combat.board import log, recent
from combat.encounters.visibility import VisibleFight
from combat.models import Entry

# By a form's subject, and then by field.
Entered = dict[str, dict[str, list[str]]]

# Enough to undo every roll of a large round, one by one.
LOOK_BACK = 200
# Nothing is handed back once this many entries have followed the last undo.
RECENT = 8


def handed_back(visible: VisibleFight) -> Entered:
    """Return what was entered this round, then undone, and not entered again since."""
    return visible.shared(_handed_back)


def _handed_back(visible: VisibleFight) -> Entered:
    if all(each.kind == Entry.Kind.PLAY for each in recent.newest(visible)[:RECENT]):
        return {}
    fight = visible.fight
    entries = log.entries_for(visible).filter(seq__range=(fight.seq - LOOK_BACK, fight.seq))
    rows = list(entries.order_by("seq").values_list("seq", "subject", "kind", "entered"))
    undone = log.undone_by((subject, kind) for _seq, subject, kind, _entered in rows)
    latest: dict[str, list[str]] = {}
    for seq, _subject, _kind, entered in rows:
        for key, values in (entered or {}).items():
            latest[key] = values if seq in undone else []
    found: Entered = defaultdict(dict)
    for key, values in latest.items():
        round, _, rest = key.partition("/")
        subject, _, name = rest.partition("/")
        if values and round == str(visible.state.round):
            found[subject][name] = values
    return dict(found)
