"""Show now: starting, stopping, and what live pages fetch to show it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_or_screen_view
from characters.journal import html, showing
from characters.journal.bindings import Text
from characters.journal.views.reading import page_of
from characters.pictures.views import picture_of
from characters.web import shown_now
from characters.web.pages import is_htmx, page_context


@require_POST
@gm_view
def show_page(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    with viewer.campaign.changing():
        page = page_of(viewer, page_id)
        showing.show_page(viewer, page)
    return redirect(page)


@require_POST
@gm_view
def show_picture(request: HttpRequest, viewer: Viewer, picture_id: int) -> HttpResponse:
    with viewer.campaign.changing():
        picture = picture_of(viewer, picture_id)
        showing.show_picture(picture)
    return redirect(picture)


@require_POST
@gm_view
def stop(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    showing.stop(viewer.campaign)
    return (
        HttpResponse(status=204) if is_htmx(request) else redirect("journal", viewer.campaign.slug)
    )


@require_safe
@never_cache
@member_or_screen_view
def shown(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if "screen" in request.GET:
        # The table screen is often a window of the GM's own browser.
        viewer = Viewer(viewer.campaign)
    context = page_context(viewer)
    current = shown_now.current(viewer.campaign)
    if current and shown_now.reaches(current, viewer):
        context["showing"] = current
        if current.page and not viewer.is_gm:
            context["html"] = html.rendered(viewer, Text.of(current.page), shares_pictures=True)
    return render(request, "journal/shown.html", context)
