"""Letting days pass for a character: what every system's recovery shares.

Rest is counted in whole hundredths of a day, and what is left over stays in the character's health.
That is why ten single days give exactly what ten at once give.
"""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.seam import Outcome, Rules, who
from combat.rules.steps import Event, Named, Origin, Step, Term, step

MAX_DAYS = 3650
WHOLE = 100
Share = Annotated[int, Meta(ge=0, le=WHOLE)]


class Regimen(StrEnum):
    """How someone spends the days."""

    REST = "rest"
    REST_WITH_CARE = "rest_with_care"
    TRAVEL = "travel"
    TRAVEL_WITH_CARE = "travel_with_care"

    @property
    def travelling(self) -> bool:
        return self in (Regimen.TRAVEL, Regimen.TRAVEL_WITH_CARE)

    @property
    def care(self) -> bool:
        return self in (Regimen.REST_WITH_CARE, Regimen.TRAVEL_WITH_CARE)


def pass_days(rules: Rules, fighter: Any, days: int, regimen: Regimen, tables: Any) -> Outcome[Any]:
    """Mend a fighter, unless they are dying, and run down their lasting conditions."""
    health, steps = fighter.health, []
    if rules.is_dying(fighter, tables):
        steps.append(step("days.dying", Origin.HOUSE))
    else:
        share = tables.recovery.travelling if regimen.travelling else WHOLE
        health, steps = rules.mend(fighter, days * share, regimen.care, tables)
        if steps and regimen.travelling:
            steps.insert(0, step("days.travelling", Origin.HOUSE, percent=share))
    after = conditions.after_days(replace(fighter, health=health), days)
    steps += [_count_down(each, days) for each in fighter.conditions if each.days]
    how = Term(f"regimen.{regimen}")
    headline = step("days.spent", fighter=who(fighter), count=days, how=how)
    return Outcome(after, (Event(headline, tuple(steps)),))


def stabilise(rules: Rules, fighter: Any, tables: Any) -> Outcome[Any]:
    """Stop a fighter from dying, so that they can recover."""
    if not rules.is_dying(fighter, tables):
        return Outcome(fighter)
    event = Event(step("days.stabilised", Origin.HOUSE, fighter=who(fighter)))
    return Outcome(replace(fighter, health=rules.stabilised(fighter, tables)), (event,))


def _count_down(condition: conditions.Condition, days: int) -> Step:
    name, left = Named(condition.name), (condition.days or 0) - days
    if left > 0:
        return step("days.condition_left", Origin.HOUSE, name=name, count=left)
    return step("days.condition_over", Origin.HOUSE, name=name)
