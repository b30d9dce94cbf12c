"""A character's page, and what is done on it in place."""

from typing import Any

from django.http import HttpRequest
from django.views.decorators.http import require_POST

from characters.access import Viewer, gm_view, member_view, require
from characters.models import Character
from combat import operations
from combat.board.forms.actions import require_valid
from combat.board.pages import SystemPages, pages_of
from combat.campaign.game import game_of
from combat.checks.queries import awaited_rolls
from combat.encounters import lineup, storage, visibility
from combat.encounters.characters import CurrentSheet, character_of, current_sheets, results_of
from combat.encounters.visibility import VisibleFight
from combat.inventory.goods import pack_of
from combat.inventory.operations import packs
from combat.operations import sheets
from combat.pages import LivePage
from combat.rules.conditions import health_for_sheet
from combat.rules.dice import Dice
from combat.rules.steps import IllegalAction
from combat.sheets import operations as editing

HISTORY = 12
FIGHTS = 20


class SheetPage(LivePage):
    template, name, subject, encounter_id = "sheets/sheet.html", "sheet", character_of, None

    def context(self, viewer: Viewer) -> dict[str, Any]:
        current, system = _current_sheet(viewer, self.character_id or 0), _pages(viewer)
        character, fight, fighter = current.character, current.fight, current.fighter
        context = {
            "system": system,
            "character": character,
            "current": current,
            "fights": visibility.encounters_with(viewer, character, FIGHTS),
            "edits_waiting": fight and fighter.id in lineup.edited_sheets(fight),
            "awaited": fight and fighter.id in VisibleFight(fight, viewer).own_awaited,
            "awaited_rolls": [
                e for e in awaited_rolls(viewer) if e.character == character or not viewer.is_gm
            ],
            "may_manage": viewer.may_manage(character),
            "may_edit": viewer.may_edit(character),
            "pack": pack_of(viewer.campaign, character),
            "may_raise": viewer.may_use_pack(character),
            "conditions": system.draw_conditions(fighter, "end" * viewer.is_gm),
            "health_seen": _health_digest(current),
        }
        if viewer.may_manage(character):
            context["check_form"] = system.check_form(None, viewer, current.tables, fighter)
            context["history"] = [
                (entry, results_of(entry, system, for_gm=viewer.is_gm))
                for entry in character.entries.order_by("-pk")[:HISTORY]
            ]
        if viewer.is_gm and character.kind != Character.Kind.TEMPLATE:
            context["health_form"] = system.health_form(None, viewer, current.tables, fighter)
        return context


@require_POST
@member_view
@SheetPage.change
def equip(request: HttpRequest, viewer: Viewer, character_id: int) -> None:
    character = character_of(viewer, character_id)
    require(viewer.may_edit(character))
    if "use" in request.POST:
        packs.use(viewer.campaign, viewer.name, character, request.POST["use"])
    else:
        packs.stow(viewer.campaign, viewer.name, character, request.POST.get("stow", ""))


@require_POST
@member_view
@SheetPage.change
def check(request: HttpRequest, viewer: Viewer, character_id: int) -> None:
    current = _current_sheet(viewer, character_id)
    require(viewer.may_manage(current.character))
    form = _pages(viewer).check_form(request.POST, viewer, current.tables, current.fighter)
    require_valid(form)
    event = form.roll(Dice.random(operations.chance, form.typed()))
    sheets.record(current.character, viewer.name, event)


@require_POST
@gm_view
@SheetPage.change
def heal(request: HttpRequest, viewer: Viewer, character_id: int) -> None:
    current = _current_sheet(viewer, character_id)
    if current.character.kind == Character.Kind.TEMPLATE:
        raise IllegalAction("refused")
    health_seen = _health_digest(current)
    if request.POST.get("seen", health_seen) != health_seen:
        raise operations.Stale
    if "end" in request.POST:
        editing.end_condition(current, viewer.name, request.POST["end"])
    elif "fully" in request.POST:
        editing.restore(current, viewer.name)
    else:
        form = _pages(viewer).health_form(request.POST, viewer, current.tables, current.fighter)
        require_valid(form)
        editing.set_health(current, viewer.name, form.health())


def _pages(viewer: Viewer) -> SystemPages:
    return pages_of(game_of(viewer.campaign).system)


def _current_sheet(viewer: Viewer, character_id: int) -> CurrentSheet:
    return current_sheets(viewer, [character_of(viewer, character_id)])[0]


def _health_digest(current: CurrentSheet) -> str:
    return storage.digest(health_for_sheet(current.fighter))
