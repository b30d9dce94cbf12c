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
from characters.web.live import feeds, parts
from characters.web.pages import is_htmx, page_context
from combat.board import drawing, extensions, fragments, log, story, transcript
from combat.board.notes import gm_notes
from combat.board.refusals import Refusal
from combat.encounters import lineup, visibility
from combat.encounters.fight import Fight
from combat.encounters.visibility import VisibleFight


def visible_fight(viewer: Viewer, encounter_id: int) -> VisibleFight:
    """The encounter as this viewer sees it, or a 404 if they may not know of it."""
    try:
        fight = Fight.load(viewer.campaign, encounter_id)
    except ObjectDoesNotExist:
        raise Http404 from None
    if not visibility.may_open(viewer, fight):
        raise Http404
    return VisibleFight(lineup.as_it_would_begin(fight), viewer)


def encounter_context(visible: VisibleFight, **context: Any) -> dict[str, Any]:
    """The context of any page or drawer about an encounter."""
    fight = visible.fight
    about = {"encounter": fight.encounter, "system": fight.system, "seq": str(visible.seq)}
    return page_context(visible.viewer, visible=visible, **about, **context)


def respond(
    request: HttpRequest,
    visible: VisibleFight,
    status: int = 200,
    refusal: Refusal | None = None,
) -> HttpResponse:
    for page in extensions.IN_ITS_PLACE:
        if response := page(request, visible, status, refusal):
            return response
    html = drawing.render(visible, refusal)
    if is_htmx(request):
        held = frozenset(request.headers.get("Held-Parts", "").encode().split())
        return HttpResponse(parts.without(html.encode(), held)[0] if held else html, status=status)
    viewer = visible.viewer
    own = [role.character for id, role in visible.roles.items() if visible.owns(id)]
    sheet = viewer.campaign.characters.filter(uid__in=own).first() if own else None
    context = encounter_context(visible, board=html, own_character=sheet)
    return render(request, "board/board.html", context, status=status)


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    return respond(request, visible_fight(viewer, encounter_id))


@require_safe
@member_view
def older(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    before = request.GET.get("before", "")[:9]
    page = log.page(visible, int(before) if before.isdecimal() else None)
    return render(request, "board/log.html", encounter_context(visible, log=page))


@require_safe
@never_cache
@member_view
def arithmetic(
    request: HttpRequest, viewer: Viewer, encounter_id: int, seq: int, position: int
) -> HttpResponse:
    """The steps behind one moment of the story, which the board asks for as it is opened."""
    visible = visible_fight(viewer, encounter_id)
    logged = log.numbered(visible, seq)
    results = story.arithmetic(logged, position) if logged else []
    if not results:
        raise Http404
    context = {"campaign": viewer.campaign, "results": results}
    return HttpResponse(fragments.render(visible.fight.system, "board/arithmetic", context))


@require_safe
@never_cache
@member_view
def download(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    name = slugify(visible.fight.encounter.title) or "log"
    return HttpResponse(
        transcript.markdown(visible),
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.md"'},
    )


@require_safe
@never_cache
@gm_view
def notes(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """The GM's notes, which the board asks for as they are opened."""
    visible = visible_fight(viewer, encounter_id)
    context = encounter_context(visible, gm_notes=gm_notes(viewer, visible.fight.encounter))
    return render(request, "board/notes.html", context)


@require_safe
@gm_view
def preview(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """The players whose view of the board the GM can borrow."""
    context = {
        "encounter": visible_fight(viewer, encounter_id).fight.encounter,
        "players": viewer.campaign.memberships.filter(is_gm=False).select_related("user"),
    }
    return render(request, "board/preview.html", context)


@dataclass(frozen=True)
class BoardPage:
    encounter_id: int

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        try:
            fight = lineup.as_it_would_begin(Fight.load(campaign, self.encounter_id))
        except ObjectDoesNotExist:
            return lambda viewer: None
        return lambda viewer: self.draw(VisibleFight(fight, viewer))

    def draw(self, visible: VisibleFight) -> str | None:
        """Return the page, or None for a viewer who may not have it."""
        may_open = visibility.may_open(visible.viewer, visible.fight)
        return drawing.render(visible) if may_open else None


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible_fight(viewer, encounter_id)
    return feeds.stream(request, viewer, BoardPage(encounter_id))
