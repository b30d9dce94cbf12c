"""An encounter's log, a page at a time, as one viewer gets it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import BinaryField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Cast, Coalesce
from django.utils.safestring import SafeString

from combat.board import fragments
from combat.encounters import storage
from combat.encounters.visibility import Result, VisibleFight
from combat.models import Entry
from combat.models.fields import decompress
from combat.rules.steps import step

PAGE = 50


class EntryRow(NamedTuple):
    """What the log reads of an entry. Most are rendered already, so `events` stays compressed."""

    pk: int
    seq: int
    kind: str
    actor: str
    time: datetime
    subject: int | None
    format: int
    secret: bool
    secrets: int
    entered: dict[str, list[str]] | None
    events: bytes


@dataclass(frozen=True)
class VisibleEntry:
    entry: EntryRow
    undone: bool
    visible: VisibleFight

    @property
    def number(self) -> int:
        """What this viewer calls the entry. Never show a player its `seq`."""
        return self.visible.number_of(self.entry.seq, self.entry.secrets)

    def results(self) -> list[Result]:
        fight = self.visible.fight
        if fight.written and self.entry.seq == fight.seq:
            return self.visible.results(fight.events)
        return self.visible.results(
            storage.read_events(decompress(self.entry.events), self.entry.format, fight.system)
        )

    def html(self) -> SafeString:
        """Draw the entry with all its arithmetic, or nothing if the viewer may see none of it."""
        results, fight = by_round(self.results()), self.visible.fight
        context = {"campaign": fight.campaign, "results": results, "logged": self}
        return fragments.render(fight.system, "board/entry", context) if results else SafeString()


class LogPage(NamedTuple):
    """One page of the log, newest first. `older` is the `before` of the next page, if any."""

    entries: list[VisibleEntry]
    older: int | None = None


def page(visible: VisibleFight, before: int | None = None) -> LogPage:
    """Return the page of the log that ends before this entry, by the viewer's numbering."""
    number = visible.seq if before is None else min(before - 1, visible.seq)
    newest = visible.last_entry_numbered(number)
    entries = back_from(visible, newest, PAGE)
    if not entries:
        return LogPage([])
    undone = undone_among(visible, entries)
    shown = [VisibleEntry(each, each.seq in undone, visible) for each in entries]
    return LogPage(shown, shown[-1].number if shown[-1].number > 1 else None)


def whole(visible: VisibleFight) -> Iterator[VisibleEntry]:
    """Every entry, oldest first."""
    entries = entries_for(visible).filter(seq__range=(1, visible.fight.seq)).order_by("seq")
    undone = undone_by(entries.exclude(subject=None).values_list("subject", "kind"))
    for entry in map(EntryRow._make, columns(entries).iterator()):
        yield VisibleEntry(entry, entry.seq in undone, visible)


def numbered(visible: VisibleFight, number: int) -> VisibleEntry | None:
    """Return the entry that has this number for the viewer."""
    entries = back_from(visible, visible.last_entry_numbered(number), 1)
    return VisibleEntry(entries[0], False, visible) if entries else None


def by_round(results: list[Result]) -> list[Result]:
    """The latest round first, like the entries around it."""
    rounds: list[list[Result]] = [[]]
    for result in results:
        begun = result.headline.args.get("round") if result.headline.key == "round" else None
        if isinstance(begun, int):
            # Read downwards, what comes under this line is the round before.
            rounds[-1].insert(0, Result(step("round.ended", round=begun - 1)))
            rounds.append([])
        else:
            rounds[-1].append(result)
    return [result for each in reversed(rounds) for result in each]


def back_from(visible: VisibleFight, newest: int, size: int) -> list[EntryRow]:
    """Return the entries up to `newest`. Of several undos and redos in a row, only the last."""
    later = entries_for(visible).filter(seq__gt=OuterRef("seq"), seq__lte=visible.fight.seq)
    following = Coalesce(Subquery(later.order_by("seq").values("kind")[:1]), Value(Entry.Kind.PLAY))
    entries = entries_for(visible).filter(seq__range=(1, newest)).alias(following=following)
    entries = entries.filter(Q(kind=Entry.Kind.PLAY) | Q(following=Entry.Kind.PLAY))
    return list(map(EntryRow._make, columns(entries.order_by("-seq"))[:size]))


def entries_for(visible: VisibleFight) -> QuerySet[Entry]:
    entries = Entry.objects.filter(encounter=visible.fight.encounter.pk)
    if visible.is_gm:
        return entries
    return entries.filter(Q(secret=False) | Q(seq__in=visible.own_secrets))


def columns(entries: QuerySet[Entry]) -> QuerySet[Entry, tuple[Any, ...]]:
    return entries.values_list(*EntryRow._fields[:-1], Cast("events", BinaryField()))


def undone_among(visible: VisibleFight, entries: list[EntryRow]) -> set[int | None]:
    """Return the `seq` of those of these entries, newest first, that stand undone."""
    oldest, newest = entries[-1].seq, entries[0].seq
    later = entries_for(visible).filter(seq__range=(oldest, visible.fight.seq))
    reversals = later.filter(subject__range=(oldest, newest)).order_by("seq")
    return undone_by(reversals.values_list("subject", "kind"))


def undone_by(reversals: Iterable[tuple[int | None, str]]) -> set[int | None]:
    """Return the entries that stand undone, given each entry's subject and kind, oldest first."""
    return {subject for subject, kind in dict(reversals).items() if kind == Entry.Kind.UNDO}
