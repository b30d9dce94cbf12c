"""What each open stream should be sent, and whether its viewer may still have it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from characters import access
from characters.access import Viewer
from characters.models import Campaign, User

SCOPE_KEY = "megazoria.feed"

# Gives None for a viewer who may no longer see the page.
Renderer = Callable[[Viewer], str | None]


class Page(Hashable, Protocol):
    @property
    def encounter_id(self) -> int | None:
        """The only encounter that the page shows, if it shows only one."""

    def renderer(self, campaign: Campaign) -> Renderer:
        """Read what all its viewers have in common, once."""


@dataclass(frozen=True)
class Credentials:
    """How a viewer got in: a session, or the table screen's token."""

    user_id: int | None = None
    session_key: str | None = None
    password_hash: str = ""
    as_user: str = ""
    screen_token: str = ""


@dataclass(frozen=True, eq=False)
class Feed:
    campaign_id: int
    page: Page
    language: str | None
    credentials: Credentials


def stream(
    request: HttpRequest, viewer: Viewer, page: Page, screen_token: str = ""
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
        scope[SCOPE_KEY] = Feed(viewer.campaign.pk, page, translation.get_language(), credentials)
    else:
        # Without the ASGI layer, send the present and let the browser come back for more.
        response.content = frame(page.renderer(viewer.campaign)(viewer))
    return response


def frame(html: str | None) -> bytes:
    if html is None:
        return b"event: end\ndata:\n\n"
    # No line break is left bare, so that nobody's text can begin a field.
    data = html.encode().replace(b"\r", b"").replace(b"\n", b"\ndata: ")
    return b"event: page\ndata: %b\n\n" % data


def refresh(campaign_id: int, feeds: Sequence[Feed]) -> Iterator[tuple[Feed, bytes | None]]:
    """A frame for each of one campaign's feeds, rendered once per distinct view; None ends it."""
    campaign = next(iter(Campaign.objects.filter(pk=campaign_id)), None)
    admitted = _admit(campaign, {feed.credentials for feed in feeds}) if campaign else {}
    renderers: dict[Page, Renderer] = {}
    frames: dict[Hashable, bytes | None] = {}
    gms = {credentials for credentials, viewer in admitted.items() if viewer.is_gm}
    # Last, because a GM's board is usually being drawn already, as their action's answer.
    for feed in sorted(feeds, key=lambda feed: feed.credentials in gms):
        viewer = admitted.get(feed.credentials)
        if viewer is None:
            yield feed, None
            continue
        view = (feed.page, viewer, feed.language)
        if view not in frames:
            with translation.override(feed.language):
                if feed.page not in renderers:
                    renderers[feed.page] = feed.page.renderer(viewer.campaign)
                html = renderers[feed.page](viewer)
            frames[view] = None if html is None else frame(html)
        yield feed, frames[view]


def _admit(campaign: Campaign, presented: set[Credentials]) -> dict[Credentials, Viewer]:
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
