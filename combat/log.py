"""An encounter's log, a page at a time, as one viewer gets it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat import storage
from combat.caching import BoundedCache
from combat.models import Entry
from combat.visibility import Report, Sight

PAGE = 8

_rendered: BoundedCache[Hashable, SafeString] = BoundedCache(1500)


@dataclass(frozen=True)
class Passage:
    entry: Entry
    undone: bool
    sight: Sight

    def reports(self) -> list[Report]:
        return self.sight.reports(storage.load_events(self.entry.events, self.entry.format))

    def html(self) -> SafeString:
        """Empty if the viewer may see none of it. An entry never changes, so this is cached."""
        key = (self.entry.pk, self.entry.time, self.undone, self.sight.key, get_language())
        return _rendered.get_or_set(key, self._render)

    def _render(self) -> SafeString:
        reports = self.reports()
        if not reports:
            return SafeString()
        fight = self.sight.fight
        context = {"passage": self, "system": fight.system, "campaign": fight.campaign}
        return render_to_string("combat/log_entry.html", context | {"reports": reports})


@dataclass(frozen=True)
class Page:
    """Newest first. `older` is what to pass as `before` for the next page, if there is one."""

    passages: list[Passage]
    older: int | None

    def html(self) -> SafeString:
        return SafeString("".join([passage.html() for passage in self.passages]))


def page(sight: Sight, before: int | None = None, size: int = PAGE) -> Page:
    newest = sight.fight.seq if before is None else min(before - 1, sight.fight.seq)
    entries = list(_entries(sight).filter(seq__lte=newest, seq__gt=0).order_by("-seq")[:size])
    if not entries:
        return Page([], None)
    oldest = entries[-1].seq
    if newest == sight.fight.seq:
        reversals = [(each.subject, each.kind) for each in reversed(entries)]
    else:
        later = _entries(sight).filter(seq__gt=oldest, subject__range=(oldest, newest))
        reversals = list(later.order_by("seq").values_list("subject", "kind"))
    return Page(list(_passages(entries, reversals, sight)), oldest if oldest > 1 else None)


def whole(sight: Sight) -> Iterator[Passage]:
    """Every entry, oldest first."""
    entries = _entries(sight).filter(seq__range=(1, sight.fight.seq)).order_by("seq")
    reversals = list(entries.exclude(subject=None).values_list("subject", "kind"))
    return _passages(entries.iterator(), reversals, sight)


def _entries(sight: Sight) -> QuerySet[Entry]:
    return Entry.objects.filter(encounter=sight.fight.encounter.pk).defer("scene", "action")


def _passages(
    entries: Iterator[Entry] | list[Entry], reversals: list[tuple[int | None, str]], sight: Sight
) -> Iterator[Passage]:
    last_word = dict(reversals)
    for entry in entries:
        yield Passage(entry, last_word.get(entry.seq) == Entry.Kind.UNDO, sight)
