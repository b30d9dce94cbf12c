"""Moving a scene within its adventure, and marking it as played."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters.access import Viewer, gm_view
from characters.journal import adventures, showing
from characters.journal.views.reading import page_of


@require_POST
@gm_view
def change(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    number, played = request.POST.get("number", ""), request.POST.get("played")
    with viewer.campaign.changing():
        scene = page_of(viewer, page_id)
        outline = adventures.outline(scene)
        if outline is None:
            messages.error(request, _("This page is no longer a scene of an adventure."))
            return redirect(scene)
        if number.isdecimal() and len(number) < 6 and int(number):
            adventures.move(outline, int(number))
            return redirect(f"{outline.adventure.get_absolute_url()}#scene-{scene.pk}")
        if played not in ("true", "false"):
            raise BadRequest
        adventures.mark_played(scene, played == "true")
        if scene.played:
            showing.stop(viewer.campaign)
    if scene.played and not outline.following:
        messages.success(request, _("That was the last scene of this adventure."))
    return redirect((outline.following or outline.adventure) if scene.played else scene)
