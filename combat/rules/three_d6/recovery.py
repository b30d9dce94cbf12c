"""How life and stun come back as days pass."""

from msgspec.structs import replace

from combat.rules.recovery import WHOLE
from combat.rules.steps import Origin, Step, step
from combat.rules.three_d6.sheet import Health
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Tables


def is_dying(fighter: Fighter, tables: Tables) -> bool:
    return not fighter.life


def stabilised(fighter: Fighter, tables: Tables) -> Health:
    """Return the health of a dying fighter once stabilised: 1 life, since 0 is dying."""
    return replace(fighter.health, life_lost=fighter.full_life - 1, mended=0)


def mend(fighter: Fighter, rest: int, care: bool, tables: Tables) -> tuple[Health, list[Step]]:
    health, sheet, steps = fighter.health, fighter.sheet, []
    if health.life_lost and rest:
        rate = tables.recovery.life_with_care if care else tables.recovery.life
        regained, mended = divmod(health.mended + rest * rate, WHOLE)
        lost = max(health.life_lost - regained, 0)
        health = replace(health, life_lost=lost, mended=mended if lost else 0)
        life = sheet.life - lost
        steps.append(step("days.life", Origin.HOUSE, old=fighter.life, life=life, rate=rate))
        if health.mended:
            steps.append(step("days.life_carried", Origin.HOUSE, percent=health.mended))
    if health.stun_lost and rest:
        health = replace(health, stun_lost=0)
        steps.append(step("days.stun", Origin.HOUSE, old=fighter.stun, stun=sheet.stun))
    return health, steps
