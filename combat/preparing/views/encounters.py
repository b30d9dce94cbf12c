"""Views that list, create, edit and delete encounters."""

from contextlib import nullcontext

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from characters.web.pages import page_context
from combat import operations
from combat.campaign import narration
from combat.campaign.systems import SYSTEMS
from combat.encounters.visibility import LATEST_FIRST, visible_encounters
from combat.operations import sheets
from combat.preparing.forms.encounters import EncounterForm, NewEncounterForm
from combat.rules.orders import Enlist
from combat.rules.scene import MAX_FIGHTERS
from combat.rules.steps import IllegalAction

PAGE = 40


@require_safe
@member_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    encounters = visible_encounters(viewer).order_by("-phase", LATEST_FIRST)
    page = Paginator(encounters, PAGE).get_page(request.GET.get("page"))
    return render(request, "preparing/encounters.html", page_context(viewer, page=page))


@require_http_methods(["GET", "POST"])
@gm_view
def create(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    name = _("Encounter %(number)s") % {"number": campaign.encounters.count() + 1}
    form = NewEncounterForm(request.POST or None, initial={"name": request.GET.get("name", name)})
    if not form.is_valid():
        return render(request, "preparing/encounter_form.html", page_context(viewer, form=form))
    data = form.cleaned_data
    party = viewer.living_party()
    uids = tuple(str(uid) for uid in party.values_list("uid", flat=True)[:MAX_FIGHTERS])
    sides = data["first_side"], data["second_side"]
    try:
        with transaction.atomic():
            fight = operations.prepare(campaign, viewer.name, data["name"], sides, data["gm_notes"])
            if uids and data["with_party"]:
                operations.play(fight, fight.seq, viewer.name, Enlist(uids, side=0))
    except IllegalAction as error:
        form.add_error(None, narration.say(error.reason, SYSTEMS[campaign.system]))
        return render(request, "preparing/encounter_form.html", page_context(viewer, form=form))
    return redirect(fight.encounter)


@require_http_methods(["GET", "POST"])
@gm_view
def edit(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with sheets.changing(viewer.campaign) if request.method == "POST" else nullcontext():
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
    try:
        operations.discard(encounter)
    except IllegalAction as error:
        messages.error(request, narration.say(error.reason, SYSTEMS[viewer.campaign.system]))
        return redirect(encounter)
    messages.success(request, _("“%(name)s” was deleted.") % {"name": encounter.title})
    return redirect(viewer.campaign)
