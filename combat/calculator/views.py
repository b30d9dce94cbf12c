"""The public calculator: exact odds on the stock tables, as a page or as JSON."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters.web.pages import render_or_part
from characters.web.throttle import rate_limited
from combat.board.pages import pages_of
from combat.campaign.systems import SYSTEMS


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect(_pages()[0]["url"])


@require_safe
@rate_limited
def calculate(request: HttpRequest, system: str, name: str) -> HttpResponse:
    if system not in SYSTEMS or name not in pages_of(SYSTEMS[system]).odds.calculators:
        raise Http404
    form = pages_of(SYSTEMS[system]).odds.calculators[name](request.GET)
    status = 200 if form.is_valid() else 400

    match request.GET.get("format", "html"):
        case "html":
            figures = {} if form.errors else form.figures()
            context = {"form": form, "pages": _pages(), **figures}
            return render_or_part(request, "calculator/calculator.html", "answer", context, status)
        case "json":
            answer = {"errors": form.errors} if form.errors else form.as_json()
            return JsonResponse(answer, status=status)
    return JsonResponse({"errors": {"format": [_("The formats are html and json.")]}}, status=400)


def _pages() -> list[dict[str, Any]]:
    return [
        {"title": form.title, "url": reverse("calculate", args=[key, name])}
        for key, system in SYSTEMS.items()
        for name, form in pages_of(system).odds.calculators.items()
    ]
