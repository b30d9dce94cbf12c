"""The hub, a campaign's front page. Every list is capped, so a long campaign opens as fast."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Case, Count, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from characters.journal import adventures
from characters.models import Character
from characters.web.live import feeds
from characters.web.pages import LiveTemplate, page_context
from combat.board import story, telling
from combat.campaign import narration
from combat.checks.queries import awaited_rolls
from combat.days.queries import today
from combat.encounters.characters import CurrentSheet, current_sheets, results_of
from combat.encounters.fight import Fight
from combat.encounters.visibility import (
    LATEST_FIRST,
    VisibleFight,
    may_open,
    visible_encounters,
)
from combat.models import Encounter, SheetEntry
from combat.models.days import FIRST_DAY
from combat.sheets import operations as editing
from combat.systems import SYSTEMS

PARTY, NPCS, ENCOUNTERS, LATELY = 12, 6, 5, 6


@dataclass(frozen=True)
class News:
    time: datetime
    said: SafeString
    source: Encounter | Character


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "hub/hub.html", _context(viewer))


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return feeds.stream(
        request, viewer, LiveTemplate("hub/hub.html#hub", _context, encounter_id=None)
    )


@require_POST
@gm_view
def heal_party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Heal every living player character who isn't in a fight."""
    party = viewer.campaign.characters.filter(kind=Character.Kind.PLAYER, archived=False)
    with viewer.campaign.changing():
        for current in current_sheets(viewer, list(party.prefetch_related("carried"))):
            if current.needs_rest:
                editing.restore(current, viewer.name)
    return render(request, "hub/hub.html#hub", _context(viewer))


def _context(viewer: Viewer) -> dict[str, Any]:
    campaign = viewer.campaign
    known = viewer.known_characters().filter(archived=False)
    counts = dict(known.order_by().values_list("kind").annotate(Count("pk")))
    encounters = visible_encounters(viewer).order_by(LATEST_FIRST)
    by_phase = {each: list(encounters.filter(phase=each)[:ENCOUNTERS]) for each in Encounter.Phase}

    def tiles(characters: QuerySet[Character], limit: int) -> list[CurrentSheet]:
        listed = characters.select_related("owner").prefetch_related("carried")[:limit]
        return current_sheets(viewer, list(listed))

    party = known.filter(kind=Character.Kind.PLAYER)
    # With nobody to put first, Django writes ORDER BY 1, which PostgreSQL reads as the id column.
    if viewer.characters:
        own_first = Case(When(uid__in=viewer.characters, then=0), default=1)
        party = party.order_by(own_first, "sort_key", "pk")
    shown_party = tiles(party, PARTY)
    own = [] if viewer.is_gm else [e for e in shown_party if viewer.may_manage(e.character)]
    day = today(campaign)
    newest = (by_phase[Encounter.Phase.RUNNING] + by_phase[Encounter.Phase.CLOSED])[:2]
    fights = Fight.load_all(campaign, [encounter.pk for encounter in newest])
    visible_fights = [VisibleFight(fight, viewer) for fight in fights if may_open(viewer, fight)]
    return page_context(viewer) | {
        "system": SYSTEMS[campaign.system],
        "counts": counts,
        "outline": adventures.next_scene(campaign) if viewer.is_gm else None,
        "day": day if day > FIRST_DAY else None,
        "own": own,
        "party": [each for each in shown_party if each not in own],
        "more_party": counts.get(Character.Kind.PLAYER, 0) > PARTY,
        "awaited_rolls": awaited_rolls(viewer),
        "party_needs_rest": any(current.needs_rest for current in shown_party),
        "npcs": tiles(known.filter(kind=Character.Kind.NPC), NPCS),
        "templates": known.filter(kind=Character.Kind.TEMPLATE)[:NPCS],
        "encounters": {phase.value: listed for phase, listed in by_phase.items()},
        "awaited_in": [
            visible.fight.encounter for visible in visible_fights if visible.own_awaited
        ],
        "lately": _lately(viewer, visible_fights),
    }


def _lately(viewer: Viewer, visible_fights: list[VisibleFight]) -> list[News]:
    entries = SheetEntry.objects.filter(character__campaign=viewer.campaign)
    if not viewer.is_gm:
        entries = entries.filter(character__uid__in=viewer.characters)
    # Not a join: on stale statistics PostgreSQL joins every entry before it picks the latest.
    latest = entries.prefetch_related("character__campaign").order_by("-pk")[:LATELY]
    system = SYSTEMS[viewer.campaign.system]
    news = [
        News(each.time, narration.say_html(result.headline, system), each.character)
        for each in latest
        for result in results_of(each, system)[:1]
    ]
    for visible in visible_fights:
        news += [
            News(passage.time, telling.in_full(moment, visible), visible.fight.encounter)
            for passage in story.latest(visible)
            for moment in [*passage.moments.values()][: -LATELY - 1 : -1]
        ]
    return sorted(news, key=lambda each: each.time, reverse=True)[:LATELY]
