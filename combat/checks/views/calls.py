"""What a page that isn't live polls, to call its player to a fight or a check."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, member_view
from combat.checks import calls


@require_safe
@never_cache
@member_view
def poll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    html = calls.polled(viewer, request.GET.get("seen", ""))
    return HttpResponse(html, status=200 if html else 204)
