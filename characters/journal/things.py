"""What a link can lead to. Each kind of thing registers itself as Django starts."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Model, Q, QuerySet, Value
from django.urls import reverse

from characters.access import Viewer
from characters.prose.links import Link


@dataclass(frozen=True)
class ThingKind:
    """A kind of thing that links can lead to.

    Its rows have a `name`, a `folded_name`, and a `key` that survives a move to another site.
    """

    # Stored with each link, so it can never change.
    prefix: str
    model: type[Model]
    key: str
    route: str
    open_to: Callable[[Viewer], QuerySet[Any]]
    # Of several things with one name, the lowest comes first.
    rank: int
    # The id of the player whose unshared thing it is, as an expression.
    private_to: Any = None


KINDS: dict[type[Model], ThingKind] = {}


def reference_to(row: Model) -> str:
    kind = KINDS[type(row)]
    return f"{kind.prefix}:{getattr(row, kind.key)}"


class Thing(NamedTuple):
    kind: ThingKind
    id: int
    reference: str
    folded_name: str
    private_to: int | None

    def url(self, viewer: Viewer) -> str:
        return reverse(self.kind.route, args=[viewer.campaign.slug, self.id])


class Things:
    """What a viewer may open, of the things that some links name and some references refer to."""

    def __init__(self, viewer: Viewer, links: Iterable[Link], references: Iterable[str]) -> None:
        names, wanted = {name for link in links for name in link.names}, set(references)
        self.by_reference: dict[str, Thing] = {}
        self._by_name: dict[str, list[Thing]] = defaultdict(list)
        for kind in sorted(KINDS.values(), key=lambda kind: kind.rank):
            keys = [each.partition(":")[2] for each in wanted if each.startswith(f"{kind.prefix}:")]
            if not (names or keys):
                continue
            rows = kind.open_to(viewer).filter(
                Q(folded_name__in=names) | Q(**{f"{kind.key}__in": keys})
            )
            columns = "pk", kind.key, "folded_name", kind.private_to or Value(0)
            for id, key, name, private_to in rows.order_by("-pk").values_list(*columns):
                thing = Thing(kind, id, f"{kind.prefix}:{key}", name, private_to)
                self.by_reference[thing.reference] = thing
                self._by_name[name].append(thing)

    def named_by(self, link: Link) -> list[Thing]:
        """Return the things that have this link's name, by kind and the newest first."""
        return [thing for name in link.names for thing in self._by_name.get(name, ())]


def rows_of(viewer: Viewer, things: Iterable[Thing]) -> dict[str, list[Any]]:
    """The things' rows, once each and in order, by the prefix of their kind."""
    distinct, rows = dict.fromkeys((thing.kind.model, thing.id) for thing in things), {}
    for model, kind in KINDS.items():
        if ids := [id for own, id in distinct if own is model]:
            found = kind.open_to(viewer).in_bulk(ids)
            rows[kind.prefix] = [found[id] for id in ids if id in found]
    return rows
