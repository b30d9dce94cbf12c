from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from characters.access import Viewer, member_view, require
from characters.emblems import EMBLEMS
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
    if "emblem" in request.POST:
        emblem = request.POST["emblem"]
        if emblem and emblem not in EMBLEMS:
            raise Http404
        return _give(character, portrait=None, emblem=emblem)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if picture := form.save(viewer):
        return _give(character, portrait=picture)
    context = page_context(viewer, character=character, form=form, emblems=EMBLEMS)
    return render(request, "pictures/portrait.html", context, status=form.status)


def _give(character: Character, **face: Picture | str | None) -> HttpResponse:
    # Or a sheet being saved at this moment would put the old face back.
    with character.campaign.changing():
        character.campaign.characters.filter(pk=character.pk).update(**face)
    return redirect(character)
