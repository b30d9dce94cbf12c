"""Leaving the dice of a Megazoria round to those who roll their own."""

from msgspec.structs import replace

from combat.rules import rollers
from combat.rules.dice import Dice
from combat.rules.pool import rolls, shooting
from combat.rules.pool.state import Fighter, Readiness, State
from combat.rules.pool.tables import Tables
from combat.rules.rollers import Roller
from combat.rules.seam import Outcome, find, with_fighters


def set_roller(state: State, action: rollers.SetRoller) -> Outcome[State]:
    """Say who rolls for a fighter, who stays ready if they were."""
    changed = rollers.set_roller(state, action)
    fighter: Fighter = find(changed.state, action.fighter)
    if fighter.readiness is not Readiness.DECIDING:
        fighter = replace(fighter, readiness=fighter.when_ready)
    return Outcome(with_fighters(changed.state, fighter), changed.events)


def roll_others(state: State, spared: set[int], tables: Tables, dice: Dice) -> Outcome[State]:
    """Roll all that was typed in, and whatever else isn't for one of the `spared` to roll."""
    held = shooting.evasions_awaited(state, tables)
    typed = [id for id in held if rolls.is_typed(shooting.evasion_name(id), dice)]
    evaded = shooting.evade_shots(state, typed, tables, dice)
    state, due = evaded.state, []
    for id in rolls.yet_to_roll(state):
        has_dice = rolls.is_typed(rolls.pool_name(id), dice)
        if id in held and id not in typed and held[id].reading.foe in spared:
            shooter: Fighter = find(state, id)
            # The app shoots once the evasion is in, unless there are real dice to wait for.
            readiness = Readiness.DECIDING if has_dice else shooter.when_ready
            if shooter.roller is Roller.APP:
                state = with_fighters(state, replace(shooter, readiness=readiness))
        elif has_dice or id not in spared:
            due.append(id)
    rolled = rolls.roll(state, due, tables, dice)
    return Outcome(rolled.state, evaded.events + rolled.events)
