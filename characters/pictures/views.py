"""Uploading, listing, serving and deleting pictures."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Viewer, member_or_screen_view, member_view, require
from characters.models import Picture, PictureFile
from characters.pictures import storing, uses
from characters.pictures.forms import UploadForm
from characters.text import number_in
from characters.web import shown_now
from characters.web.pages import page_context
from characters.web.submissions import commits_by_itself

PAGE = 24


def picture_of(viewer: Viewer, picture_id: int, encounter_id: int | None = None) -> Picture:
    """The picture, or a 404 if this viewer may not see it."""
    picture = get_object_or_404(viewer.campaign.pictures, pk=picture_id)
    if not uses.may_see(viewer, picture, encounter_id):
        raise Http404
    return picture


@commits_by_itself
@require_http_methods(["GET", "HEAD", "POST"])
@member_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if picture := form.save(viewer):
        return redirect(picture)
    page = Paginator(uses.managed_by(viewer), PAGE).get_page(request.GET.get("page"))
    places = uses.places_of(viewer.campaign, list(page)) if viewer.is_gm else {}
    context = page_context(viewer, form=form, page=page) | {
        "tiles": [(picture, places.get(picture.pk, [])) for picture in page],
        "used": storing.room_used(viewer)[1],
        "allowed": storing.room_allowed(viewer)[1],
    }
    return render(request, "pictures/index.html", context, status=form.status)


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer, picture_id: int) -> HttpResponse:
    picture = picture_of(viewer, picture_id)
    context = page_context(viewer, picture=picture, may_manage=uses.may_manage(viewer, picture))
    # A file's name can give away more than the picture does.
    context["name"] = picture.name if context["may_manage"] else _("Picture")
    if viewer.is_gm:
        context["places"] = uses.places_of(viewer.campaign, [picture])[picture.pk]
        current = shown_now.current(viewer.campaign)
        context["shown"] = current and current.picture_id == picture.pk
    return render(request, "pictures/picture.html", context)


@require_safe
@member_or_screen_view
def file(
    request: HttpRequest, viewer: Viewer, picture_id: int, column: str = "data"
) -> HttpResponse:
    picture = picture_of(viewer, picture_id, number_in(request.GET.get("encounter", "")))
    etag = f'"{picture.key}"'
    response = get_conditional_response(request, etag)
    if response is None:
        data = get_object_or_404(PictureFile.objects.values_list(column, flat=True), pk=picture.pk)
        response = HttpResponse(data, content_type="image/webp")
    response["ETag"] = etag
    # A browser keeps the bytes, but asks each time whether it may still show them.
    response["Cache-Control"] = "private, no-cache"
    return response


@require_POST
@member_view
def delete(request: HttpRequest, viewer: Viewer, picture_id: int) -> HttpResponse:
    picture = picture_of(viewer, picture_id)
    require(uses.may_manage(viewer, picture))
    storing.delete_picture(picture)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": picture.name})
    return redirect("pictures", viewer.campaign.slug)
