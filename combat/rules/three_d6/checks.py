"""Skill checks, in a fight or from the sheet."""

from combat.rules.dice import Dice
from combat.rules.seam import who
from combat.rules.steps import Arg, Event, IllegalAction, Named, Origin, Term, step
from combat.rules.three_d6 import derived, effects
from combat.rules.three_d6.actions import Check
from combat.rules.three_d6.sheet import Characteristic, Skill
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Tables


def check(fighter: Fighter, action: Check, tables: Tables, dice: Dice) -> Event:
    sheet = fighter.sheet
    skill = _skill(fighter, action)
    score: int = getattr(sheet, skill.characteristic)
    roll = dice.roll("check", 3, by=fighter.id, total_will_do=True)
    total = roll.total + score + skill.level
    steps = [
        step(
            "check.sum",
            Origin.HOUSE,
            rolls=(roll,),
            roll=roll.total,
            characteristic=Term(skill.characteristic),
            score=score,
            level=skill.level,
            total=total,
        )
    ]
    total = effects.modified(total, effects.modifiers(fighter, "checks"), steps)
    burden = 0
    if skill.characteristic is not Characteristic.INTUITION:
        burden += derived.encumbrance(sheet, tables)
        steps += derived.explain_encumbrance(sheet, tables)
    if skill.social:
        burden += derived.social_encumbrance(sheet, tables)
        steps += derived.explain_social_encumbrance(sheet, tables)
    against = action.difficulty + burden
    steps.append(
        step(
            "check.against",
            Origin.HOUSE,
            difficulty=action.difficulty,
            burden=burden,
            total=against,
        )
    )
    tested: Arg = Named(skill.name) if skill.name else Term(skill.characteristic)
    headline = step(
        "check.passed" if total > against else "check.failed",
        rolls=(roll,),
        fighter=who(fighter),
        skill=tested,
        total=total,
        against=against,
    )
    return Event(headline, tuple(steps))


def _skill(fighter: Fighter, action: Check) -> Skill:
    if not action.skill:
        return Skill("", 0, action.characteristic)
    for skill in fighter.sheet.skills:
        if skill.name == action.skill:
            return skill
    raise IllegalAction("check.no_skill", fighter=who(fighter), skill=Named(action.skill))
