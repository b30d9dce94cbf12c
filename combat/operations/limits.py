"""How much history a campaign may hold, so that its archive can always be imported."""

from django.db.models import Sum

from characters.models import Campaign
from combat.models.encounters import MAX_ENCOUNTERS, MAX_HISTORY, MEGABYTE
from combat.rules.steps import IllegalAction

# For Undo and Redo alone, so that a full campaign's fights can still be mended.
SPARE_HISTORY = 100 * MEGABYTE


def require_room_for_history(campaign: Campaign, *, reversing: bool = False) -> None:
    size = campaign.encounters.aggregate(size=Sum("size", default=0))["size"]
    if size >= MAX_HISTORY + SPARE_HISTORY * reversing:
        raise IllegalAction("history.full", limit=MAX_HISTORY // MEGABYTE)


def require_room_for_an_encounter(campaign: Campaign) -> None:
    if campaign.encounters.count() >= MAX_ENCOUNTERS:
        raise IllegalAction("encounters.full", limit=MAX_ENCOUNTERS)
    require_room_for_history(campaign)
