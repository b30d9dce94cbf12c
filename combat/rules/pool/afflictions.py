"""What conditions do as a round ends: their harm, and then their count."""

from combat.rules import conditions
from combat.rules.dice import Dice
from combat.rules.pool import effects, fighters, harm, strikes
from combat.rules.pool.state import Fighter, State
from combat.rules.pool.tables import Condition, Tables
from combat.rules.pool.words import Height, Kind
from combat.rules.seam import Outcome, who, with_change
from combat.rules.steps import Event, Named, Origin, step


def blow_name(fighter_id: int, index: int) -> str:
    """The prefix of the name under which the location of a condition's blow is typed in."""
    return f"condition-{fighter_id}-{index}"


def end_round(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    ended = Outcome(state)
    for each in state.fighters:
        if each.conditions and not each.lurking:
            ended = ended.then(with_change(ended.state, _end_round(each, tables, dice)))
    return ended


def _end_round(fighter: Fighter, tables: Tables, dice: Dice) -> Outcome[Fighter]:
    done = Outcome(fighter)
    for index, condition in enumerate(fighter.conditions):
        if not condition.fresh and harm.is_standing(done.state, tables):
            done = done.then(
                _harm(done.state, condition, blow_name(fighter.id, index), tables, dice)
            )
    # With nobody to fight, getting up needs no success.
    if (
        not fighter.throw
        and harm.is_standing(done.state, tables)
        and not effects.holds_back(fighter)
    ):
        down = [each for each in conditions.felt(fighter) if each.until_standing]
        done = done.then(conditions.end(done.state, down))
    return done.then(conditions.count_turn(done.state))


def _harm(
    fighter: Fighter, condition: Condition, roll: str, tables: Tables, dice: Dice
) -> Outcome[Fighter]:
    name, events = Named(condition.name), []
    if condition.fatigue:
        old, fighter = fighter, fighters.tire(fighter, condition.fatigue)
        told = step(
            "condition.tires",
            Origin.HOUSE,
            fighter=who(fighter),
            name=name,
            amount=condition.fatigue,
            fatigue=fighter.fatigue,
        )
        events.append(Event(told))
        # The end of the round tells of those who rolled.
        if not fighter.throw:
            events += fighters.consequences(old, tables, fighter, tables)
    if not condition.blow:
        return Outcome(fighter, tuple(events))
    blow = strikes.Blow(roll, 0, Kind.BLUNT, condition.blow, Height.LEVEL, past_armour=True)
    dealt = step("condition.blow", Origin.HOUSE, name=name, potency=condition.blow)
    return strikes.deal(blow, dealt, fighter, tables, dice).after(*events)
