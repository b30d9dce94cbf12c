"""A page's text as HTML for one viewer, with its links and pictures."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from characters.access import Viewer
from characters.journal import passages
from characters.journal.markup import Document, Target, plain_lines
from characters.journal.writing import pictures_by_key
from characters.models import JournalPage, PageLink
from characters.pictures import uses
from characters.text import folded
from combat.fights.visibility import visible_encounters


class Section(NamedTuple):
    html: SafeString
    secret: bool


def sections(viewer: Viewer, text: str, *, saved: bool = True) -> list[Section]:
    """What the viewer may read of a text. One that isn't `saved` may name any picture at all."""
    parts = passages.parts(passages.text_for(viewer, text))
    documents = [Document(part.text) for part in parts]
    targets = _targets(viewer, {k: v for each in documents for k, v in each.names.items()})
    pictures = pictures_by_key(viewer.campaign, (key for each in documents for key in each.keys))
    if not saved:
        pictures = {key: each for key, each in pictures.items() if uses.may_see(viewer, each)}
    return [
        Section(document.html(targets, pictures), part.secret)
        for document, part in zip(documents, parts, strict=True)
    ]


def excerpt(page: JournalPage, length: int = 160) -> str:
    """How its open text begins."""
    words = " ".join(plain_lines(passages.open_text(page.text)[: length * 8]))
    return words if len(words) <= length else words[:length].rsplit(" ", 1)[0] + "…"


def pages_linking_to(viewer: Viewer, name: str) -> QuerySet[JournalPage]:
    links = PageLink.objects.filter(name=folded(name))
    if not viewer.is_gm:
        links = links.filter(secret=False)
    pages = viewer.readable_pages().filter(pk__in=links.values("page"))
    return pages.only("campaign", "name", "kind", "date").order_by("-date", "-pk")


def _targets(viewer: Viewer, names: Mapping[str, str]) -> dict[str, Target]:
    """Where each folded name leads. To a player, a secret thing is the same as none."""
    if not names:
        return {}
    slug, targets = viewer.campaign.slug, {}
    if viewer.is_gm:
        form = reverse("new-page", args=[slug])
        targets = {
            name: Target(f"{form}?{urlencode({'name': written})}", exists=False)
            for name, written in names.items()
        }
    # Of several with one name, a page wins over a character, and a character over a fight.
    sources = {
        "board": visible_encounters(viewer),
        "sheet": viewer.campaign.characters.filter(viewer.readable_sheets),
        "page": viewer.readable_pages(),
    }
    for route, rows in sources.items():
        found = rows.filter(folded_name__in=names).order_by("pk").values_list("folded_name", "pk")
        targets |= {
            name: Target(reverse(route, args=[slug, pk])) for name, pk in dict(found).items()
        }
    return targets
