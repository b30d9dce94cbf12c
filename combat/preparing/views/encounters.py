"""Views that list, create, edit and delete encounters."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from characters.web.pages import page_context
from combat import operations
from combat.encounters.visibility import LATEST_FIRST, visible_encounters
from combat.pages import form_view, trying
from combat.preparing.forms.encounters import EncounterForm, NewEncounterForm
from combat.rules.orders import Enlist
from combat.rules.scene import MAX_FIGHTERS

PAGE = 40


@require_safe
@member_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    encounters = visible_encounters(viewer).order_by("-phase", LATEST_FIRST)
    page = Paginator(encounters, PAGE).get_page(request.GET.get("page"))
    return render(request, "preparing/encounters.html", page_context(viewer, page=page))


@form_view(gm_view)
def create(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    name = _("Encounter %(number)s") % {"number": campaign.encounters.count() + 1}
    form = NewEncounterForm(request.POST or None, initial={"name": request.GET.get("name", name)})
    if form.is_valid():
        data, sides = form.cleaned_data, (_("The party"), _("Foes"))
        party = viewer.living_party().values_list("uid", flat=True)[:MAX_FIGHTERS]
        with trying(campaign, form.add_error):
            fight = operations.prepare(campaign, viewer.name, data["name"], sides, data["gm_notes"])
            if party and data["with_party"]:
                operations.play(fight, fight.seq, viewer.name, Enlist(tuple(map(str, party)), 0))
            return redirect(fight.encounter)
    return render(request, "preparing/encounter_form.html", page_context(viewer, form=form))


@form_view(gm_view)
def edit(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = get_object_or_404(viewer.campaign.encounters, pk=encounter_id)
    form = EncounterForm(request.POST or None, encounter)
    if form.is_valid():
        operations.describe(encounter, **form.merged)
        return redirect(encounter)
    context = page_context(viewer, encounter=encounter, form=form)
    return render(request, "preparing/encounter_form.html", context)


@require_POST
@gm_view
def discard(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = get_object_or_404(viewer.campaign.encounters, pk=encounter_id)
    with trying(viewer.campaign, messages.error, request):
        operations.discard(encounter)
        messages.success(request, _("“%(name)s” was deleted.") % {"name": encounter.title})
        return redirect(viewer.campaign)
    return redirect(encounter)
