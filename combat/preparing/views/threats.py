"""The threat that each ready foe is to an encounter's party. Its dialog asks until it is done."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from characters.access import Viewer, gm_view
from combat.board.pages import pages_of
from combat.board.views.board import visible_fight
from combat.campaign import recruiting
from combat.encounters.lineup import party_side
from combat.lib import background
from combat.odds.sweep import Lineup
from combat.rules.scene import MAX_FIGHTERS
from combat.rules.seam import Entrant


@require_safe
@never_cache
@gm_view
def show(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    fight = visible_fight(viewer, encounter_id).fight
    rules, scene, cast = fight.rules, fight.scene, fight.system.cast.characters()
    entrants, tables = recruiting.entrants(viewer.campaign)
    side = party_side(fight)
    own = [
        Entrant(each.id, each.name, 0, each.sheet, each.health)
        for each in scene.state.fighters
        if each.side == side and rules.is_standing(each, scene.tables)
    ]
    heroes = [entrants[key] for key, ready in cast.items() if ready.is_hero]
    party = [rules.enter(replace(e, id=id), tables) for id, e in enumerate(own or heroes, 1)]
    numbers = sorted({1, max(min(len(party), MAX_FIGHTERS - len(party)), 1)})
    foes = [key for key, ready in cast.items() if not ready.is_hero]
    lineups = {
        f"{key} {number}": Lineup(
            rules.State(fighters=tuple(party)), rules.enter(replace(entrants[key], side=1), tables)
        ).with_copies(number)
        for key in foes
        for number in numbers
    }
    job = partial(pages_of(fight.system).odds.threats, lineups, tables)
    progress = background.ask(("threats", *job.args), job)
    context = {
        "progress": progress,
        "again": request.path,
        "time_limit": background.TIME_LIMIT,
        "has_party": bool(own),
    }
    if threats := progress.result:
        context["rows"] = {
            key: [(number, threats.chances[f"{key} {number}"]) for number in numbers]
            for key in foes
        }
    return render(request, "preparing/threats.html", context)
