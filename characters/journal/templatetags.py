"""Texts and cards that any page can place with `{% load journal %}`. A card may be empty."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.utils import timezone

from characters.access import Viewer
from characters.journal import html, linking
from characters.models import JournalPage
from characters.prose.document import plain_lines, read

register = template.Library()

BACKLINKS, SHARED, RECAP_LENGTH, RECAP_LINES = 20, 5, 420, 6


register.simple_tag(html.of_field, name="prose")
register.filter("excerpt", html.excerpt)


@register.inclusion_tag("journal/backlinks.html")
def backlinks(viewer: Viewer, row: Any) -> dict[str, Any]:
    """The latest pages that link to this page, character or encounter."""
    pages = list(linking.pages_linking_to(viewer, row)[: BACKLINKS + 1])
    more = len(pages) > BACKLINKS
    return {"pages": pages[:BACKLINKS], "more": more, "name": row.name, "campaign": viewer.campaign}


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
    return {"page": page, "ending": _ending(page.text) if page else []}


def _ending(text: str) -> list[str]:
    """As many whole open lines from the end as fit, or else the end of the last line."""
    lines = plain_lines(read(text).markdown_for(is_gm=False)[-RECAP_LENGTH * 8 :])[-RECAP_LINES:]
    while lines[1:] and sum(map(len, lines)) > RECAP_LENGTH:
        del lines[0]
    if lines and len(lines[0]) > RECAP_LENGTH:
        return ["…" + lines[0][-RECAP_LENGTH:].split(" ", 1)[-1]]
    return lines


def _past_sessions(viewer: Viewer) -> QuerySet[JournalPage]:
    """The GMs' pages of sessions up to today, with the latest first."""
    pages = viewer.readable_pages().filter(kind=JournalPage.Kind.SESSION, owner=None)
    return pages.filter(date__lte=timezone.localdate()).order_by("-date", "-pk")
