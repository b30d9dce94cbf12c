"""Show now: one page or picture on every live page of a campaign."""

from collections.abc import Callable
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from characters.access import Viewer
from characters.journal import writing
from characters.models import Campaign, JournalPage, Picture, Showing
from characters.signals import campaign_changed

# So that what a GM forgot to stop isn't there on the next game night.
LASTS = timedelta(hours=6)


def show_page(gm: Viewer, page: JournalPage) -> None:
    """A page that was for the GMs becomes everyone's. One for chosen players stays theirs."""
    if page.audience == JournalPage.Audience.GMS:
        page.audience = JournalPage.Audience.ALL
        writing.save_page(gm, page, page.text)
    _replace(Showing(campaign=gm.campaign, page=page))


def show_picture(picture: Picture) -> None:
    _replace(Showing(campaign=picture.campaign, picture=picture))


def stop(campaign: Campaign) -> None:
    Showing.objects.filter(campaign=campaign).delete()
    campaign_changed.send(Showing, campaign_id=campaign.pk)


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


def _replace(showing: Showing) -> None:
    showing.save()
    campaign_changed.send(Showing, campaign_id=showing.campaign_id)
