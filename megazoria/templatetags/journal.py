"""Cards that any page can place with `{% load journal %}`. Each is empty if it has nothing."""

from typing import Any

from django import template
from django.utils import timezone

from characters.access import Viewer
from characters.journal import passages
from characters.journal.markup import plain
from characters.models import JournalPage
from megazoria.journal import rendering

register = template.Library()

BACKLINKS, SHARED, RECAP_LENGTH = 20, 5, 420


@register.inclusion_tag("journal/backlinks.html")
def backlinks(viewer: Viewer, name: str) -> dict[str, Any]:
    """The latest pages that link to this name."""
    pages = list(rendering.pages_linking_to(viewer, name)[: BACKLINKS + 1])
    more = len(pages) > BACKLINKS
    return {"pages": pages[:BACKLINKS], "more": more, "name": name, "campaign": viewer.campaign}


@register.inclusion_tag("journal/shared.html")
def shared_lately(viewer: Viewer) -> dict[str, Any]:
    """The shared pages that changed last, other than the viewer's own."""
    pages = viewer.readable_pages().exclude(audience=JournalPage.Audience.GMS)
    if viewer.user:
        pages = pages.exclude(owner=viewer.user)
    latest = pages.only("campaign", "name", "kind", "date").order_by("-updated")
    return {"pages": latest[:SHARED], "campaign": viewer.campaign}


@register.inclusion_tag("journal/recap.html")
def last_recap(viewer: Viewer) -> dict[str, Any]:
    """How the latest session's page ends."""
    pages = viewer.readable_pages().filter(kind=JournalPage.Kind.SESSION, owner=None)
    page = pages.filter(date__lte=timezone.localdate()).order_by("-date", "-pk").first()
    words = plain(passages.open_text(page.text)[-RECAP_LENGTH * 8 :]) if page else ""
    if len(words) > RECAP_LENGTH:
        words = "…" + words[-RECAP_LENGTH:].split(" ", 1)[-1]
    return {"page": page, "ending": words}
