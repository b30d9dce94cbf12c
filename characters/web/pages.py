"""What every view of a campaign's pages needs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import Viewer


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
