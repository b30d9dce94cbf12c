"""The links that call a player away from a page: to a fight that is on, or to a check."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.access import Viewer
from combat.campaign.checks import awaited_rolls
from combat.fights.visibility import LATEST_FIRST, visible_encounters
from combat.models import Encounter


def render(viewer: Viewer, *, to_checks: bool = True) -> SafeString:
    """They don't say whose turn it is, so no page is drawn again for each action of a fight."""
    if viewer.is_gm:
        return SafeString()
    running = visible_encounters(viewer).filter(phase=Encounter.Phase.RUNNING)
    context = {
        "viewer": viewer,
        "fight": running.order_by(LATEST_FIRST).first(),
        "awaited_rolls": awaited_rolls(viewer) if to_checks else [],
    }
    return render_to_string("parts/calls.html", context)
