"""Grenades, and any other ranged weapon that has a radius."""

from math import atan2, cos, radians, sin

from combat.rules import field
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.seam import Outcome, find, who
from combat.rules.steps import PUBLIC, Arg, Event, Origin, Step, Term, step
from combat.rules.three_d6 import damage, hurting, totals
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.sheet import Ranged, weapon_name
from combat.rules.three_d6.shots import shot_between
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


def scatter(margin: int, metres: float, tables: Tables) -> float:
    """Return how many metres from its mark a blast lands, when it flew so many."""
    return 0 if margin > 0 else min(max(-margin, 1) * tables.firefights.scatter, metres / 2)


def caught_in(
    state: State, action: Attack, radius: int, off: float = 0, direction: int = 1
) -> list[Fighter]:
    """Return who is in a blast that lands `off` metres from its mark, in the direction of a d6.

    The field tells, unless the GM has ticked who is `caught`. Those count as standing at the mark.
    """
    thrower = field.position(state.field, action.fighter)
    mark = action.at or field.position(state.field, action.target)
    if state.field and thrower and mark and action.caught is None:
        # South is the positive y, so a growing angle turns clockwise.
        angle = atan2(mark.y - thrower.y, mark.x - thrower.x) + radians(60 * (direction - 1))
        landing = field.point(mark.x + off * cos(angle), mark.y + off * sin(angle))
        ids = field.within(state.field, landing, radius)
    else:
        ids = [*([] if action.at else [action.target]), *(action.caught or ())] * (off <= radius)
    return [each for id in dict.fromkeys(ids) if (each := find(state, id)).present]


def explode(
    state: State, action: Attack, weapon: Ranged, metres: float, tables: Tables, dice: Dice
) -> Outcome[State]:
    attacker: Fighter = find(state, action.fighter)
    steps: list[Step] = []
    total, roll = totals.attack_total(state, action, weapon, tables, dice, steps)
    base = totals.range_base(metres, tables, steps)
    steps.append(step("blast.no_defence", Origin.HOUSE, reveals=PUBLIC))
    margin = totals.margin(total, base, steps)
    told: dict[str, Arg] = {"attacker": who(attacker), "weapon": weapon_name(weapon)}
    headline = Step("blast.hit", None, told, (roll,))
    off, direction = scatter(margin, metres, tables), 1
    if margin <= 0:
        die = dice.roll("scatter", 1)
        direction = die.total
        steps.append(step("blast.scatter", Origin.HOUSE, missed=-margin, metres=off))
        landing: dict[str, Arg] = {"metres": off, "direction": Term(f"direction.{direction}")}
        headline = Step("blast.miss", None, told | landing, (roll, die))
    outcome = Outcome(totals.after_attack(state, attacker.id), (Event(headline, tuple(steps)),))
    for victim in caught_in(state, action, weapon.radius or 0, off, direction):
        overruled = action.cover if victim.id == action.target else None
        cover = shot_between(state, attacker, victim, cover=overruled).cover
        steps = []
        taken = damage.of_blast(margin, victim.sheet, weapon, cover, tables, steps)
        told = {"attacker": who(attacker), "target": who(victim), **taken._asdict()}
        headline = Step("blast.caught", None, told)
        outcome = outcome.then(hurting.hurt(outcome.state, victim.id, taken, headline, steps))
        if cover is not Cover.TOTAL:
            outcome = hurting.afflict(outcome, victim.id, weapon, tables)
    return outcome
