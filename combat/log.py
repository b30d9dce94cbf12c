"""An encounter's log, a page at a time, as one viewer gets it."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat import fragments, storage
from combat.caching import BoundedCache
from combat.fight import Fight
from combat.models import Entry
from combat.rules.steps import step
from combat.visibility import Report, Sight

PAGE = 50
# The board shows this many entries, or as few as make up this many results.
LATEST = 8
LATEST_RESULTS = 30
# There, an entry with more steps than this leaves them to be fetched as each result is opened.
MAX_STEPS_SENT = 24

_newest_entries: BoundedCache[Hashable, list["Logged"]] = BoundedCache(64)
_excerpts: BoundedCache[Hashable, "Excerpt"] = BoundedCache(1000)


class Logged(NamedTuple):
    """What the log reads of an entry. Most are rendered already, so `events` stays undecoded."""

    pk: int
    seq: int
    kind: str
    actor: str
    time: datetime
    subject: int | None
    format: int
    events: str | bytes


@dataclass(frozen=True)
class Passage:
    entry: Logged
    undone: bool
    sight: Sight

    def reports(self) -> list[Report]:
        fight = self.sight.fight
        if fight.written and self.entry.seq == fight.seq:
            return self.sight.reports(fight.events)
        return self.sight.reports(storage.decode_events(self.entry.events, self.entry.format))

    def html(self) -> SafeString:
        """With all its arithmetic. Empty if the viewer may see none of it."""
        return _draw(self, self.reports())


class Page(NamedTuple):
    """Newest first. `older` is what to pass as `before` for the next page, if there is one."""

    passages: list[Passage]
    older: int | None = None


class Excerpt(NamedTuple):
    """An entry as the board has it. The `results` are without their steps."""

    html: SafeString
    results: list[Report]
    time: datetime
    # It is a play, and has not been undone.
    stands: bool


class Latest(NamedTuple):
    """The board's part of the log, newest first."""

    excerpts: list[Excerpt]
    html: SafeString


def latest(sight: Sight) -> Latest:
    return sight.shared(_latest)


def recap(sight: Sight) -> list[Report]:
    """What last happened to, or was done by, the viewer's own fighters."""
    messages = sight.fight.system.messages
    for excerpt in latest(sight).excerpts:
        own = [
            report
            for report in excerpt.results
            if messages[report.headline.key].tone != "quiet"
            and any(map(sight.owns, report.headline.names()))
        ]
        if own and excerpt.stands:
            return own
    return []


def page(sight: Sight, before: int | None = None) -> Page:
    newest = sight.fight.seq if before is None else min(before - 1, sight.fight.seq)
    entries = _back_from(sight.fight, newest, PAGE)
    if not entries:
        return Page([])
    oldest = entries[-1].seq
    later = _entries(sight.fight).filter(seq__gt=oldest, subject__range=(oldest, newest))
    undone = _undone(later.order_by("seq").values_list("subject", "kind"))
    passages = [Passage(each, each.seq in undone, sight) for each in entries]
    return Page(passages, oldest if oldest > 1 else None)


def whole(sight: Sight) -> Iterator[Passage]:
    """Every entry, oldest first."""
    entries = _entries(sight.fight).filter(seq__range=(1, sight.fight.seq)).order_by("seq")
    undone = _undone(entries.exclude(subject=None).values_list("subject", "kind"))
    for entry in map(Logged._make, _columns(entries).iterator()):
        yield Passage(entry, entry.seq in undone, sight)


def reports_at(sight: Sight, seq: int) -> list[Report]:
    """One entry's results, in the order that the board shows them."""
    entries = _back_from(sight.fight, seq, 1) if seq <= sight.fight.seq else []
    return _by_round(Passage(entries[0], False, sight).reports()) if entries else []


def _by_round(reports: list[Report]) -> list[Report]:
    """The latest round first, like the entries around it."""
    rounds: list[list[Report]] = [[]]
    for report in reports:
        begun = report.headline.args.get("round") if report.headline.key == "round" else None
        if isinstance(begun, int):
            # Read downwards, what comes under this line is the round before.
            rounds[-1].insert(0, Report(step("round.ended", round=begun - 1)))
            rounds.append([])
        else:
            rounds[-1].append(report)
    return [report for each in reversed(rounds) for report in each]


def _draw(passage: Passage, reports: list[Report], fetch_from: str = "") -> SafeString:
    if not reports:
        return SafeString()
    fight = passage.sight.fight
    context = {
        "passage": passage,
        "campaign": fight.campaign,
        "reports": _by_round(reports),
        "fetch_from": fetch_from,
    }
    return fragments.render(fight.system, "board/entry", context)


def _latest(sight: Sight) -> Latest:
    entries, language = _newest(sight.fight), get_language()
    undone = _undone((each.subject, each.kind) for each in reversed(entries))
    excerpts, results = [], 0
    for entry in entries:
        passage = Passage(entry, entry.seq in undone, sight)
        key = entry.pk, entry.time, passage.undone, sight.key, language
        excerpts.append(_excerpts.get_or_set(key, partial(_excerpt, passage)))
        results += len(excerpts[-1].results)
        if results >= LATEST_RESULTS:
            break
    return Latest(excerpts, SafeString("".join([each.html for each in excerpts])))


def _excerpt(passage: Passage) -> Excerpt:
    fight, entry, reports = passage.sight.fight, passage.entry, passage.reports()
    log_url = fragments.url("log", fight.campaign.slug, fight.encounter.pk)
    is_long = sum(len(report.steps) for report in reports) > MAX_STEPS_SENT
    return Excerpt(
        _draw(passage, reports, f"{log_url}{entry.seq}/" if is_long else ""),
        [Report(each.headline, (), each.brief) for each in reports],
        entry.time,
        stands=entry.kind == Entry.Kind.PLAY and not passage.undone,
    )


def _newest(fight: Fight) -> list[Logged]:
    """Just after an action, these are the ones before with that action on top."""
    head, written = fight.head, fight.written

    def read() -> list[Logged]:
        known = _newest_entries.get(written.follows) if written else None
        if known is None:
            return _back_from(fight, fight.seq, LATEST)
        columns = [getattr(head, name) for name in Logged._fields[:-1]]
        return [Logged._make([*columns, msgspec.json.encode(fight.events)]), *known][:LATEST]

    return _newest_entries.get_or_set(head.identity, read)


def _back_from(fight: Fight, newest: int, size: int) -> list[Logged]:
    entries = _entries(fight).filter(seq__range=(max(1, newest - size + 1), newest))
    return list(map(Logged._make, _columns(entries.order_by("-seq"))))


def _entries(fight: Fight) -> QuerySet[Entry]:
    return Entry.objects.filter(encounter=fight.encounter.pk)


def _columns(entries: QuerySet[Entry]) -> QuerySet[Entry, tuple[Any, ...]]:
    return entries.values_list(*Logged._fields[:-1], Cast("events", TextField()))


def _undone(reversals: Iterable[tuple[int | None, str]]) -> set[int | None]:
    """From each entry's subject and kind, oldest first: the last word on a subject stands."""
    return {subject for subject, kind in dict(reversals).items() if kind == Entry.Kind.UNDO}
