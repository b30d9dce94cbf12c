"""Adding to the page of the session being played, as closing a fight does with its recap."""

from datetime import timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import writing
from characters.models import Campaign, JournalPage
from characters.models.journal import MAX_TEXT

# A game can go on past midnight, and the server's midnight isn't the table's.
LEEWAY = timedelta(days=1)


def current_session(campaign: Campaign) -> JournalPage | None:
    """The GMs' latest session page that is dated today or, failing that, within a day of it."""
    today = timezone.localdate()
    pages = campaign.pages.filter(kind=JournalPage.Kind.SESSION, owner=None)
    near = pages.filter(date__range=(today - LEEWAY, today + LEEWAY)).order_by("date", "-pk")
    return min(near, key=lambda page: abs(page.date - today), default=None)


def next_session_name(viewer: Viewer) -> str:
    number = viewer.readable_pages().filter(kind=JournalPage.Kind.SESSION, owner=None).count() + 1
    with translation.override(viewer.campaign.language):
        return _("Session %(number)s") % {"number": number}


def append_to_session(gm: Viewer, markdown: str) -> JournalPage:
    """Add Markdown to the current session's page, whose `key` is what `take_back` needs.

    If there is no such page, or it is full, this starts one that everyone can read. So whatever
    is secret must be between `:::gm` and `:::`. Raises ValidationError at the journal's limits.
    """
    with writing.changing(gm.campaign):
        page = current_session(gm.campaign)
        if page is None or len(page.text) + len(markdown) + 2 > MAX_TEXT:
            page = writing.new_page(
                gm,
                name=next_session_name(gm),
                kind=JournalPage.Kind.SESSION,
                audience=JournalPage.Audience.ALL,
            )
        writing.save_page(gm, page, f"{page.text}\n\n{markdown.strip()}".strip("\n"))
    return page


def take_back(gm: Viewer, page_key: str, markdown: str) -> bool:
    """Take out what `append_to_session` added, and the page too if it never held anything else.

    Returns False, changing nothing, if someone has since edited or deleted that text.
    Raises ValidationError if the journal has no room for another version.
    """
    added = markdown.strip()
    with writing.changing(gm.campaign):
        page = gm.campaign.pages.filter(key=page_key).first()
        before, found, after = f"\n\n{page.text if page else ''}\n\n".rpartition(f"\n\n{added}\n\n")
        if page is None or not found:
            return False
        if page.text == added and page.versions.count() == 1:
            writing.delete_page(gm, page)
        else:
            writing.save_page(gm, page, f"{before}\n\n{after}".strip("\n"))
    return True
