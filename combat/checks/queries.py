"""The checks and plain rolls that a viewer may see, and those that wait for them."""

from typing import Any

from django.db.models import Q, QuerySet

from characters.access import Viewer
from characters.models import Character
from combat.campaign.systems import System
from combat.encounters import storage
from combat.encounters.visibility import Result
from combat.models import CheckRoll, GroupCheck, PlainRoll


def visible_rolls(viewer: Viewer) -> QuerySet[CheckRoll]:
    """Return the rolls of checks that a viewer may see.

    Players see the player characters' part in the checks that aren't secret.

    No check waits for someone who has since died or been archived.
    """
    able = Q(character__archived=False, character__dead=False)
    rolls = CheckRoll.objects.filter(
        able | Q(events__isnull=False), group__campaign=viewer.campaign
    )
    if viewer.is_gm:
        return rolls
    return rolls.filter(group__secret=False, character__kind=Character.Kind.PLAYER)


def visible_checks(viewer: Viewer) -> QuerySet[GroupCheck]:
    return viewer.campaign.checks.filter(pk__in=visible_rolls(viewer).values("group"))


def visible_plain_rolls(viewer: Viewer) -> QuerySet[PlainRoll]:
    rolls = viewer.campaign.plain_rolls.all()
    return rolls if viewer.is_gm else rolls.filter(secret=False)


def awaited_rolls(viewer: Viewer) -> list[CheckRoll]:
    """Return the rolls that the viewer has yet to make, oldest first. A GM gets everyone's."""
    rolls = visible_rolls(viewer).filter(events__isnull=True)
    if not viewer.is_gm:
        rolls = rolls.filter(character__uid__in=viewer.characters)
    return list(rolls.select_related("group__campaign", "character").order_by("pk"))


def outcome_of(roll: CheckRoll, system: System) -> dict[str, Any]:
    """Return a roll's `results` and whether it `passed`, or nothing if it is yet to be made."""
    if not roll.events:
        return {}
    events = storage.read_events(roll.events, roll.format, system)
    results = [Result(event.headline, event.steps) for event in events]
    return {"results": results, "passed": events[0].headline.key == "check.passed"}
