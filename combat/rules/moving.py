"""Moving on the field during a fight. Each system says when a fighter may, and how fast.

A fighter moves up to their speed and still acts, or twice that and does nothing else. A round's
move is the straight line from where they began the round, so they can change their mind.
Every function takes a system's state, and does nothing for a fighter who isn't on a field.
"""

from collections.abc import Iterable, Sequence
from math import ceil, floor
from typing import Any

from msgspec.structs import replace

from combat.rules.cover import COVERS, Cover
from combat.rules.field import REACH, Field, Point, Token, position
from combat.rules.seam import Outcome, find, who
from combat.rules.steps import Event, IllegalAction, Origin, Value, notice

# How near someone comes to strike: inside their reach, with room to tell the tokens apart.
ARMS_LENGTH = 2


class Move(Value, frozen=True, tag="walk"):
    """A fighter's own move, which must be within the rules. The GM's is `placing.Put`."""

    fighter: int
    to: Point


class Pursuit(Value, frozen=True):
    """A fighter who means to strike a foe, and so has to reach them."""

    fighter: int
    foe: int
    speed: float


def turns_away(metres: float, speed: float) -> int:
    """The turns of running that it takes before a foe so far away can be struck."""
    return ceil(max(metres - speed - REACH, 0) / max(2 * speed, 1))


def has_run(state: Any, fighter: int, speed: float) -> bool:
    """Whether they have moved farther than their speed this round, and so can do nothing else."""
    token = _token(state, fighter)
    return token is not None and token.walked(state.round) > speed


def move(state: Any, action: Move, speed: float, hindrance: str = "") -> Outcome[Any]:
    """Make a fighter's own move. `hindrance` is the key of the system's reason to refuse it."""
    fighter, token = find(state, action.fighter), _token(state, action.fighter)
    if hindrance or token is None:
        raise IllegalAction(hindrance or "move.not_placed", fighter=who(fighter))
    if token.at == action.to:
        raise IllegalAction("unchanged")
    metres = token.began(state.round).metres_to(action.to)
    if metres > 2 * speed:
        raise IllegalAction("move.too_far", fighter=who(fighter), metres=metres, most=2 * speed)
    return _walked(state, token, action.to, speed)


def approach(state: Any, pursuit: Pursuit) -> Outcome[Any]:
    """Walk into reach of a foe if a walk is enough, and otherwise run at them.

    Afterwards the fighter may strike unless they are `out_of_reach` or `has_run`.
    """
    token, goal = _token(state, pursuit.fighter), position(state.field, pursuit.foe)
    if token is None or goal is None or token.at.metres_to(goal) <= REACH:
        return Outcome(state)
    start = token.began(state.round)
    gap = start.metres_to(goal)
    most = pursuit.speed if gap - pursuit.speed <= REACH else 2 * pursuit.speed
    return _closed(state, token, goal, min(most, gap - ARMS_LENGTH), pursuit)


def approach_together(state: Any, pursuits: Iterable[Pursuit]) -> Outcome[Any]:
    """Have everyone approach their foe at once.

    Two who close on each other meet between them, each covering a share that goes by their speed.
    The rest head for where their foe ends up. A move that someone chose this round stands.
    """
    waiting = {
        each.fighter: each
        for each in pursuits
        if (token := _token(state, each.fighter))
        and not token.walked(state.round)
        and _token(state, each.foe)
    }
    moved = Outcome(state)
    while waiting:
        mutual = (
            (one, other)
            for one in waiting.values()
            if (other := waiting.get(one.foe)) and other.foe == one.fighter
        )
        if pair := next(mutual, None):
            moved = moved.then(_meet(moved.state, *(waiting.pop(each.fighter) for each in pair)))
        else:
            # In a ring of pursuers nobody's foe stands still, so the first sets off.
            ready = (each for each in waiting.values() if each.foe not in waiting)
            pursuit = next(ready, None) or next(iter(waiting.values()))
            moved = moved.then(approach(moved.state, waiting.pop(pursuit.fighter)))
    return moved


def nearest(state: Any, fighter: int, others: Iterable[int]) -> int | None:
    """Return whichever of the others stands nearest to the fighter on the field, if any does."""
    here = position(state.field, fighter)
    metres = {id: here.metres_to(at) for id in others if here and (at := position(state.field, id))}
    return min(metres, key=metres.__getitem__, default=None)


def reach_ruling(fighter: Any, foe: Any) -> Event:
    """Tell that the GM lets a fighter strike from farther away than their reach."""
    return notice("within_reach", Origin.HOUSE, fighter=who(fighter), foe=who(foe))


def skirmish_spot(state: Any, fighter: int, foes: Sequence[int], speed: float) -> Point | None:
    """Where an archer walks before shooting, or None to stay.

    They stay in cover against the nearest foe, or make for the best that a walk reaches. With none,
    they back away from a foe who is near enough to walk up and strike.
    """
    token = _token(state, fighter)
    threats = [spot for foe in foes if (spot := position(state.field, foe))]
    if token is None or not threats or not speed or token.walked(state.round):
        return None
    here, nearest = token.at, min(threats, key=token.at.metres_to)
    if state.field.known_places and (shelter := _shelter(state.field, here, nearest, speed)):
        return None if shelter == here else shelter
    return here.towards(nearest, -speed) if here.metres_to(nearest) <= speed + REACH else None


def _shelter(field: Field, here: Point, foe: Point, speed: float) -> Point | None:
    """The spot within a walk that has the best cover against the foe, if any has some."""
    spots = [here]
    for place in field.known_places:
        spots.append(here.towards(place.centre, min(speed, here.metres_to(place.centre))))
    covers = {spot: field.cover_at(spot, foe) for spot in spots}
    # Total cover would keep the foe from answering, but is no place to shoot from.
    usable = [spot for spot, cover in covers.items() if cover not in (Cover.NONE, Cover.TOTAL)]
    return max(usable, key=lambda spot: COVERS.index(covers[spot]), default=None)


def _token(state: Any, fighter: int) -> Token | None:
    field: Field | None = state.field
    return field.by_fighter.get(fighter) if field else None


def _meet(state: Any, one: Pursuit, other: Pursuit) -> Outcome[Any]:
    first, second = (state.field.by_fighter[each.fighter] for each in (one, other))
    here, there = first.at, second.at
    gap, speeds = here.metres_to(there), one.speed + other.speed
    if gap <= REACH or not speeds:
        return Outcome(state)
    share = min(1 if gap - speeds <= REACH else 2, (gap - ARMS_LENGTH) / speeds)
    went = _closed(state, first, there, one.speed * share, one)
    return went.then(_closed(went.state, second, here, other.speed * share, other))


def _closed(state: Any, token: Token, goal: Point, metres: float, pursuit: Pursuit) -> Outcome[Any]:
    # Rounded down, so that a walk of their whole speed is never taken for a run.
    spot = token.began(state.round).towards(goal, max(floor(metres * 100) / 100, 0))
    if spot == token.at:
        return Outcome(state)
    return _walked(state, token, spot, pursuit.speed, find(state, pursuit.foe))


def _walked(state: Any, token: Token, to: Point, speed: float, foe: Any = None) -> Outcome[Any]:
    token = token.walking_to(to, state.round)
    metres = token.walked(state.round)
    key = ("runs" if metres > speed else "walks") + (".towards" if foe else "")
    towards = {"foe": who(foe)} if foe else {}
    told = notice(
        key, Origin.HOUSE, fighter=who(find(state, token.fighter)), metres=metres, **towards
    )
    return Outcome(replace(state, field=state.field.with_tokens(token)), (told,))
