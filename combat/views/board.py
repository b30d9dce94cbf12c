"""Looking at an encounter: its board, its log and its live stream."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, gm_view, member_view
from characters.models import Campaign
from characters.pages import frame, is_htmx
from combat.display import board, fragments, log, transcript
from combat.fights import lineup, visibility
from combat.fights.fight import Fight
from combat.fights.visibility import Sight
from combat.live import feeds


def sight_of(viewer: Viewer, encounter_id: int) -> Sight:
    """The encounter as this viewer sees it, or a 404 if they may not know of it."""
    try:
        fight = Fight.load(viewer.campaign, encounter_id)
    except ObjectDoesNotExist:
        raise Http404 from None
    if not visibility.may_open(viewer, fight):
        raise Http404
    return Sight(lineup.as_it_would_begin(fight), viewer)


def encounter_frame(sight: Sight, **context: Any) -> dict[str, Any]:
    """The context of any page or drawer about an encounter."""
    fight = sight.fight
    about = {"encounter": fight.encounter, "system": fight.system, "seq": str(fight.seq)}
    return frame(sight.viewer, sight=sight, **about, **context)


def respond(
    request: HttpRequest, sight: Sight, status: int = 200, notice: str = ""
) -> HttpResponse:
    posted = request.POST.dict() if status == 422 else None
    html = board.render(sight, notice, posted)
    if is_htmx(request):
        return HttpResponse(html, status=status)
    return render(request, "combat/board.html", encounter_frame(sight, board=html), status=status)


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    return respond(request, sight_of(viewer, encounter_id))


@require_safe
@member_view
def older(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    sight = sight_of(viewer, encounter_id)
    before = request.GET.get("before", "")[:9]
    page = log.page(sight, int(before) if before.isdecimal() else None)
    return render(request, "combat/log.html", encounter_frame(sight, log=page))


@require_safe
@never_cache
@member_view
def arithmetic(
    request: HttpRequest, viewer: Viewer, encounter_id: int, seq: int, position: int
) -> HttpResponse:
    """The steps behind one result of an entry, which the board asks for as it is opened."""
    sight = sight_of(viewer, encounter_id)
    reports = log.reports_at(sight, seq)
    if position >= len(reports):
        raise Http404
    context = {"campaign": viewer.campaign, "report": reports[position]}
    return HttpResponse(fragments.render(sight.fight.system, "board/steps", context))


@require_safe
@never_cache
@member_view
def download(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    sight = sight_of(viewer, encounter_id)
    name = slugify(sight.fight.encounter.name) or "log"
    return HttpResponse(
        transcript.markdown(sight),
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.md"'},
    )


@require_safe
@gm_view
def preview(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """The players whose view of the board the GM can borrow."""
    context = {
        "encounter": sight_of(viewer, encounter_id).fight.encounter,
        "players": viewer.campaign.memberships.filter(is_gm=False).select_related("user"),
    }
    return render(request, "combat/preview.html", context)


@dataclass(frozen=True)
class BoardPage:
    encounter_id: int

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        try:
            fight = lineup.as_it_would_begin(Fight.load(campaign, self.encounter_id))
        except ObjectDoesNotExist:
            return lambda viewer: None
        return lambda viewer: (
            board.render(Sight(fight, viewer)) if visibility.may_open(viewer, fight) else None
        )


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    sight_of(viewer, encounter_id)
    return feeds.stream(request, viewer, BoardPage(encounter_id))
