"""The list of pages, a page, and the download."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, member_view
from characters.journal import adventures, download, html, things
from characters.journal.bindings import Text
from characters.models import JournalPage, PagePicture
from characters.models.picture import picture_url
from characters.web.live import feeds
from characters.web.pages import LiveTemplate, page_context

PAGE = 24
Kind = JournalPage.Kind
KINDS = {
    Kind.ADVENTURE.value: _("Adventures"),
    Kind.SCENE.value: _("Scenes"),
    Kind.SESSION.value: pgettext_lazy("game night", "Sessions"),
    Kind.PLACE.value: pgettext_lazy("journal", "Places"),
    Kind.PERSON.value: pgettext_lazy("journal", "People"),
    Kind.HANDOUT.value: _("Handouts"),
    Kind.NOTE.value: _("Notes"),
}


def page_of(viewer: Viewer, page_id: int) -> JournalPage:
    """The page, or a 404 if this viewer may not read it."""
    return get_object_or_404(viewer.readable_pages(), pk=page_id)


def _asked_for(request: HttpRequest) -> tuple[str, str]:
    kind = request.GET.get("kind", "")
    return kind if kind in KINDS else "", request.GET.get("page", "")


def _listing(viewer: Viewer, kind: str, number: str) -> dict[str, Any]:
    pages = viewer.readable_pages().defer("words", "secret_words", "bindings")
    counts = dict(pages.order_by().values_list("kind").annotate(Count("pk")))
    if kind:
        pages = pages.filter(kind=kind)
    by_name = kind in (Kind.PLACE, Kind.PERSON)
    ordered = pages.order_by("sort_key", "pk") if by_name else pages.order_by("-date", "-pk")
    listed = Paginator(ordered, PAGE).get_page(number)
    used = PagePicture.objects.filter(page__in=[page.pk for page in listed], secret=False)
    # The first picture of each, since a later row of this order replaces an earlier one.
    covers = dict(used.order_by("-pk").values_list("page", "picture"))
    urls = {id: picture_url(viewer.campaign, cover, thumbnail=True) for id, cover in covers.items()}
    return page_context(viewer, kind=kind, listed=listed) | {
        "kinds": [(each, label, counts.get(each, 0)) for each, label in KINDS.items()],
        "total": sum(counts.values()),
        "tiles": [(page, html.excerpt(page.text), urls.get(page.pk)) for page in listed],
    }


@require_safe
@never_cache
@member_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "journal/index.html", _listing(viewer, *_asked_for(request)))


@require_safe
@member_view
def index_events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = LiveTemplate("journal/index.html#journal", _listing, _asked_for(request))
    return feeds.stream(request, viewer, page)


def _page(viewer: Viewer, page_id: int) -> dict[str, Any]:
    page = page_of(viewer, page_id)
    is_plot = page.kind in (Kind.ADVENTURE, Kind.SCENE) and page.audience == page.Audience.GMS
    context = page_context(viewer, page=page) | {
        "html": html.rendered(viewer, Text.of(page), shares_pictures=True),
        "may_edit": viewer.may_edit_page(page),
        "may_manage": viewer.may_manage_page(page),
        # One slip would give the plot away, and an adventure's pages are seldom for showing.
        "may_show": viewer.is_gm and not is_plot,
    }
    if viewer.is_gm and page.kind == Kind.ADVENTURE:
        context |= {"is_adventure": True, "scenes": adventures.scenes_of(page)}
    elif viewer.is_gm and page.kind == Kind.SCENE:
        context |= {"outline": adventures.outline(page), **_in_scene(viewer, Text.of(page))}
    return context


def _in_scene(gm: Viewer, text: Text) -> dict[str, Any]:
    """The rows that a scene links to, and the names that nothing has yet."""
    targets = text.targets(gm)
    unwritten = {
        link.names[-1]: link.name
        for link, target, bound in zip(text.document.links, targets, text.references(), strict=True)
        if link.is_to_thing and not (target or bound)
    }
    return {"linked": things.rows_of(gm, filter(None, targets)), "unwritten": unwritten.values()}


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    return render(request, "journal/page.html", _page(viewer, page_id))


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    page = LiveTemplate("journal/page.html#page", _page, (page_of(viewer, page_id).pk,))
    return feeds.stream(request, viewer, page)


@require_safe
@never_cache
@member_view
def download_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    name = f"{viewer.campaign.slug}-journal-{timezone.now():%Y-%m-%d}.zip"
    saved_as = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(download.zipped(viewer), "application/zip", headers=saved_as)
