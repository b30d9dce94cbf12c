"""After a fight: its summary, and the GM's form for its spoils."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from combat.board.summary import Summary, recap
from combat.board.views.board import encounter_context, visible_fight
from combat.encounters.visibility import VisibleFight
from combat.inventory.forms.spoils import SpoilsForm
from combat.inventory.goods import Goods
from combat.inventory.operations import aftermath
from combat.inventory.queries.ledger import VisibleLedgerEntry, visible_entries
from combat.inventory.queries.spoils import Spoils
from combat.pages import form_view, trying
from combat.rules.scene import Phase


@require_safe
@never_cache
@member_view
def summary(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """Show a closed fight's summary. The board fetches it, since it reads the whole log."""
    visible = visible_fight(viewer, encounter_id)
    return render(request, "inventory/summary.html", _context(visible, Spoils(visible.fight)))


@never_cache
@form_view(gm_view)
def hand_out(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    fight, spoils = visible.fight, Spoils(visible.fight)
    if fight.scene.phase is not Phase.CLOSED:
        messages.error(request, _("This encounter isn't closed, so nothing can be handed out."))
        return redirect(fight.encounter)
    data = request.POST if request.method == "POST" else None
    form = SpoilsForm(data, viewer, spoils, recap(fight))
    if form.is_valid():
        with trying(viewer.campaign, form.add_error):
            form.save()
            return redirect(fight.encounter)
    context = _context(visible, spoils) | {"form": form}
    return render(request, "inventory/hand_out.html", context, status=422 if form.errors else 200)


@require_POST
@gm_view
def settle(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with viewer.campaign.changing():
        encounter = visible_fight(viewer, encounter_id).fight.encounter
        aftermath.settle(encounter)
    messages.success(request, _("What was handed out now stays, even if the fight is reopened."))
    return redirect(encounter)


def _context(visible: VisibleFight, spoils: Spoils) -> dict[str, Any]:
    viewer, encounter = visible.viewer, visible.fight.encounter
    entries = visible_entries(viewer).filter(encounter=encounter, reverses=None, reversal=None)
    lines = [
        line for entry in entries.reverse() for line in VisibleLedgerEntry(entry, viewer).lines
    ]
    context = encounter_context(visible, summary=Summary(visible), handed_out=lines)
    if viewer.is_gm:
        pages = viewer.campaign.pages.only("campaign", "name")
        loot = sum((Counter({each.goods: each.quantity}) for each in spoils.loot), Counter[Goods]())
        context |= {
            "loot": [goods.counted(count, viewer.campaign) for goods, count in loot.items()],
            "settled": spoils.is_settled,
            "kept": [each.character for each in spoils.kept],
            "recap_page": spoils.recap and pages.filter(key=spoils.recap.page).first(),
        }
    return context
