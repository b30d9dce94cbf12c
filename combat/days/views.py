"""The page on which a GM previews days passing, lets them pass and takes them back."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.access import Viewer, gm_view
from characters.web.pages import page_context, render_or_part
from combat import operations
from combat.days import operations as days
from combat.days.forms import USUAL, DaysForm
from combat.days.operations import Itinerary, Patient, Patients
from combat.days.queries import today
from combat.encounters.visibility import Result
from combat.pages import form_view, trying

EARLIER = 10


@never_cache
@form_view(gm_view)
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A GET with the form's fields previews them, and a POST applies them."""
    campaign, posted = viewer.campaign, request.method == "POST"
    data = request.POST if posted else request.GET if "days" in request.GET else None
    form, status = DaysForm(data, patients := Patients(campaign)), 422 if posted else 200
    itinerary = form.itinerary() if form.is_valid() else None if form.is_bound else USUAL
    if request.POST.get("seen", "") not in ("", patients.digest):
        notice = _("Something changed since that preview, so no days passed. This is the new one.")
        form.add_error(None, notice)
        status = 409
    elif posted and itinerary:
        with trying(campaign, form.add_error):
            interval = days.let_pass(campaign, viewer.name, itinerary)
            messages.success(request, _("It is now day %(day)s.") % {"day": interval.until})
            if names := ", ".join(row.character.name for row in patients.fighting):
                notice = _("In a running fight, and so left as they were: %(names)s.")
                messages.warning(request, notice % {"names": names})
            return redirect("days", campaign.slug)
    earlier = list(campaign.intervals.order_by("-until")[:EARLIER])
    context = page_context(
        viewer,
        system=patients.game.system,
        tables=patients.game.tables,
        patients=patients,
        form=form,
        until=itinerary and patients.today + itinerary.days,
        rows=[_row(patients, each, form, itinerary) for each in patients.hurt],
        earlier=earlier,
        moved_on=days.moved_on(earlier[0]) if earlier else [],
    )
    return render_or_part(request, "days/days.html", "preview", context, status)


@require_POST
@gm_view
def undo(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    try:
        kept = days.undo(campaign, viewer.name, int(request.POST.get("interval", "")))
    except (operations.Stale, ValueError):
        messages.error(request, _("Those are no longer the latest days, so nothing was undone."))
        return redirect("days", campaign.slug)
    messages.success(request, _("It is day %(day)s again.") % {"day": today(campaign)})
    if kept:
        notice = _("Changed since, or in a fight, and so left as they are now: %(names)s.")
        messages.warning(request, notice % {"names": ", ".join(map(str, kept))})
    return redirect("days", campaign.slug)


def _row(
    patients: Patients, patient: Patient, form: DaysForm, itinerary: Itinerary | None
) -> dict[str, Any]:
    game, pk = patients.game, patient.character.pk
    row = {
        "character": patient.character,
        "before": patient.fighter,
        "word_before": game.system.health_word(patient.fighter, game.tables),
        "regimen": form[f"regimen-{pk}"],
        "stabilise": form[f"stabilise-{pk}"] if patient.dying else None,
    }
    if itinerary:
        outcome = patients.outcome(patient, itinerary)
        row["after"] = outcome.state
        row["word_after"] = game.system.health_word(outcome.state, game.tables)
        row["results"] = [Result(event.headline, event.steps) for event in outcome.events]
    return row
