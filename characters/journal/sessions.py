"""Adding to the page of the session being played, as closing a fight does with its recap."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Model, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import linking, things, writing
from characters.models import Campaign, JournalPage
from characters.prose import passages, revising

# A game can go on past midnight, and the server's midnight isn't the table's.
LEEWAY = timedelta(days=1)
# A recap is added while the campaign is locked, so a longer page isn't parsed again for it.
MAX_APPENDED_TO = 50_000
SHARED = Q(audience=JournalPage.Audience.ALL)


def current_session(campaign: Campaign) -> JournalPage | None:
    """The latest session page for everyone that is dated today or, failing that, within a day."""
    today = timezone.localdate()
    near = _sessions(campaign).filter(SHARED, date__range=(today - LEEWAY, today + LEEWAY))
    return min(near.order_by("date", "-pk"), key=lambda page: abs(page.date - today), default=None)


def next_session_name(gm: Viewer) -> str:
    return _session_name(gm.campaign, _sessions(gm.campaign).count() + 1)


def append_to_session(gm: Viewer, markdown: str, about: Iterable[Model] = ()) -> JournalPage:
    """Add Markdown where every player reads it, and return the page, whose `key` takes it back.

    If the current session has no page that can take it as it is, this starts one. Its links
    lead to what it is `about` rather than to namesakes. Raises ValidationError at the limits.
    """
    added = markdown.strip()
    with gm.campaign.changing():
        page = current_session(gm.campaign)
        if page is None or not _can_take(page.text, added):
            # The GM's own page for tonight is this same session, and later ones are secret.
            played = SHARED | Q(date__lt=timezone.localdate() - LEEWAY)
            page = writing.new_page(
                gm,
                name=_session_name(gm.campaign, _sessions(gm.campaign).filter(played).count() + 1),
                kind=JournalPage.Kind.SESSION,
                audience=JournalPage.Audience.ALL,
            )
        text = f"{page.text}\n\n{added}".strip("\n")
        writing.save_page(gm, page, text, preferred=[things.reference_to(row) for row in about])
    return page


def take_back(gm: Viewer, page_key: str, markdown: str) -> bool:
    """Take out what `append_to_session` added, and the page too if that was all there was to it.

    Returns False, changing nothing, if someone has since edited or deleted that text, or if its
    marks hide something else. Raises ValidationError if there is no room for another version.
    """
    with gm.campaign.changing():
        page = gm.campaign.pages.filter(key=page_key).first()
        rest = revising.without(page.text, markdown.strip()) if page else None
        if page is None or rest is None:
            return False
        if not rest and _is_as_made(gm, page):
            writing.delete_page(gm, page)
        else:
            writing.save_page(gm, page, rest)
    return True


def _is_as_made(gm: Viewer, page: JournalPage) -> bool:
    """Whether nobody has edited, renamed or linked to the page since it was first saved."""
    times = list(page.versions.values_list("time", flat=True)[:2])
    return len(times) == 1 and page.updated <= times[0] and not linking.pages_linking_to(gm, page)


def _can_take(text: str, added: str) -> bool:
    """Whether there is room, and joining them leaves each as secret as it was."""
    whole = f"{text}\n\n{added}".strip("\n")
    apart = passages.open_text(text).split() + passages.open_text(added).split()
    is_same = passages.open_text(whole).split() == apart
    return len(whole) <= MAX_APPENDED_TO and is_same and not passages.is_left_open(text)


def _sessions(campaign: Campaign) -> QuerySet[JournalPage]:
    return campaign.pages.filter(kind=JournalPage.Kind.SESSION, owner=None)


def _session_name(campaign: Campaign, number: int) -> str:
    with translation.override(campaign.language):
        return _("Session %(number)s") % {"number": number}
