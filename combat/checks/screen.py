"""The latest check on the table screen: who has yet to roll, and how the others did."""

from datetime import datetime

from django.template.loader import render_to_string

from characters.access import Viewer
from combat.board import extensions
from combat.campaign.game import game_of
from combat.checks.operations import trial_of
from combat.checks.queries import outcome_of, visible_checks, visible_rolls


def _latest(viewer: Viewer, since: datetime | None) -> str:
    check = visible_checks(viewer).order_by("pk").last()
    if check is None or (since and check.time < since):
        return ""
    game = game_of(viewer.campaign)
    system = game.system
    rolls = visible_rolls(viewer).filter(group=check).select_related("character__campaign")
    context = {
        "system": system,
        "check": check,
        "trial": system.trials.describe(trial_of(check, system.key), game.tables),
        "rows": [
            {"character": each.character} | outcome_of(each, system)
            for each in rolls.prefetch_related("character__carried").order_by("pk")
        ],
    }
    return render_to_string("checks/screen.html", context)


extensions.BETWEEN_FIGHTS.append(_latest)
