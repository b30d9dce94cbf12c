"""What the pages between fights share: staying up to date, and saying why a change is refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import wraps
from typing import Any, ClassVar, Self

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import View, Viewer, member_view
from characters.models import Campaign, Character
from characters.text import number_in
from characters.web.live import feeds
from characters.web.pages import LiveTemplate, page_context, render_or_part
from combat.board.forms.actions import Invalid
from combat.campaign import narration
from combat.campaign.systems import SYSTEMS
from combat.operations import Stale
from combat.rules.steps import IllegalAction

REFUSALS = (Invalid, ValidationError, IllegalAction, Stale)


def reason_for(refusal: Exception, campaign: Campaign) -> str:
    match refusal:
        case IllegalAction():
            return narration.say(refusal.reason, SYSTEMS[campaign.system])
        case ValidationError():
            return refusal.messages[0]
        case Stale():
            return _("That has just changed, so nothing was done.")
    return str(refusal)


@contextmanager
def trying(campaign: Campaign, tell: Callable[..., Any], to: Any = None) -> Iterator[None]:
    """Make a change whole, with the campaign locked, or else call `tell(to, reason)`.

    That fits both `form.add_error` and, with the request, `messages.error`.
    """
    try:
        with campaign.changing():
            yield
    except REFUSALS as refusal:
        tell(to, reason_for(refusal, campaign))


def form_view(access: Callable[[View], View]) -> Callable[[View], View]:
    """Mark the view of a form. A POST runs with the campaign locked, so what it reads holds."""

    def decorate(view: View) -> View:
        @wraps(view)
        def locked(request: HttpRequest, viewer: Viewer, **route: Any) -> HttpResponseBase:
            with viewer.campaign.changing() if request.method == "POST" else nullcontext():
                return view(request, viewer, **route)

        return require_http_methods(["GET", "HEAD", "POST"])(access(locked))

    return decorate


@dataclass(frozen=True)
class LivePage:
    """Base class for a page that keeps itself up to date. `number` is its `?page=`."""

    character_id: int | None = None
    number: str = ""

    template: ClassVar[str]
    # Of its route, and of the template's partial that is drawn again.
    name: ClassVar[str]
    # Looks up the character, and checks access, for a page whose route is under one.
    subject: ClassVar[Callable[[Viewer, int], Character] | None] = None
    # None for a page that an action in a fight can change.
    encounter_id: ClassVar[int | None] = feeds.NO_ENCOUNTER

    def context(self, viewer: Viewer) -> dict[str, Any]:
        raise NotImplementedError

    @classmethod
    def paths(cls, route: str) -> list[URLPattern]:
        """Return the routes of the page and of its stream."""

        def show(request: HttpRequest, viewer: Viewer, **route: int) -> HttpResponse:
            return cls._asked_for(request, **route).respond(request, viewer)

        def events(request: HttpRequest, viewer: Viewer, **route: int) -> HttpResponse:
            if cls.subject:
                cls.subject(viewer, route["character_id"])
            return feeds.stream(request, viewer, cls._asked_for(request, **route))

        return [
            path(route, require_safe(never_cache(member_view(show))), name=cls.name),
            path(f"{route}events/", require_safe(member_view(events)), name=f"{cls.name}-events"),
        ]

    @classmethod
    def change(cls, make: Callable[..., None]) -> View:
        """Turn a function that makes a change into a view, which answers with the page."""

        @wraps(make)
        def view(request: HttpRequest, viewer: Viewer, **route: int) -> HttpResponse:
            page, campaign = cls(route.get("character_id")), viewer.campaign
            try:
                with campaign.changing():
                    make(request, viewer, **route)
            except REFUSALS as refusal:
                status = 409 if isinstance(refusal, Stale) else 422
                form = getattr(refusal, "form", None)
                return page.respond(request, viewer, status, reason_for(refusal, campaign), form)
            response = page.respond(request, viewer)
            response["Content-Location"] = page._address(campaign)
            return response

        return view

    def respond(
        self,
        request: HttpRequest,
        viewer: Viewer,
        status: int = 200,
        notice: str = "",
        refused: Any = None,
    ) -> HttpResponse:
        """A form that was `refused` takes the place of the page's blank one."""
        context = self._whole_context(viewer) | {"notice": notice}
        if refused:
            context |= {key: refused for key in context if isinstance(context[key], type(refused))}
        return render_or_part(request, self.template, self.name, context, status)

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        part = LiveTemplate(f"{self.template}#{self.name}", self._whole_context)
        return part.renderer(campaign)

    def _whole_context(self, viewer: Viewer) -> dict[str, Any]:
        return page_context(viewer, **self.context(viewer))

    @classmethod
    def _asked_for(cls, request: HttpRequest, character_id: int | None = None) -> Self:
        if character_id is None:
            character_id = number_in(request.GET.get("character", ""))
        return cls(character_id, request.GET.get("page", "")[:9])

    def _address(self, campaign: Campaign) -> str:
        if type(self).subject:
            return reverse(self.name, args=[campaign.slug, self.character_id])
        query = {"character": self.character_id} if self.character_id else None
        return reverse(self.name, args=[campaign.slug], query=query)
