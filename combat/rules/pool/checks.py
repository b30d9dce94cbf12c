"""General checks, and the rolling and explaining of a pool, which exchanges use too."""

import re
from collections.abc import Iterable

from combat.rules.dice import Dice
from combat.rules.pool import exchange
from combat.rules.pool.exchange import EASIEST, HARDEST, Pool
from combat.rules.pool.plans import Trial
from combat.rules.pool.state import Fighter
from combat.rules.pool.tables import Tables
from combat.rules.seam import who
from combat.rules.steps import Arg, Event, IllegalAction, Named, Origin, Roll, Step, step

CHECK = "check"


def count_name(name: str) -> str:
    """The name under which a roll's successes are typed in, in place of its faces."""
    return f"{name}-successes"


def is_typed(name: str, dice: Dice) -> bool:
    """Whether this roll has been typed in, as its faces or as its successes."""
    return bool(dice.typed(name) or dice.typed(count_name(name)))


def read_count(text: str, size: int) -> int:
    if not re.fullmatch("[0-9]{1,3}", text) or int(text) > size:
        raise IllegalAction("successes.out_of_range", most=size)
    return int(text)


def roll_pool(name: str, size: int, needed: int, by: int, dice: Dice) -> Roll:
    """Roll `size` dice. The result's `total` is how many came up `needed` or more."""
    count = dice.typed(count_name(name))
    if count and dice.typed(name):
        raise IllegalAction("successes.and_faces")
    if count:
        dice.use(count_name(name), by)
        return Roll((), read_count(count, size), by, typed=True)
    roll = dice.roll(name, size, by=by)
    marked = tuple([index for index, face in enumerate(roll.faces) if face >= needed])
    return Roll(roll.faces, len(marked), by, roll.typed, marked)


def told_roll(key: str, fighter: Fighter, roll: Roll, steps: Iterable[Step] = ()) -> Event:
    return Event(step(key, rolls=(roll,), fighter=who(fighter), successes=roll.total), tuple(steps))


def step_key(fighters_step: int) -> str:
    return "pool.tougher" if fighters_step > 0 else "pool.weaker"


def explain_pool(
    fighter: Fighter, pool: Pool, characteristic: str, skill: str, tables: Tables
) -> list[Step]:
    own, dice = (fighter.id,), pool.score + pool.level
    steps = [
        step(
            "pool" if skill else "pool.bare",
            Origin.TEXT,
            reveals=own,
            characteristic=tables.name_of_characteristic(characteristic),
            score=pool.score,
            skill=tables.name_of_skill(skill),
            level=pool.level,
            dice=dice,
        )
    ]
    changes = {
        step_key(pool.step): pool.step,
        "pool.wounds": -pool.wounds,
        "pool.fatigue": -pool.fatigue,
        "pool.crowd": -pool.crowd,
        "pool.modifier": pool.modifier,
        "pool.helped": pool.help,
    }
    for key, change in changes.items():
        if change:
            dice += change
            steps.append(step(key, Origin.HOUSE, reveals=own, change=change, dice=dice))
    for each in fighter.conditions:
        if each.dice:
            dice += each.dice
            told: dict[str, Arg] = {"name": Named(each.name), "change": each.dice, "dice": dice}
            steps.append(Step("pool.condition", Origin.HOUSE, told, reveals=own))
    if dice < 1:
        steps.append(step("pool.floor", Origin.HOUSE, reveals=own))
    return steps


def require_trial(fighter: Fighter, trial: Trial, tables: Tables) -> None:
    if not EASIEST <= trial.difficulty <= HARDEST:
        raise IllegalAction("check.difficulty", low=EASIEST, high=HARDEST)
    if not exchange.has_characteristic(fighter.sheet, trial.characteristic, tables):
        raise IllegalAction("characteristic.lacking", fighter=who(fighter))
    if trial.skill and tables.skill(trial.skill) is None:
        raise IllegalAction("skill.unknown")


def check(
    fighter: Fighter, trial: Trial, tables: Tables, dice: Dice, name: str = CHECK
) -> tuple[int, Event]:
    """Roll a general check, and return its successes and its event."""
    require_trial(fighter, trial, tables)
    pool = exchange.check_pool(fighter, trial.characteristic, trial.skill, tables)
    roll = roll_pool(name, pool.size(), trial.difficulty, fighter.id, dice)
    tested = [tables.name_of_characteristic(trial.characteristic)]
    if trial.skill:
        tested.append(tables.name_of_skill(trial.skill))
    headline = step(
        "check.passed" if roll.total else "check.failed",
        Origin.COMPANION,
        rolls=(roll,),
        fighter=who(fighter),
        tested=tuple(tested),
        difficulty=trial.difficulty,
        successes=roll.total,
    )
    steps = explain_pool(fighter, pool, trial.characteristic, trial.skill, tables)
    return roll.total, Event(headline, tuple(steps))
