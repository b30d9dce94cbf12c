"""Cards that any page can place with `{% load journal %}`. Each is empty if it has nothing."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.utils import timezone

from characters.access import Viewer
from characters.journal import passages
from characters.journal.markup import plain_lines
from characters.models import JournalPage
from megazoria.journal import rendering

register = template.Library()

BACKLINKS, SHARED, RECAP_LENGTH, RECAP_LINES = 20, 5, 420, 6


@register.inclusion_tag("journal/backlinks.html")
def backlinks(viewer: Viewer, name: str) -> dict[str, Any]:
    """The latest pages that link to this name."""
    pages = list(rendering.pages_linking_to(viewer, name)[: BACKLINKS + 1])
    more = len(pages) > BACKLINKS
    return {"pages": pages[:BACKLINKS], "more": more, "name": name, "campaign": viewer.campaign}


@register.inclusion_tag("journal/shared.html")
def shared_lately(viewer: Viewer) -> dict[str, Any]:
    """The shared pages that changed last, other than the viewer's own and the last recap."""
    pages = viewer.readable_pages().exclude(audience=JournalPage.Audience.GMS)
    pages = pages.exclude(pk__in=_past_sessions(viewer).values("pk")[:1])
    if viewer.user:
        pages = pages.exclude(owner=viewer.user)
    latest = pages.only("campaign", "name", "kind", "date").order_by("-updated")
    return {"pages": latest[:SHARED], "campaign": viewer.campaign}


@register.inclusion_tag("journal/recap.html")
def last_recap(viewer: Viewer) -> dict[str, Any]:
    """How the latest session's page ends."""
    page = _past_sessions(viewer).first()
    return {"page": page, "ending": _ending(passages.open_text(page.text)) if page else []}


def _ending(text: str) -> list[str]:
    """As many whole lines from the end as fit, or else the end of the last line."""
    lines = plain_lines(text[-RECAP_LENGTH * 8 :])[-RECAP_LINES:]
    while lines[1:] and sum(map(len, lines)) > RECAP_LENGTH:
        del lines[0]
    if lines and len(lines[0]) > RECAP_LENGTH:
        return ["…" + lines[0][-RECAP_LENGTH:].split(" ", 1)[-1]]
    return lines


def _past_sessions(viewer: Viewer) -> QuerySet[JournalPage]:
    """The GMs' pages of sessions up to today, with the latest first."""
    pages = viewer.readable_pages().filter(kind=JournalPage.Kind.SESSION, owner=None)
    return pages.filter(date__lte=timezone.localdate()).order_by("-date", "-pk")
