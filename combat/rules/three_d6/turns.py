"""Initiative, rounds and whose turn it is."""

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, step
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


def initiative_roll(fighter_id: int) -> str:
    """The name under which a fighter's initiative dice are typed in."""
    return f"initiative-{fighter_id}"


def settle(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    """Roll initiative for the fighters who have none, and place them in the turn order."""
    if not state.round:
        return Outcome(state)
    newcomers = [fighter for fighter in state.fighters if fighter.initiative is None]
    order = [fighter for fighter in state.fighters if fighter.initiative is not None]
    current = replace(state, fighters=tuple(order)).current
    events = []
    for newcomer in newcomers:
        rolled, event = _roll_initiative(newcomer, dice)
        events.append(event)
        place = next(
            (index for index, other in enumerate(order) if _rank(rolled) > _rank(other)), len(order)
        )
        # A newcomer placed before the current fighter waits for the next round.
        too_late = current is not None and current in order[place:]
        order.insert(place, replace(rolled, acted=too_late))
    passed = pass_turn(replace(state, fighters=tuple(order)))
    return Outcome(passed.state, (*events, *passed.events))


def pass_turn(state: State) -> Outcome[State]:
    """Skip those who are out, and begin a new round when everyone standing has acted."""
    events: tuple[Event, ...] = ()
    if state.current is None:
        if not state.round or not any(fighter.standing for fighter in state.fighters):
            return Outcome(state)
        rested = tuple([replace(fighter, acted=False) for fighter in state.fighters])
        state = State(rested, state.round + 1)
        events = (Event(step("round", reveals=PUBLIC, round=state.round)),)
    skipped = []
    for fighter in state.fighters:
        if not fighter.acted:
            if fighter.standing:
                break
            skipped.append(replace(fighter, acted=True))
    return Outcome(with_fighters(state, *skipped) if skipped else state, events)


def reorder(state: State, fighter_id: int, position: int) -> Outcome[State]:
    fighter = find(state, fighter_id)
    if not 1 <= position <= len(state.fighters):
        raise IllegalAction("order.no_such_place", last=len(state.fighters))
    order = [other for other in state.fighters if other.id != fighter_id]
    order.insert(position - 1, fighter)
    # The event omits the position, which would give away how many fighters are hidden.
    event = Event(step("reordered", Origin.HOUSE, reveals=PUBLIC, fighter=who(fighter)))
    return Outcome(replace(state, fighters=tuple(order)), (event,))


def _roll_initiative(fighter: Fighter, dice: Dice) -> tuple[Fighter, Event]:
    roll = dice.roll(initiative_roll(fighter.id), 3, by=fighter.id, total_will_do=True)
    total = roll.total + fighter.sheet.agility
    event = Event(
        step("initiative", rolls=(roll,), fighter=who(fighter), total=total),
        (
            step(
                "initiative.sum",
                Origin.HOUSE,
                roll=roll.total,
                agility=fighter.sheet.agility,
                total=total,
            ),
        ),
    )
    return replace(fighter, initiative=total), event


def rank(fighter: Fighter, initiative: int) -> tuple[int, int, int]:
    """Return a sort key for the turn order. The fighter with the greater key acts first."""
    return initiative, fighter.sheet.intuition, -fighter.id


def _rank(fighter: Fighter) -> tuple[int, int, int]:
    return rank(fighter, fighter.initiative or 0)
