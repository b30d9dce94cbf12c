"""An encounter's log, a page at a time, as one viewer gets it."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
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

PAGE = 8

_latest_pages: BoundedCache[Hashable, list["Logged"]] = BoundedCache(64)
_reported: BoundedCache[Hashable, list[Report]] = BoundedCache(200)
_rendered: BoundedCache[Hashable, SafeString] = BoundedCache(1500)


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
        return _reported.get_or_set((self.entry.pk, self.entry.time, self.sight.key), self._report)

    def html(self) -> SafeString:
        """Empty if the viewer may see none of it. An entry never changes, so this is cached."""
        key = (self.entry.pk, self.entry.time, self.undone, self.sight.key, get_language())
        return _rendered.get_or_set(key, self._render)

    def _report(self) -> list[Report]:
        events = msgspec.json.decode(self.entry.events)
        return self.sight.reports(storage.load_events(events, self.entry.format))

    def _render(self) -> SafeString:
        reports = self.reports()
        if not reports:
            return SafeString()
        fight = self.sight.fight
        context = {"passage": self, "campaign": fight.campaign, "reports": _by_round(reports)}
        return fragments.render(fight.system, "board/entry", context)


@dataclass(frozen=True)
class Page:
    """Newest first. `older` is what to pass as `before` for the next page, if there is one."""

    passages: list[Passage]
    older: int | None

    def html(self) -> SafeString:
        return SafeString("".join([passage.html() for passage in self.passages]))


def page(sight: Sight, before: int | None = None, size: int = PAGE) -> Page:
    newest = sight.fight.seq if before is None else min(before - 1, sight.fight.seq)
    is_latest = (before, size) == (None, PAGE)
    entries = _latest(sight.fight) if is_latest else _back_from(sight.fight, newest, size)
    if not entries:
        return Page([], None)
    oldest = entries[-1].seq
    if newest == sight.fight.seq:
        reversals = [(each.subject, each.kind) for each in reversed(entries)]
    else:
        later = _entries(sight.fight).filter(seq__gt=oldest, subject__range=(oldest, newest))
        reversals = list(later.order_by("seq").values_list("subject", "kind"))
    return Page(list(_passages(entries, reversals, sight)), oldest if oldest > 1 else None)


def whole(sight: Sight) -> Iterator[Passage]:
    """Every entry, oldest first."""
    entries = _entries(sight.fight).filter(seq__range=(1, sight.fight.seq)).order_by("seq")
    reversals = list(entries.exclude(subject=None).values_list("subject", "kind"))
    return _passages(map(Logged._make, _columns(entries).iterator()), reversals, sight)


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


def recap(sight: Sight, latest: Page) -> list[Report]:
    """What last happened to, or was done by, the viewer's own fighters."""
    messages = sight.fight.system.messages
    for passage in latest.passages:
        if passage.entry.kind != Entry.Kind.PLAY or passage.undone:
            continue
        own = [
            report
            for report in passage.reports()
            if messages[report.headline.key].tone != "quiet"
            and any(map(sight.owns, report.headline.names()))
        ]
        if own:
            return own
    return []


def _latest(fight: Fight) -> list[Logged]:
    """The board's page. Just after an action it is the page before, with that action on top."""
    head, earlier = fight.head, fight.earlier

    def read() -> list[Logged]:
        known = _latest_pages.get((earlier.pk, earlier.time)) if earlier else None
        if known is None:
            return _back_from(fight, fight.seq, PAGE)
        columns = [getattr(head, name) for name in Logged._fields[:-1]]
        return [Logged._make([*columns, msgspec.json.encode(head.events)]), *known][:PAGE]

    return _latest_pages.get_or_set((head.pk, head.time), read)


def _back_from(fight: Fight, newest: int, size: int) -> list[Logged]:
    entries = _entries(fight).filter(seq__range=(max(1, newest - size + 1), newest))
    return list(map(Logged._make, _columns(entries.order_by("-seq"))))


def _entries(fight: Fight) -> QuerySet[Entry]:
    return Entry.objects.filter(encounter=fight.encounter.pk)


def _columns(entries: QuerySet[Entry]) -> QuerySet[Entry, tuple[Any, ...]]:
    return entries.values_list(*Logged._fields[:-1], Cast("events", TextField()))


def _passages(
    entries: Iterable[Logged], reversals: list[tuple[int | None, str]], sight: Sight
) -> Iterator[Passage]:
    last_word = dict(reversals)
    for entry in entries:
        yield Passage(entry, last_word.get(entry.seq) == Entry.Kind.UNDO, sight)
