"""Show now: one page or picture on every live page of a campaign."""

from characters.access import Viewer
from characters.journal import writing
from characters.models import Campaign, JournalPage, Picture, Showing
from characters.signals import campaign_changed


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


def _replace(showing: Showing) -> None:
    showing.save()
    campaign_changed.send(Showing, campaign_id=showing.campaign_id)
