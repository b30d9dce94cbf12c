"""The field: what is on it, moving on it, its odds, and the GM's drawer for it."""

import msgspec
from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from characters.pictures.forms import UploadForm
from characters.web.submissions import commits_by_itself
from combat.board.refusals import Refusal
from combat.board.views import play
from combat.board.views.board import encounter_context, respond, visible_fight
from combat.field import odds as field_odds
from combat.field.forms.moves import coordinate
from combat.field.forms.places import BackdropForm, LayOutForm
from combat.rules.field import Field, point
from combat.web.numbers import WholeNumberField


class SpotForm(forms.Form):
    x = coordinate("x")
    y = coordinate("y")
    nearest = WholeNumberField(min_value=1, required=False)


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    if request.GET.get("format") != "json":
        return redirect(f"{visible.fight.encounter.get_absolute_url()}#field")
    field = visible.field or Field()
    fighters = [
        {"id": id, "name": fighter.name, "x": token.at.x, "y": token.at.y}
        for id, fighter in visible.fighters.items()
        if (token := field.by_fighter.get(id))
    ]
    places = [msgspec.structs.asdict(place) for place in field.places]
    for place in places:
        place |= msgspec.structs.asdict(place.pop("centre"))
    return JsonResponse({"seq": visible.seq, "fighters": fighters, "places": places})


@require_POST
@member_view
def move(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    return play.play_form(request, visible_fight(viewer, encounter_id), "walk")


@require_safe
@never_cache
@member_view
def odds(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """Takes `fighter`, and `x` and `y` if they are being dragged, perhaps with `nearest`."""
    visible = visible_fight(viewer, encounter_id)
    chosen = request.GET.get("fighter")
    fighter = next((id for id in visible.fighters if str(id) == chosen), None)
    if fighter is None:
        raise Http404
    form = SpotForm(request.GET)
    if not form.is_valid() and request.GET.keys() & form.fields.keys():
        return JsonResponse({"errors": form.errors}, status=400)
    data = form.cleaned_data
    spot = point(data["x"], data["y"]) if form.is_valid() else None
    return JsonResponse(field_odds.figures(visible, fighter, spot, data["nearest"]))


@require_safe
@never_cache
@gm_view
def tools(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    context = {
        "line_up": LayOutForm.on_board(visible, {}, bound=False),
        "backdrop": BackdropForm.on_board(visible, {}, bound=False),
        "upload": UploadForm(use_required_attribute=False),
    }
    return render(request, "field/tools.html", encounter_context(visible, **context))


@commits_by_itself
@require_POST
@gm_view
def picture(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """Takes the "backdrop" form, with a new picture's `file` in place of a chosen one."""
    visible = visible_fight(viewer, encounter_id)
    # A stale or faulty form is refused before its file is stored.
    is_current = request.POST.get("seq") == str(visible.seq) and visible.field
    if request.FILES and is_current and BackdropForm.on_board(visible, request.POST).is_valid():
        upload = UploadForm(request.POST, request.FILES)
        uploaded = upload.save(viewer)
        if uploaded is None:
            return respond(
                request, visible, 422, Refusal(" ".join(map(str, upload.errors["file"])))
            )
        data = request.POST.copy()
        data["picture"] = uploaded.key
        request.POST = data  # type: ignore[assignment]
    return play.play_form(request, visible, "backdrop")
