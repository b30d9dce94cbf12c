"""How wounds mend as days pass: each by itself, one grade at a time."""

from msgspec.structs import replace

from combat.rules.pool import harm
from combat.rules.pool.sheet import Health, Wound
from combat.rules.pool.state import Fighter
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import SEVERITIES, Severity
from combat.rules.recovery import WHOLE
from combat.rules.steps import Arg, Origin, Step, Term, step


def is_dying(fighter: Fighter, tables: Tables) -> bool:
    return harm.is_dying(fighter.health, tables)


def stabilised(fighter: Fighter, tables: Tables) -> Health:
    wounds = [
        replace(each, stable=True) if harm.is_mortal(each, tables) else each
        for each in fighter.health.wounds
    ]
    return replace(fighter.health, wounds=tuple(wounds))


def mend(fighter: Fighter, rest: int, care: bool, tables: Tables) -> tuple[Health, list[Step]]:
    wounds, steps = fighter.health.wounds, []
    if wounds and care:
        rest *= tables.recovery.care
        steps.append(step("days.care", Origin.HOUSE, times=tables.recovery.care))
    mended = [_mended(each, rest, tables) for each in wounds]
    steps += [_explain(old, new, tables) for old, new in zip(wounds, mended, strict=True)]
    return replace(fighter.health, wounds=tuple(filter(None, mended))), steps


def _rest_needed(severity: Severity, tables: Tables) -> int:
    days: int = getattr(tables.recovery, severity)
    return days * WHOLE


def _mended(wound: Wound, rest: int, tables: Tables) -> Wound | None:
    rest += wound.mended
    while rest >= (needed := _rest_needed(wound.severity, tables)):
        if wound.severity is Severity.LIGHT:
            return None
        rest -= needed
        wound = Wound(wound.zone, SEVERITIES[wound.severity.rank - 1])
    return replace(wound, mended=rest)


def _explain(old: Wound, new: Wound | None, tables: Tables) -> Step:
    told: dict[str, Arg] = {"zone": tables.name_of_zone(old.zone), "old": Term(old.severity)}
    if new is None:
        return Step("days.wound_gone", Origin.HOUSE, told)
    told["left"] = (_rest_needed(new.severity, tables) - new.mended) / WHOLE
    if new.severity is old.severity:
        return Step("days.wound_mending", Origin.HOUSE, told)
    return Step("days.wound_eased", Origin.HOUSE, told | {"new": Term(new.severity)})
