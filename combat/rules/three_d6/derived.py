"""The values calculated from a sheet, and the steps that explain each."""

from combat.rules.steps import Origin, Step, Term, step
from combat.rules.three_d6.sheet import Sheet
from combat.rules.three_d6.tables import DamageType, Tables


def encumbrance(sheet: Sheet, tables: Tables) -> int:
    worn = sheet.armour.protection
    return tables.encumbrance.at(worn.physical + worn.energy)


def social_encumbrance(sheet: Sheet, tables: Tables) -> int:
    if tables.options.social_from_ordinary:
        return encumbrance(sheet, tables) // 2
    return tables.encumbrance.at(sheet.armour.protection.mental) // 2


def combat_penalty(sheet: Sheet, tables: Tables) -> int:
    return encumbrance(sheet, tables) if tables.options.encumbrance_in_combat else 0


def vac(sheet: Sheet, tables: Tables) -> int:
    """The melee attack value."""
    return tables.scaled(sheet.strength + sheet.agility, 0.5) - combat_penalty(sheet, tables)


def vdc(sheet: Sheet, tables: Tables) -> int:
    """The melee defence value."""
    return sheet.agility - combat_penalty(sheet, tables)


def vad(sheet: Sheet, tables: Tables) -> int:
    """The ranged attack value."""
    return tables.scaled(sheet.agility + sheet.intuition, 0.5) - combat_penalty(sheet, tables)


def vdd(sheet: Sheet, tables: Tables) -> int:
    """The ranged defence value."""
    return tables.ranged_defence.at(sheet.intuition)


def explain_vac(sheet: Sheet, tables: Tables) -> list[Step]:
    return _explain_average("vac", sheet.strength, sheet.agility, sheet, tables)


def explain_vad(sheet: Sheet, tables: Tables) -> list[Step]:
    return _explain_average("vad", sheet.agility, sheet.intuition, sheet, tables)


def explain_vdc(sheet: Sheet, tables: Tables) -> list[Step]:
    base = step("vdc", Origin.TEXT, agility=sheet.agility)
    return [base, *_explain_penalty(sheet.agility, sheet, tables)]


def explain_vdd(sheet: Sheet, tables: Tables) -> list[Step]:
    return [step("vdd", Origin.TEXT, intuition=sheet.intuition, value=vdd(sheet, tables))]


def explain_encumbrance(sheet: Sheet, tables: Tables) -> list[Step]:
    worn, value = sheet.armour.protection, encumbrance(sheet, tables)
    return [
        step("encumbrance", Origin.TEXT, physical=worn.physical, energy=worn.energy, value=value)
    ]


def explain_social_encumbrance(sheet: Sheet, tables: Tables) -> list[Step]:
    value = social_encumbrance(sheet, tables)
    if tables.options.social_from_ordinary:
        ordinary = encumbrance(sheet, tables)
        return [step("social.ordinary", Origin.RULING, ordinary=ordinary, value=value)]
    mental = sheet.armour.protection.mental
    found = tables.encumbrance.at(mental)
    return [step("social.mental", Origin.RULING, mental=mental, found=found, value=value)]


def explain_soak(sheet: Sheet, damage_type: DamageType) -> list[Step]:
    armour = sheet.armour.protection.against(damage_type)
    natural = sheet.natural.against(damage_type)
    return [
        step(
            "soak.sheet",
            Origin.TEXT,
            type=Term(damage_type),
            armour=armour,
            natural=natural,
            stun=armour + natural,
        )
    ]


def _explain_average(key: str, first: int, second: int, sheet: Sheet, tables: Tables) -> list[Step]:
    exact, value = (first + second) / 2, tables.scaled(first + second, 0.5)
    steps = [step(key, Origin.TEXT, first=first, second=second, value=exact)]
    if exact != value:
        steps.append(step("rounded", Origin.RULING, exact=exact, value=value))
    return steps + _explain_penalty(value, sheet, tables)


def _explain_penalty(base: int, sheet: Sheet, tables: Tables) -> list[Step]:
    penalty = combat_penalty(sheet, tables)
    if not penalty:
        return []
    return [step("encumbered", Origin.HOUSE, base=base, penalty=penalty, value=base - penalty)]
