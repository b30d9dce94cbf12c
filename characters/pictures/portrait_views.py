from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from characters.access import Viewer, member_view, require
from characters.models import Character, Picture
from characters.pictures.forms import UploadForm
from characters.web.pages import page_context
from characters.web.submissions import commits_by_itself


@commits_by_itself
@require_http_methods(["GET", "POST"])
@member_view
def edit(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    character = get_object_or_404(viewer.campaign.characters, pk=character_id)
    if not viewer.may_read(character):
        raise Http404
    require(viewer.may_edit(character))
    if "remove" in request.POST:
        return _give(character, None)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if picture := form.save(viewer):
        return _give(character, picture)
    context = page_context(viewer, character=character, form=form)
    return render(request, "pictures/portrait.html", context, status=form.status)


@transaction.atomic
def _give(character: Character, picture: Picture | None) -> HttpResponse:
    # Or a sheet being saved at this moment would put the old portrait back.
    character.campaign.lock()
    character.portrait = picture
    character.save(update_fields=["portrait"])
    return redirect(character)
