"""What each `[[link]]` of a text means. The text stays as typed, and this is stored beside it.

A link is bound, as it is written, to the things that have its name. Each reader gets the first
of them that they may open, whatever it is called by then. A link that names nothing waits, and
is bound to the first thing to take that name.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from characters.access import Viewer
from characters.journal.things import Thing, Things
from characters.prose import document, links
from characters.prose.links import Link

# Digests of a link's short name, its address and its line; then references such as "page:KEY".
Binding = list[str]
DIGESTS = 3

MAX_NAMESAKES = 8


class _Earlier(NamedTuple):
    """What a link meant before the text was edited."""

    references: Sequence[str] = ()
    # If only its folder or heading is new, it keeps its references unless it names something.
    is_new: bool = True
    is_on_same_line: bool = False


@dataclass(frozen=True)
class Text:
    """Some Markdown with its bindings, which may be those of an earlier state of it."""

    markdown: str
    bindings: Sequence[Binding] = ()
    # The id of the player whose own page or sheet it is on.
    owner_id: int | None = None

    @classmethod
    def of(cls, row: Any, field: str = "text") -> "Text":
        owner_id = getattr(row, "owner_id", None) if field != "gm_notes" else None
        return cls(getattr(row, field), (row.bindings or {}).get(field, ()), owner_id)

    @cached_property
    def document(self) -> document.Document:
        return document.read(self.markdown)

    def restoring(self, version: "Text") -> "Text":
        """This text with the bindings of an earlier `version` of it, where that has them."""
        bound = [each for each in version.bindings if each[DIGESTS:]]
        return replace(self, bindings=[*bound, *self.bindings])

    def leading_to(self, reference: Callable[[Link], str | None]) -> "Text":
        """This text with each link bound to its `reference`, if it has one."""
        own = ((link, reference(link)) for link in self.document.links if link.is_to_thing)
        return replace(self, bindings=[[*_identity(link), to] for link, to in own if to])

    def bound(self, writer: Viewer, preferred: Iterable[str] = ()) -> list[Binding]:
        """The bindings to store with it. Of namesakes, a new link means a `preferred` one first."""
        if not self.document.links:
            return []
        pairs = [(link, was) for link, was in self._earlier() if link.is_to_thing]
        doubtful = [(link, was) for link, was in pairs if not was.is_on_same_line]
        everything = Viewer(writer.campaign, is_gm=True)
        existing = Things(everything, (), (r for _link, was in doubtful for r in was.references))
        new = Things(writer, (link for link, _was in doubtful), ())
        waiting = self._for_waiting(everything, [link for link, was in pairs if not was.references])
        # Within one text, a name goes on meaning the same thing for as long as that has it.
        first = {*preferred} or {was.references[0] for _link, was in pairs if was.references}

        def references(link: Link, was: _Earlier) -> Sequence[str]:
            if was.is_new:
                things = self._candidates(new, link, was)
            elif not was.references:
                things = self._candidates(waiting[link.secret], link, was)
            elif was.is_on_same_line or existing.by_reference.keys() & set(was.references):
                return was.references
            else:
                things = self._candidates(new, link, _Earlier())
            things.sort(key=lambda thing: thing.reference not in first)
            return [thing.reference for thing in things[:MAX_NAMESAKES]] or was.references

        return [[*_identity(link), *references(link, was)] for link, was in pairs]

    def bound_by_name(self, gm: Viewer) -> list[Binding]:
        """The bindings under which each link leads where it did when links went by name alone."""
        own = [link for link in self.document.links if link.is_to_thing]
        things = Things(gm, own, ())
        return [
            [
                *_identity(link),
                *(thing.reference for thing in things.named_by(link)[:MAX_NAMESAKES]),
            ]
            for link in own
        ]

    def references(self) -> list[Sequence[str]]:
        """For each of the document's links, what it is bound to."""
        return [was.references for _link, was in self._earlier()]

    def targets(self, viewer: Viewer) -> list[Thing | None]:
        """For each of the document's links, where it leads. A secret thing is the same as none."""
        pairs = self._earlier()
        unbound = (link for link, was in pairs if not was.references)
        things = Things(viewer, unbound, (each for _link, was in pairs for each in was.references))

        def target(link: Link, was: _Earlier) -> Thing | None:
            if was.references:
                return next(filter(None, map(things.by_reference.get, was.references)), None)
            return next(iter(self._candidates(things, link, was)), None)

        return [target(link, was) if link.is_to_thing else None for link, was in pairs]

    def _earlier(self) -> list[tuple[Link, _Earlier]]:
        own = self.document.links
        stored = [tuple(each[:DIGESTS]) for each in self.bindings]
        identities = [_identity(link) for link in own]

        def earlier() -> Iterator[_Earlier]:
            for identity, place in zip(identities, links.paired(stored, identities), strict=True):
                if place is None:
                    yield _Earlier()
                else:
                    is_new = stored[place][:2] != identity[:2]
                    yield _Earlier(
                        self.bindings[place][DIGESTS:], is_new, stored[place] == identity
                    )

        return list(zip(own, earlier(), strict=True))

    def _for_waiting(self, gm: Viewer, waiting: list[Link]) -> dict[bool, Things]:
        """What can take a waiting link, by whether the link is GM-only.

        In a player's text that is only what they may open, or they could tell what else there is.
        """
        things = Things(gm, waiting, ())
        if self.owner_id is None or not waiting:
            return {True: things, False: things}
        members = gm.campaign.memberships.filter(user=self.owner_id).select_related("user")
        owner = Viewer(gm.campaign, user=next((member.user for member in members), None))
        return {True: things, False: Things(owner, waiting, ())}

    def _candidates(self, things: Things, link: Link, was: _Earlier) -> list[Thing]:
        """Return the things that a link could mean, the likeliest first.

        Another player's private page comes last, and never takes a link that was waiting.
        """
        named = things.named_by(link)
        shared = [thing for thing in named if thing.private_to in (0, None, self.owner_id)]
        private = [thing for thing in named if thing.private_to not in (0, None, self.owner_id)]
        return shared + private if was.is_new else shared


def name_digest(name: str) -> str:
    return links.digest(links.short_name(name))


def _identity(link: Link) -> tuple[str, ...]:
    if not link.is_to_thing:
        return "", "", ""
    return name_digest(link.address), links.digest(link.names[0]), link.line
