"""The GM's forecast of a whole fight. Its pages ask again until the work is done."""

from collections import defaultdict
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, gm_view
from characters.web.pages import page_context, render_or_part
from combat.board.pages import pages_of
from combat.board.views.board import visible_fight
from combat.encounters.fight import Fight
from combat.lib import background
from combat.odds import engine
from combat.odds.forecast import FIGHTS, ROUND_LIMIT, Forecast
from combat.rules.scene import Phase
from combat.rules.seam import standing_sides, with_everyone_revealed
from combat.web import charts


@require_safe
@never_cache
@gm_view
def show(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    fight, context = _subject(request, viewer, encounter_id)
    scene = fight.scene
    context["is_open"] = is_open = scene.phase is not Phase.CLOSED
    if is_open and len(standing_sides(fight.rules, scene.state, scene.tables)) > 1:
        context["with_hidden"] = any(each.lurking or each.unseen for each in scene.state.fighters)
        state = with_everyone_revealed(fight.rules, scene.state, scene.tables)
        odds = pages_of(fight.system).odds
        fights = FIGHTS if odds.covers(state, scene.tables) else engine.FIGHTS
        job = partial(odds.forecast, state, scene.tables, fights)
        context["progress"] = progress = background.ask(("forecast", *job.args), job)
        if progress.result:
            context |= _forecast_figures(progress.result, fight)
            context["cut_short"] = not progress.pending and 0 < progress.result.fights < fights
    return render_or_part(request, "preparing/forecast.html", "answer", context)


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
        "time_limit": background.TIME_LIMIT,
        "round_limit": ROUND_LIMIT,
    }


def _forecast_figures(forecast: Forecast, fight: Fight) -> dict[str, Any]:
    scene = fight.scene
    fates = defaultdict(list)
    for each in sorted(scene.state.fighters, key=lambda fighter: (fighter.side, fighter.id)):
        if fight.rules.is_standing(each, scene.tables):
            fates[each.side].append((each.name, forecast.down[each.id], forecast.dying[each.id]))
    figures = {
        "forecast": forecast,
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
