"""Renders the page for each open stream, after checking that its viewer still has access."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from characters import access
from characters.access import Viewer
from characters.models import Campaign, User
from characters.web import shown_now

SCOPE_KEY = "megazoria.feed"
# The `encounter_id` of a page that no action in a fight can change.
NO_ENCOUNTER = 0

# Returns None for a viewer who may no longer see the page.
Renderer = Callable[[Viewer], str | None]


class LivePage(Hashable, Protocol):
    @property
    def encounter_id(self) -> int | None:
        """The id of the page's encounter, or None if the page isn't about a single one."""

    def renderer(self, campaign: Campaign) -> Renderer:
        """Load the data that all viewers share, and return a function that renders for one."""


@dataclass(frozen=True)
class Credentials:
    """What a viewer's access rests on: a session, or the table screen's token."""

    user_id: int | None = None
    session_key: str | None = None
    password_hash: str = ""
    as_user: str = ""
    screen_token: str = ""


@dataclass(frozen=True, eq=False)
class Feed:
    campaign_id: int
    page: LivePage
    language: str | None
    credentials: Credentials
    # Whether the browser keeps the parts of its last page. Other programs get every page whole.
    keeps_parts: bool = False


def stream(
    request: HttpRequest, viewer: Viewer, page: LivePage, screen_token: str = ""
) -> HttpResponse:
    if screen_token:
        credentials = Credentials(screen_token=screen_token)
    else:
        assert isinstance(request.user, User)
        credentials = Credentials(
            request.user.pk,
            request.session.session_key,
            request.user.password,
            request.GET.get("as", ""),
        )
    response = HttpResponse(content_type="text/event-stream; charset=utf-8")
    response["Cache-Control"] = "no-store"
    response["X-Accel-Buffering"] = "no"
    if request.method == "HEAD":
        return response
    if scope := getattr(request, "scope", None):
        language, keeps_parts = translation.get_language(), "parts" in request.GET
        scope[SCOPE_KEY] = Feed(viewer.campaign.pk, page, language, credentials, keeps_parts)
    else:
        # With no ASGI middleware, send the page once. The browser reconnects for the next.
        shown = _shown_frame(shown_now.addresses(viewer.campaign)(viewer))
        response.content = shown + frame(page.renderer(viewer.campaign)(viewer))
    return response


def frame(html: str | None) -> bytes:
    if html is None:
        return b"event: end\ndata:\n\n"
    # Every line gets the "data:" prefix, so that a user's text can't start an event field.
    data = html.encode().replace(b"\r", b"").replace(b"\n", b"\ndata: ")
    return b"event: page\ndata: %b\n\n" % data


def _shown_frame(url: str) -> bytes:
    """Return the event that goes before a page while a GM is showing its viewer something."""
    return f"event: shown\ndata: {url}\n\n".encode() if url else b""


def refresh(campaign_id: int, feeds: Sequence[Feed]) -> Iterator[tuple[Feed, bytes | None]]:
    """Return the next frame for each of a campaign's feeds, or None for one that must end.

    Feeds that show the same thing share one rendering.
    """
    campaign = next(iter(Campaign.objects.select_related("showing").filter(pk=campaign_id)), None)
    admitted = _allowed_viewers(campaign, {feed.credentials for feed in feeds}) if campaign else {}
    shown = shown_now.addresses(campaign) if campaign else None
    renderers: dict[LivePage, Renderer] = {}
    frames: dict[Hashable, bytes | None] = {}
    gms = {credentials for credentials, viewer in admitted.items() if viewer.is_gm}
    # GMs go last: their board is usually being rendered already, to answer their action.
    for feed in sorted(feeds, key=lambda feed: feed.credentials in gms):
        viewer = admitted.get(feed.credentials)
        if viewer is None:
            yield feed, None
            continue
        # Outside a fight, players with the same characters may still read different journal pages.
        view = (feed.page, viewer, None if feed.page.encounter_id else viewer.user, feed.language)
        if view not in frames:
            with translation.override(feed.language):
                if feed.page not in renderers:
                    renderers[feed.page] = feed.page.renderer(viewer.campaign)
                html = renderers[feed.page](viewer)
            frames[view] = None if html is None else frame(html)
        page = frames[view]
        yield feed, _shown_frame(shown(viewer)) + page if page and shown else page


def _allowed_viewers(campaign: Campaign, presented: set[Credentials]) -> dict[Credentials, Viewer]:
    viewers = access.everyone_in(campaign)
    sessions = Session.objects.filter(
        pk__in=[credentials.session_key for credentials in presented],
        expire_date__gt=timezone.now(),
    )
    signed_in = set(sessions.values_list("pk", flat=True))
    admitted = {}
    for credentials in presented:
        viewer = viewers.get(credentials.user_id or 0)
        if credentials.screen_token:
            if credentials.screen_token == campaign.screen_token:
                admitted[credentials] = Viewer(campaign)
        elif (
            viewer
            and viewer.user
            and viewer.user.password == credentials.password_hash
            and credentials.session_key in signed_in
        ):
            admitted[credentials] = access.previewed(viewer, credentials.as_user)
    return admitted
