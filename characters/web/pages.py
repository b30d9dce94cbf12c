"""What every view of a campaign's pages needs."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from characters.access import Viewer
from characters.models import Campaign
from characters.web.live import feeds


def page_context(viewer: Viewer, **context: Any) -> dict[str, Any]:
    """A page's context, with what the masthead needs."""
    return {"viewer": viewer, "campaign": viewer.campaign, **context}


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", None))


def render_or_part(
    request: HttpRequest, template: str, part: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Render the whole template or, for an htmx request, only its partial named `part`."""
    name = f"{template}#{part}" if is_htmx(request) else template
    return render(request, name, context, status=status)


@dataclass(frozen=True)
class LiveTemplate:
    """A live page that is a template's partial, filled by `context(viewer, *args)`."""

    name: str
    context: Callable[..., dict[str, Any]]
    args: tuple[Hashable, ...] = ()
    # With None, it is also drawn again after every action in a fight.
    encounter_id: int | None = feeds.NO_ENCOUNTER

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        return self._render

    def _render(self, viewer: Viewer) -> str | None:
        try:
            return render_to_string(self.name, self.context(viewer, *self.args))
        except (Http404, PermissionDenied):
            return None
