"""What a GM is showing on every live page now, and whom it reaches."""

from collections.abc import Callable
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from characters.access import Viewer
from characters.models import Campaign, JournalPage, Showing

# So that what a GM forgot to stop isn't there on the next game night.
LASTS = timedelta(hours=6)


def current(campaign: Campaign) -> Showing | None:
    showing: Showing | None = getattr(campaign, "showing", None)
    return showing if showing and showing.time > timezone.now() - LASTS else None


def reaches(showing: Showing, viewer: Viewer) -> bool:
    page = showing.page
    if page is None or page.audience == JournalPage.Audience.ALL:
        return True
    return viewer.readable_pages().filter(pk=page.pk).exists()


def addresses(campaign: Campaign) -> Callable[[Viewer], str]:
    """Gives the address of what is being shown to a viewer, or "". It changes as that does."""
    showing = current(campaign)
    if showing is None:
        return lambda viewer: ""
    changed = max(showing.time, showing.page.updated) if showing.page else showing.time
    url = f"{reverse('shown', args=[campaign.slug])}?at={changed.timestamp()}"
    return lambda viewer: url if reaches(showing, viewer) else ""
