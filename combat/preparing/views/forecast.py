"""The GM's forecast of a whole fight, as a page or as JSON. Both are asked for until done."""

from collections import defaultdict
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, gm_view
from characters.web.pages import page_context, render_or_part
from combat.board.pages import pages_of
from combat.board.views.board import visible_fight
from combat.campaign.difficulty import VERDICTS
from combat.encounters.fight import Fight
from combat.encounters.lineup import party_side
from combat.odds import questions
from combat.odds.forecast import MAX_FIGHTS, ROUND_LIMIT, Forecast
from combat.rules.scene import Phase
from combat.rules.seam import standing_sides
from combat.web import charts
from combat.web.numbers import WholeNumberField


class QuestionForm(forms.Form):
    fights = WholeNumberField(min_value=1, max_value=MAX_FIGHTS, required=False)


@require_safe
@never_cache
@gm_view
def show(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    fight, context = _subject(request, viewer, encounter_id)
    if request.GET.get("format") == "json":
        return _as_json(QuestionForm(request.GET), fight)
    context["obstacle"] = obstacle = _obstacle(fight)
    if not obstacle:
        scene, odds = fight.scene, pages_of(fight.system).odds
        context["answer"] = answer = questions.forecast(
            odds, scene, ("page", encounter_id, fight.seq)
        )
        context["with_hidden"] = any(
            (e.lurking and not e.cue) or e.unseen for e in scene.state.fighters
        )
        if answer.result and not answer.result.is_rough:
            context |= _forecast_figures(answer.result, fight)
    return render_or_part(request, "preparing/forecast.html", "answer", context)


def _obstacle(fight: Fight) -> str:
    """Why there can be no forecast, if there can't."""
    if fight.scene.phase is Phase.CLOSED:
        return _("This encounter is closed, so there is nothing to forecast.")
    if len(standing_sides(fight.rules, fight.scene.state, fight.scene.tables)) < 2:
        return _("A forecast needs at least two sides with someone who can fight.")
    return ""


def _as_json(form: QuestionForm, fight: Fight) -> JsonResponse:
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    if obstacle := _obstacle(fight):
        return JsonResponse({"errors": {"encounter": [obstacle]}}, status=409)
    fights, odds = form.cleaned_data["fights"], pages_of(fight.system).odds
    asker = "json", fight.encounter.pk, fights
    answer = questions.forecast(odds, fight.scene, asker, fights)
    if answer.failed:
        failure = _("The forecast failed. Reload the page in a few seconds to try again.")
        return JsonResponse({"errors": {"encounter": [failure]}}, status=503)
    figures = {"done": answer.done, "fights": 0, "margin": 1, "wins": {}, "verdict": None}
    if result := answer.result:
        figures |= {"fights": result.fights, "margin": result.margin, "wins": result.wins}
        if answer.done or not result.is_rough:
            figures["verdict"] = result.verdict(party_side(fight))
    return JsonResponse(figures)


def _subject(
    request: HttpRequest, viewer: Viewer, encounter_id: int
) -> tuple[Fight, dict[str, Any]]:
    """The fight as it is; or as it was at `seq`, so that play doesn't keep restarting the work."""
    fight = present = visible_fight(viewer, encounter_id).fight
    seq = request.GET.get("seq", str(present.seq))
    if not (seq.isdecimal() and len(seq) < 10):
        raise Http404
    if int(seq) != present.seq:
        fight = Fight.at(get_object_or_404(present.encounter.entries, seq=seq), viewer.campaign)
    query = request.GET.copy()
    query["seq"] = str(fight.seq)
    return fight, page_context(viewer) | {
        "encounter": present.encounter,
        "system": fight.system,
        "seq": query["seq"],
        "round": fight.scene.state.round,
        "moved_on": fight is not present,
        "again": f"{request.path}?{query.urlencode()}",
        "round_limit": ROUND_LIMIT,
    }


def _forecast_figures(forecast: Forecast, fight: Fight) -> dict[str, Any]:
    scene = fight.scene
    fates = defaultdict(list)
    for each in sorted(scene.state.fighters, key=lambda fighter: (fighter.side, fighter.id)):
        if fight.rules.is_standing(each, scene.tables):
            fates[each.side].append((each.name, forecast.down[each.id], forecast.dying[each.id]))
    figures: dict[str, Any] = {
        "forecast": forecast,
        "verdict": VERDICTS[forecast.verdict(party_side(fight))],
        "draw_margin": forecast.margin_of_error(forecast.draw),
        "sides": [
            {
                "number": side,
                "name": fight.sides[side],
                "wins": forecast.wins[side],
                "margin": forecast.margin_of_error(forecast.wins[side]),
                "fates": fates[side],
            }
            for side in fates
        ],
    }
    if forecast.mean_rounds:
        title = _("The chance of ending in each round")
        endings = dict(enumerate(forecast.endings))
        figures["chart"] = charts.spread(title, _("Round"), endings, unbroken=True)
        figures["usually"] = forecast.rounds_within(0.1), forecast.rounds_within(0.9)
    return figures
