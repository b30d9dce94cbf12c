"""The latest of an encounter's log, as the board shows it."""

from collections.abc import Hashable
from functools import partial
from itertools import groupby
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat.board import fragments, log
from combat.board.log import EntryRow, Run, VisibleEntry
from combat.encounters.visibility import Result, VisibleFight
from combat.lib.caches import lru_cache_by
from combat.models import Entry

# This many entries are shown, or as few as make up this many results.
ENTRIES = 8
RESULTS = 30
# An entry with more steps than this leaves them to be fetched as each result is opened.
MAX_STEPS_SENT = 24
MIN_FOLDED = 3


class Excerpt(NamedTuple):
    """An entry as the board has it. Its `results` are without their steps."""

    entry: EntryRow
    undone: bool
    results: list[Result]
    # Those that aren't quiet, each with the ids of the fighters it names.
    notable: list[tuple[Result, tuple[int, ...]]]
    html: SafeString

    @property
    def stands(self) -> bool:
        return self.entry.kind == Entry.Kind.PLAY and not self.undone


class Latest(NamedTuple):
    """The entries that the board shows, newest first, and their HTML."""

    excerpts: list[Excerpt]
    html: SafeString


# By the `identity` of the head, and which secret ones they include.
# It saves a tenth of an action.
_newest_entries: LRUCache[Hashable, list[EntryRow]] = LRUCache(64)
_lock = Lock()


def latest(visible: VisibleFight) -> Latest:
    return visible.shared(_latest)


def recap(visible: VisibleFight) -> list[Result]:
    """What last happened to, or was done by, the viewer's own fighters."""
    own = set(filter(visible.owns, visible.roles))
    for excerpt in latest(visible).excerpts:
        theirs = [result for result, named in excerpt.notable if not own.isdisjoint(named)]
        if theirs and excerpt.stands:
            return theirs
    return []


def _is_quiet(result: Result, visible: VisibleFight) -> bool:
    return visible.fight.system.messages[result.headline.key].tone == "quiet"


def _ends_round(results: list[Result]) -> bool:
    return any(result.headline.key == "round" for result in results)


def _latest(visible: VisibleFight) -> Latest:
    entries = _newest(visible)
    undone = log.undone_among(visible, entries) if any(e.subject for e in entries) else set()
    excerpts, results = [], 0
    for entry in entries:
        excerpts.append(_excerpt(VisibleEntry(entry, entry.seq in undone, visible)))
        results += len(excerpts[-1].results)
        if results >= RESULTS:
            break
    return Latest(excerpts, SafeString("".join([each.html for each in excerpts])))


def _excerpt_key(logged: VisibleEntry) -> Hashable:
    entry = logged.entry
    return entry.pk, entry.time, logged.number, logged.undone, logged.visible.key, get_language()


# Saves a tenth of an action.
@lru_cache_by(_excerpt_key, 1000)
def _excerpt(logged: VisibleEntry) -> Excerpt:
    visible, entry, results = logged.visible, logged.entry, logged.results()
    log_url = fragments.url("log", visible.fight.campaign.slug, visible.fight.encounter.pk)
    is_long = sum(len(result.steps) for result in results) > MAX_STEPS_SENT
    headlines = [Result(each.headline, (), each.brief) for each in results]
    return Excerpt(
        entry._replace(events=b""),
        logged.undone,
        headlines,
        [
            (each, tuple(each.headline.names()))
            for each in headlines
            if not _is_quiet(each, visible)
        ],
        logged.draw(_runs(results, visible), f"{log_url}{logged.number}/" if is_long else ""),
    )


def _runs(results: list[Result], visible: VisibleFight) -> list[Run]:
    """Group an entry's results, folding away a finished round's rolls to leave its wounds."""
    shown = log.by_round(results)
    if not _ends_round(results):
        return [Run(0, shown)]
    runs, start = [], 0
    for quiet, group in groupby(shown, partial(_is_quiet, visible=visible)):
        alike = list(group)
        runs.append(Run(start, alike, quiet and len(alike) >= MIN_FOLDED))
        start += len(alike)
    return runs


def _newest(visible: VisibleFight) -> list[EntryRow]:
    """Return the newest entries. Just after an action, the database isn't asked again."""
    head, written = visible.fight.head, visible.fight.written
    secrets = (visible.is_gm and head.secrets > 0) or visible.own_secrets
    with _lock:
        entries = _newest_entries.get((head.identity, secrets))
        earlier = written and _newest_entries.get((written.follows, secrets))
    if entries is None and written and earlier is not None:
        columns = [getattr(head, name) for name in EntryRow._fields[:-1]]
        new = [EntryRow._make([*columns, written.compressed])]
        kept = earlier[1:] if head.subject and earlier and earlier[0].subject else earlier
        entries = earlier if head.secret and not visible.is_gm else [*new, *kept][:ENTRIES]
    elif entries is None:
        entries = log.back_from(visible, head.seq, ENTRIES)
    with _lock:
        _newest_entries[head.identity, secrets] = entries
    return entries
