"""The links that call a player away from a page: to a fight that is on, or to a check."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from characters.access import Viewer
from characters.models.formats import digest_of
from combat.board import extensions
from combat.board.drawing import calls_away
from combat.checks.queries import awaited_rolls
from combat.encounters.visibility import LATEST_FIRST, VisibleFight, visible_encounters
from combat.lib.caches import lru_cache_by
from combat.models import Encounter


def render(viewer: Viewer, *, to_checks: bool = True, to_fight: bool = True) -> SafeString:
    """Draw the links that call a player to a running fight and to their checks.

    They don't say whose turn it is, so no page is drawn again for each action of a fight.
    """
    if viewer.is_gm:
        return SafeString()
    running = visible_encounters(viewer).filter(phase=Encounter.Phase.RUNNING)
    context = {
        "viewer": viewer,
        "fight": running.order_by(LATEST_FIRST).first() if to_fight else None,
        "awaited_rolls": awaited_rolls(viewer) if to_checks else [],
    }
    return render_to_string("checks/calls.html", context)


# Saves half of a live update, which draws the board again for each player.
@lru_cache_by(lambda viewer: (viewer, viewer.campaign.revision, get_language()), 4096)
def to_checks(viewer: Viewer) -> SafeString:
    return render(viewer, to_fight=False)


def polled(viewer: Viewer, seen: str = "") -> SafeString:
    """The calls for a page that isn't live, or nothing if they are still those it has `seen`."""
    calls = render(viewer)
    digest = digest_of(str(calls))
    if viewer.is_gm or digest == seen:
        return SafeString()
    context = {"campaign": viewer.campaign, "calls": calls, "digest": digest}
    return render_to_string("checks/polled_calls.html", context)


def _on_the_board(visible: VisibleFight) -> dict[str, SafeString]:
    return {"calls": (render if calls_away(visible) else to_checks)(visible.viewer)}


extensions.ON_THE_BOARD.append(_on_the_board)
