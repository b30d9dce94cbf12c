"""Skill checks, in a fight or from the sheet."""

from combat.rules.conditions import comparable
from combat.rules.dice import Dice
from combat.rules.seam import who
from combat.rules.steps import Arg, Event, IllegalAction, Named, Origin, Roll, Step, Term, step
from combat.rules.three_d6 import derived, effects, totals
from combat.rules.three_d6.actions import Check, Trial
from combat.rules.three_d6.sheet import Characteristic, Sheet, Skill
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Tables


def check(fighter: Fighter, action: Check, tables: Tables, dice: Dice) -> Event:
    own = (each for each in fighter.sheet.skills if each.name == action.skill)
    skill = next(own, None) if action.skill else Skill("", 0, action.characteristic)
    if skill is None:
        raise IllegalAction("check.no_skill", fighter=who(fighter), skill=Named(action.skill))
    return _roll(fighter, skill, action.difficulty, tables, dice)


def attack(fighter: Fighter, ranged: bool, difficulty: int, tables: Tables, dice: Dice) -> Event:
    """Roll VAC or VAD from the sheet, where a difficulty stands for the target's defence."""
    roll = dice.roll("check", 3, by=fighter.id, total_will_do=True)
    total, steps = totals.with_attack_value(roll, fighter.sheet, tables, ranged=ranged)
    total = effects.modified(total, effects.modifiers(fighter, "attack"), steps)
    return _outcome(fighter, Term("vad" if ranged else "vac"), roll, total, difficulty, steps)


def attempt(fighter: Fighter, trial: Trial, tables: Tables, dice: Dice) -> Event:
    return _roll(fighter, _skill_for(fighter, trial), trial.difficulty, tables, dice)


def roll_needed(fighter: Fighter, trial: Trial, tables: Tables) -> int:
    """Return the lowest total of the dice that passes, which may be beyond 3 to 18."""
    skill = _skill_for(fighter, trial)
    bonus = getattr(fighter.sheet, skill.characteristic) + skill.level
    bonus = effects.modified(bonus, _modifiers(fighter, tables))
    return trial.difficulty + _burden(fighter.sheet, skill, tables, []) - bonus + 1


def has_passed(check: Event) -> bool:
    return check.headline.key == "check.passed"


def _modifiers(fighter: Fighter, tables: Tables) -> list[effects.Modifier]:
    return effects.modifiers(fighter, "checks") + effects.help_for(fighter, tables)


def _roll(fighter: Fighter, skill: Skill, difficulty: int, tables: Tables, dice: Dice) -> Event:
    score: int = getattr(fighter.sheet, skill.characteristic)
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
    total = effects.modified(total, _modifiers(fighter, tables), steps)
    burden = _burden(fighter.sheet, skill, tables, steps)
    against = difficulty + burden
    steps.append(
        step("check.against", Origin.HOUSE, difficulty=difficulty, burden=burden, total=against)
    )
    tested: Arg = Named(skill.name) if skill.name else Term(skill.characteristic)
    return _outcome(fighter, tested, roll, total, against, steps)


def _outcome(
    fighter: Fighter, tested: Arg, roll: Roll, total: int, against: int, steps: list[Step]
) -> Event:
    headline = step(
        "check.passed" if total > against else "check.failed",
        rolls=(roll,),
        fighter=who(fighter),
        skill=tested,
        total=total,
        against=against,
    )
    return Event(headline, tuple(steps))


def _burden(sheet: Sheet, skill: Skill, tables: Tables, steps: list[Step]) -> int:
    burden = 0
    if skill.characteristic is not Characteristic.INTUITION:
        burden += derived.encumbrance(sheet, tables)
        steps += derived.explain_encumbrance(sheet, tables)
    if skill.social:
        burden += derived.social_encumbrance(sheet, tables)
        steps += derived.explain_social_encumbrance(sheet, tables)
    return burden


def _skill_for(fighter: Fighter, trial: Trial) -> Skill:
    wanted = comparable(trial.skill)
    own = (each for each in fighter.sheet.skills if wanted and comparable(each.name) == wanted)
    return next(own, Skill(trial.skill, 0, trial.characteristic, trial.social))
