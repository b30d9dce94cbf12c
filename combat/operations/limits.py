"""How much history a campaign may hold, so that its archive can always be imported."""

from django.db import connection

from characters.models import Campaign
from characters.models.picture import MEGABYTE
from combat.models.encounters import MAX_ENCOUNTERS, MAX_HISTORY
from combat.rules.steps import IllegalAction

# For Undo and Redo alone, so that a full campaign's fights can still be mended.
SPARE_HISTORY = 100 * MEGABYTE

# One of four queries in plain SQL, which together save a sixth of an action.
_HISTORY_SIZE = "SELECT COALESCE(SUM(size), 0) FROM combat_encounter WHERE campaign_id = %s"


def require_room_for_history(campaign: Campaign, *, reversing: bool = False) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_HISTORY_SIZE, [campaign.pk])
        [size] = cursor.fetchone()
    if size >= MAX_HISTORY + SPARE_HISTORY * reversing:
        raise IllegalAction("history.full", limit=MAX_HISTORY // MEGABYTE)


def require_room_for_an_encounter(campaign: Campaign) -> None:
    if campaign.encounters.count() >= MAX_ENCOUNTERS:
        raise IllegalAction("encounters.full", limit=MAX_ENCOUNTERS)
    require_room_for_history(campaign)
