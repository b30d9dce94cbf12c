"""What conditions do as a round ends: their harm, and then their count."""

from combat.rules import conditions
from combat.rules.dice import Dice
from combat.rules.pool import effects, fighters, harm, strikes
from combat.rules.pool.state import Fighter, State
from combat.rules.pool.tables import Condition, Tables
from combat.rules.pool.words import Height, Kind
from combat.rules.seam import Outcome, who, with_fighters
from combat.rules.steps import Event, Named, Origin, step


def blow_name(fighter_id: int, index: int) -> str:
    """The prefix of the name under which the location of a condition's blow is typed in."""
    return f"condition-{fighter_id}-{index}"


def end_round(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    bearers = [each for each in state.fighters if each.conditions and not each.lurking]
    ended = [_end_round(each, tables, dice) for each in bearers]
    events = [event for each in ended for event in each.events]
    return Outcome(with_fighters(state, *(each.state for each in ended)), tuple(events))


def _end_round(fighter: Fighter, tables: Tables, dice: Dice) -> Outcome[Fighter]:
    events: list[Event] = []
    for index, condition in enumerate(fighter.conditions):
        if not condition.fresh and harm.is_standing(fighter, tables):
            hurt = _harm(fighter, condition, blow_name(fighter.id, index), tables, dice)
            fighter = hurt.state
            events += hurt.events
    # With nobody to fight, getting up needs no success.
    if not fighter.throw and harm.is_standing(fighter, tables) and not effects.holds_back(fighter):
        down = [each for each in conditions.felt(fighter) if each.until_standing]
        risen = conditions.end(fighter, down)
        fighter = risen.state
        events += risen.events
    counted = conditions.count_turn(fighter)
    return Outcome(counted.state, (*events, *counted.events))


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
    landing = strikes.land(blow, fighter, tables, dice)
    dealt = step("condition.blow", Origin.HOUSE, name=name, potency=condition.blow)
    hurt = strikes.suffer(fighter, landing._replace(steps=[dealt, *landing.steps]), None, tables)
    return Outcome(hurt.state, (*events, *hurt.events))
