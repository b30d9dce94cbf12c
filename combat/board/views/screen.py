"""The table screen: the latest fight or check as every player may see it, with no sign-in."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, remember_screen, screen_viewer
from characters.models import Campaign, Character
from characters.signals import campaign_changed
from characters.web.live import feeds
from characters.web.throttle import rate_limited
from combat.board import extensions, screen
from combat.board.views.board import visible_fight
from combat.encounters.fight import Fight
from combat.encounters.visibility import LATEST_FIRST, VisibleFight, may_open, visible_encounters
from combat.models import Encounter

PARTY = 8
CUES = ("pause", "play", "step", "skip")


@require_safe
@never_cache
@rate_limited
def show(request: HttpRequest, token: str) -> HttpResponse:
    viewer = screen_viewer(token)
    response = render(request, "screen/page.html", _context(viewer) | {"token": token})
    return remember_screen(response, viewer.campaign)


@dataclass(frozen=True)
class ScreenPage:
    encounter_id = None

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        return lambda viewer: render_to_string("screen/page.html#screen", _context(viewer))


@require_safe
@rate_limited
def events(request: HttpRequest, token: str) -> HttpResponse:
    return feeds.stream(request, screen_viewer(token), ScreenPage(), screen_token=token)


@require_POST
@gm_view
def cue(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """Pause, play, step or skip the blows that the table screen is telling."""
    encounter, order = visible_fight(viewer, encounter_id).fight.encounter, request.POST.get("cue")
    if order not in CUES:
        return HttpResponse(status=400)
    count = int(encounter.cue.partition(" ")[2] or 0) + 1
    Encounter.objects.filter(pk=encounter.pk).update(cue=f"{order} {count}")
    campaign_changed.send(Encounter, campaign_id=viewer.campaign.pk, encounter_id=encounter.pk)
    return HttpResponse(status=204)


def _context(viewer: Viewer) -> dict[str, Any]:
    # "running" sorts after "closed", so the last fight stays up until something else begins.
    encounters = visible_encounters(viewer).order_by("-phase", LATEST_FIRST)
    id, phase, played = encounters.values_list("pk", "phase", F("played")).first() or (0, "", None)
    for draw in extensions.BETWEEN_FIGHTS if phase != Encounter.Phase.RUNNING else ():
        if html := draw(viewer, played):
            return {"title": viewer.campaign.name, "html": html}
    for fight in Fight.load_all(viewer.campaign, [id]):
        if may_open(viewer, fight):
            html = screen.render(VisibleFight(fight, viewer))
            return {"title": viewer.campaign.name, "html": html}
    party = viewer.campaign.characters.filter(kind=Character.Kind.PLAYER, archived=False)
    return {"title": viewer.campaign.name, "party": party.prefetch_related("carried")[:PARTY]}
