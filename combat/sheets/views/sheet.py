"""A character's page, and what is done on it in place."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view, require
from characters.models import Campaign, Character
from characters.web.live import feeds
from characters.web.pages import page_context, render_or_part
from combat import operations
from combat.board.forms.actions import Invalid, require_valid
from combat.board.pages import pages_of
from combat.campaign import narration
from combat.campaign.game import game_of
from combat.checks.queries import awaited_rolls
from combat.encounters import lineup, storage, visibility
from combat.encounters.characters import CurrentSheet, character_of, current_sheets, results_of
from combat.encounters.visibility import VisibleFight
from combat.inventory.goods import pack_of
from combat.inventory.operations import packs
from combat.operations import sheets
from combat.rules.conditions import health_for_sheet
from combat.rules.dice import Dice
from combat.rules.steps import IllegalAction
from combat.sheets import operations as editing

HISTORY = 12
FIGHTS = 20


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    return render_or_part(request, "sheets/sheet.html", "sheet", _context(viewer, character_id))


@dataclass(frozen=True)
class SheetPage:
    character_id: int
    encounter_id = None

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        return self._render

    def _render(self, viewer: Viewer) -> str | None:
        try:
            return render_to_string("sheets/sheet.html#sheet", _context(viewer, self.character_id))
        except Http404:
            return None


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    return feeds.stream(request, viewer, SheetPage(character_of(viewer, character_id).pk))


@require_POST
@member_view
def equip(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    def change(current: CurrentSheet) -> None:
        require(viewer.may_edit(current.character))
        if "use" in request.POST:
            packs.use(viewer.campaign, viewer.name, current.character, request.POST["use"])
        else:
            packs.stow(
                viewer.campaign, viewer.name, current.character, request.POST.get("stow", "")
            )

    return _attempt(request, viewer, character_id, "", change)


@require_POST
@member_view
def check(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    def change(current: CurrentSheet) -> None:
        require(viewer.may_manage(current.character))
        form_class = pages_of(game_of(viewer.campaign).system).check_form
        form = form_class(request.POST, viewer, current.tables, current.fighter)
        require_valid(form)
        event = form.roll(Dice.random(operations.chance, form.typed()))
        sheets.record(current.character, viewer.name, event)

    return _attempt(request, viewer, character_id, "check_form", change)


@require_POST
@gm_view
def heal(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    def change(current: CurrentSheet) -> None:
        if current.character.kind == Character.Kind.TEMPLATE:
            raise IllegalAction("refused")
        health_seen = _health_digest(current)
        if request.POST.get("seen", health_seen) != health_seen:
            raise operations.Stale
        if "end" in request.POST:
            editing.end_condition(current, viewer.name, request.POST["end"])
            return
        if "fully" in request.POST:
            editing.restore(current, viewer.name)
            return
        form_class = pages_of(game_of(viewer.campaign).system).health_form
        form = form_class(request.POST, viewer, current.tables, current.fighter)
        require_valid(form)
        editing.set_health(current, viewer.name, form.health())

    return _attempt(request, viewer, character_id, "health_form", change)


def _attempt(
    request: HttpRequest,
    viewer: Viewer,
    character_id: int,
    form_name: str,
    change: Callable[[CurrentSheet], None],
) -> HttpResponse:
    status = 200
    refusal: dict[str, Any] = {}
    try:
        with sheets.changing(viewer.campaign):
            change(_current_sheet(viewer, character_id))
    except operations.Stale:
        status, refusal = 409, {"notice": _("Their health has just changed, so nothing was done.")}
    except Invalid as error:
        status, refusal = 422, {"notice": str(error), form_name: error.form}
    except ValidationError as error:
        status, refusal = 422, {"notice": error.messages[0]}
    except IllegalAction as error:
        notice = narration.say(error.reason, game_of(viewer.campaign).system)
        status, refusal = 422, {"notice": notice}
    context = _context(viewer, character_id) | refusal
    response = render_or_part(request, "sheets/sheet.html", "sheet", context, status=status)
    if not refusal:
        response["Content-Location"] = context["character"].get_absolute_url()
    return response


def _current_sheet(viewer: Viewer, character_id: int) -> CurrentSheet:
    return current_sheets(viewer, [character_of(viewer, character_id)])[0]


def _health_digest(current: CurrentSheet) -> str:
    return storage.digest(health_for_sheet(current.fighter))


def _context(viewer: Viewer, character_id: int) -> dict[str, Any]:
    current, game = _current_sheet(viewer, character_id), game_of(viewer.campaign)
    character, fight = current.character, current.fight
    fights = visibility.encounters_with(viewer, character, FIGHTS)
    context = page_context(viewer) | {
        "system": game.system,
        "character": character,
        "current": current,
        "fights": fights,
        "edits_waiting": fight and current.fighter.id in lineup.edited_sheets(fight),
        "awaited": fight and current.fighter.id in VisibleFight(fight, viewer).own_awaited,
        "awaited_rolls": [
            each
            for each in awaited_rolls(viewer)
            if each.character == character or not viewer.is_gm
        ],
        "may_manage": viewer.may_manage(character),
        "may_edit": viewer.may_edit(character),
        "experience": pack_of(viewer.campaign, character).experience,
        "may_raise": viewer.may_use_pack(character),
        "conditions": pages_of(game.system).draw_conditions(current.fighter, "end" * viewer.is_gm),
        "health_seen": _health_digest(current),
        **_forms(viewer, current),
    }
    if viewer.may_manage(character):
        entries = character.entries.order_by("-pk")[:HISTORY]
        context["history"] = [
            (entry, results_of(entry, game.system, for_gm=viewer.is_gm)) for entry in entries
        ]
    return context


def _forms(viewer: Viewer, current: CurrentSheet) -> dict[str, forms.Form]:
    character, game = current.character, game_of(viewer.campaign)
    system, subject = game.system, (viewer, current.tables, current.fighter)
    offered: dict[str, forms.Form] = {}
    if viewer.may_manage(character):
        offered["check_form"] = pages_of(system).check_form(None, *subject)
    if viewer.is_gm and character.kind != Character.Kind.TEMPLATE:
        offered["health_form"] = pages_of(system).health_form(None, *subject)
    return offered
