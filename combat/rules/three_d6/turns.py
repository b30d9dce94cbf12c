"""Initiative, rounds and whose turn it is."""

from msgspec.structs import replace

from combat.rules import conditions, deeds, moving
from combat.rules.dice import Dice
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import Event, IllegalAction, Named, Origin, notice, step
from combat.rules.three_d6 import effects, hurting
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


def initiative_roll(fighter_id: int) -> str:
    """The name under which a fighter's initiative dice are typed in."""
    return f"initiative-{fighter_id}"


def settle(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    """Roll initiative for the fighters who have none, and place them in the turn order.

    A lurker rolls only on ceasing to lurk, unless their dice are typed in.
    """
    if not state.round:
        return Outcome(state)
    newcomers = [
        each
        for each in state.fighters
        if each.initiative is None and (not each.lurking or dice.typed(initiative_roll(each.id)))
    ]
    ids = {each.id for each in newcomers}
    order = [fighter for fighter in state.fighters if fighter.id not in ids]
    current = replace(state, fighters=tuple(order)).current
    events = []
    for newcomer in newcomers:
        rolled, event = _roll_initiative(newcomer, dice)
        events.append(event)
        place = _place_of(rolled, order)
        # A newcomer placed before the current fighter waits for the next round, unless on cue.
        on_cue = newcomer.cue is not None and newcomer.cue.round == state.round
        too_late = not on_cue and current is not None and current in order[place:]
        order.insert(place, replace(rolled, acted=too_late, moved=False))
    return pass_turn(replace(state, fighters=tuple(order))).after(*events)


def strike(state: State, fighter_id: int, tables: Tables, dice: Dice) -> Outcome[State]:
    """Put a fighter just before whoever's turn it is. They keep that place in later rounds."""
    if not state.round:
        return Outcome(state)
    fighter, events = find(state, fighter_id), []
    if fighter.initiative is None:
        fighter, event = _roll_initiative(fighter, dice)
        events.append(event)
    order = [other for other in state.fighters if other.id != fighter_id]
    foes = [other.id for other in order if other.side != fighter.side and other.fighting]
    fighter = replace(fighter, target=moving.nearest(state, fighter_id, foes) or fighter.target)
    current = replace(state, fighters=tuple(order)).current
    order.insert(order.index(current) if current else 0, replace(fighter, acted=False, moved=True))
    return Outcome(replace(state, fighters=tuple(order)), tuple(events))


def _place_of(newcomer: Fighter, order: list[Fighter]) -> int:
    """Return the place before the first slower fighter, among those after the last faster one.

    A faster fighter whom the GM has moved says nothing of where the newcomer belongs.
    """
    placed = [(index, each) for index, each in enumerate(order) if not each.lurking]
    own = _rank(newcomer)
    faster = [index for index, each in placed if _rank(each) > own and not each.moved]
    slower = [index for index, each in placed if _rank(each) < own]
    last = max(faster, default=-1)
    end = placed[-1][0] + 1 if placed else 0
    return next((index for index in slower if index > last), end)


def begin_turn(state: State, id: int) -> State:
    state = _without_help_from(state, {id})
    fighter: Fighter = find(state, id)
    return with_fighters(state, conditions.begin_turn(fighter)) if fighter.conditions else state


def end_turn(state: State, id: int, *, aimed: bool = False) -> Outcome[State]:
    """Deal the harm of a fighter's conditions, and then count the turn against them."""
    ended = Outcome(state)
    for condition in conditions.felt(find(state, id)):
        if condition.life or condition.stun:
            ended = ended.then(hurting.suffer(ended.state, id, condition))
    counted = conditions.count_turn(find(ended.state, id))
    done = replace(counted.state, acted=True, aiming=counted.state.aiming if aimed else None)
    # Someone who is still hidden keeps their surprise while they close in, or aim.
    done = replace(done, ambushing=done.ambushing and done.unseen)
    return Outcome(with_fighters(ended.state, done), ended.events + counted.events)


def _without_help_from(state: State, helpers: set[int]) -> State:
    helped = [
        replace(each, helpers=tuple([id for id in each.helpers if id not in helpers]))
        for each in state.fighters
        if each.helpers
    ]
    return with_fighters(state, *helped)


def pass_turn(state: State) -> Outcome[State]:
    """Go on to the next fighter who can act, playing out the turns that conditions take away.

    When nobody can act, turns are lost one at a time, by passing. Otherwise they might never end.
    """
    passed = _next_turn(state)
    while (fighter := passed.state.current) and (condition := effects.disabling(fighter)):
        fighting = [each for each in passed.state.fighters if each.fighting]
        if not fighter.surprised and all(map(effects.disabling, fighting)):
            break
        lost = notice("turn.lost", Origin.HOUSE, fighter=who(fighter), name=Named(condition.name))
        ended = end_turn(begin_turn(passed.state, fighter.id), fighter.id).after(lost)
        passed = passed.then(ended).then(_next_turn(ended.state))
    return passed


def _next_turn(state: State) -> Outcome[State]:
    """Move to the next fighter who is neither out nor lurking, or else begin a new round."""
    loosened = deeds.without_lost_holds(state, lambda fighter: fighter.fighting)
    state, events = loosened.state, loosened.events
    if state.current is None:
        if not state.round or not any(fighter.fighting for fighter in state.fighters):
            return loosened
        rested = tuple([replace(each, acted=False, surprised=False) for each in state.fighters])
        state = replace(state, fighters=rested, round=state.round + 1)
        events += (notice("round", round=state.round),)
    skipped = []
    for fighter in state.fighters:
        if not fighter.acted:
            if fighter.fighting:
                break
            skipped.append(replace(fighter, acted=True))
    if skipped:
        state = _without_help_from(with_fighters(state, *skipped), {each.id for each in skipped})
    return Outcome(state, events)


def reorder(state: State, fighter_id: int, position: int) -> Outcome[State]:
    fighter = find(state, fighter_id)
    if not 1 <= position <= len(state.fighters):
        raise IllegalAction("order.no_such_place", last=len(state.fighters))
    order = [other for other in state.fighters if other.id != fighter_id]
    order.insert(position - 1, replace(fighter, moved=True))
    # The event omits the position, which would give away how many fighters are hidden.
    event = notice("reordered", Origin.HOUSE, fighter=who(fighter))
    return Outcome(replace(state, fighters=tuple(order)), (event,))


def _roll_initiative(fighter: Fighter, dice: Dice) -> tuple[Fighter, Event]:
    roll = dice.roll(initiative_roll(fighter.id), 3, by=fighter.id, total_will_do=True)
    agility = fighter.sheet.agility
    total = roll.total + agility
    headline = step("initiative", rolls=(roll,), fighter=who(fighter), total=total)
    summed = step("initiative.sum", Origin.HOUSE, roll=roll.total, agility=agility, total=total)
    return replace(fighter, initiative=total), Event(headline, (summed,))


def rank(fighter: Fighter, initiative: int) -> tuple[int, int, int]:
    """Return a sort key for the turn order. The fighter with the greater key acts first."""
    return initiative, fighter.sheet.intuition, -fighter.id


def _rank(fighter: Fighter) -> tuple[int, int, int]:
    return rank(fighter, fighter.initiative or 0)
