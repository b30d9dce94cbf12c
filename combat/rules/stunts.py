"""A stunt: anything else that a fighter tries, in the player's words, for the GM to rule on.

Each system's `Stunt` adds its own check, harm and condition, and its `Fighter` keeps the words
that await a ruling in `stunt`.
"""

from collections.abc import Callable
from itertools import chain, count
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import conditions, naming
from combat.rules.cover import Cover
from combat.rules.field import MAX_PLACES, Field, Place, Point, Shape, Token, point, position
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import Arg, Event, IllegalAction, Origin, Value, notice

MAX_WORDS = 200
MAX_PUSH = 100
Words = Annotated[str, Meta(max_length=MAX_WORDS)]
# The width of the place that holds the cover a stunt gives on a field, and the length of its name.
_SHELTER_METRES = 2
_SHELTER_NAME = 30


class ProposeStunt(Value, frozen=True, tag="propose_stunt"):
    """Ask the GM to rule on a stunt. With no `words`, the one that waits is dropped."""

    fighter: int
    words: Words = ""


class Stunt(Value, frozen=True):
    """The GM's ruling on a stunt. On a success, its effects fall on each of the `victims`.

    They are put at the point `to`, or pushed so many metres away from the fighter, or pulled if
    that is negative. `outcome` is a line for the log.
    """

    fighter: int
    words: Words
    victims: tuple[int, ...] = ()
    push: Annotated[float, Meta(ge=-MAX_PUSH, le=MAX_PUSH)] = 0
    to: Point | None = None
    cover: Cover | None = None
    outcome: Words = ""


def propose(state: Any, action: ProposeStunt) -> Outcome[Any]:
    fighter = find(state, action.fighter)
    if action.words.strip() == fighter.stunt:
        raise IllegalAction("unchanged")
    if not action.words.strip():
        return drop(state, fighter.id)
    words = _checked(action.words)
    event = _told("stunt.proposed", fighter, words=words)
    return Outcome(with_fighters(state, replace(fighter, stunt=words)), (event,))


def drop(state: Any, id: int) -> Outcome[Any]:
    """Drop the stunt that this fighter is waiting with, if there is one."""
    fighter = find(state, id)
    if not fighter.stunt:
        return Outcome(state)
    event = _told("stunt.dropped", fighter, words=fighter.stunt)
    return Outcome(with_fighters(state, replace(fighter, stunt="")), (event,))


def begin(state: Any, stunt: Stunt) -> Outcome[Any]:
    """Announce a stunt, or raise `IllegalAction` if it couldn't be carried out on a success."""
    fighter = find(state, stunt.fighter)
    if fighter.lurking:
        raise IllegalAction("lurking", fighter=who(fighter))
    if stunt.outcome:
        _checked(stunt.outcome)
    victims = [find(state, id) for id in stunt.victims]
    moved = [*victims, fighter] if stunt.push else victims if stunt.to else []
    for each in moved:
        if position(state.field, each.id) is None:
            raise IllegalAction("move.not_placed", fighter=who(each))
    event = _told("stunt.tried", fighter, words=_checked(stunt.words))
    return Outcome(with_fighters(state, replace(fighter, stunt="")), (event,))


def finish(
    state: Any, stunt: Any, passed: bool, harm: Callable[[Any, int], Outcome[Any]]
) -> Outcome[Any]:
    """Tell how a stunt went. If it `passed`, victims take its `harm`, condition, move and cover."""
    fighter, victims = find(state, stunt.fighter), dict.fromkeys(stunt.victims)
    if not passed:
        return Outcome(state, (_told("stunt.failed", fighter),))
    key = "stunt.outcome" if stunt.outcome else "stunt.worked"
    done = Outcome(state, (_told(key, fighter, words=stunt.outcome),))
    for id in victims:
        done = done.then(harm(done.state, id))
    for index, id in enumerate(victims):
        done = done.then(conditions.inflict(done.state, id, stunt.condition))
        if stunt.push or stunt.to:
            done = done.then(_move(done.state, stunt, find(done.state, id), index))
        if stunt.cover:
            done = done.then(_shelter(done.state, stunt, find(done.state, id)))
    return done


def _move(state: Any, stunt: Stunt, victim: Any, index: int) -> Outcome[Any]:
    field: Field = state.field
    here = field.by_fighter[victim.id].at
    if stunt.to:
        # Side by side, so that their tokens can be told apart.
        there = point(stunt.to.x, stunt.to.y + (index + 1) // 2 * (-1) ** index / 2)
    elif victim.id == stunt.fighter:
        return Outcome(state)
    else:
        source = field.by_fighter[stunt.fighter].at
        there = here.towards(source, min(-stunt.push, max(here.metres_to(source) - 1, 0)))
    event = _told("put", victim, metres=here.metres_to(there))
    return Outcome(replace(state, field=field.with_tokens(Token(victim.id, there))), (event,))


def _shelter(state: Any, stunt: Stunt, victim: Any) -> Outcome[Any]:
    """Give a victim cover. On a field only places give it, so one is marked where they stand."""
    assert stunt.cover
    field, spot = state.field, position(state.field, victim.id)
    event = _told("covered", victim, cover=stunt.cover.term)
    if spot is None:
        return Outcome(with_fighters(state, replace(victim, cover=stunt.cover)), (event,))
    if stunt.cover is Cover.NONE:
        raise IllegalAction("stunt.cover_is_a_place", fighter=who(victim))
    if len(field.places) >= MAX_PLACES:
        raise IllegalAction("place.too_many", limit=MAX_PLACES)
    secret = victim.lurking or victim.unseen
    stem = (victim.name if secret else stunt.words)[:_SHELTER_NAME].strip()
    taken = {naming.comparable(each.name) for each in field.places}
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    name = next(each for each in names if naming.comparable(each) not in taken)
    size = _SHELTER_METRES
    place = Place(name, spot, float(size), float(size), Shape.CIRCLE, stunt.cover, secret=secret)
    return Outcome(replace(state, field=replace(field, places=(*field.places, place))), (event,))


def _checked(words: str) -> str:
    if not 0 < len(words.strip()) <= MAX_WORDS:
        raise IllegalAction("note.length", limit=MAX_WORDS)
    return words.strip()


def _told(key: str, fighter: Any, /, **args: Arg) -> Event:
    return notice(key, Origin.HOUSE, fighter=who(fighter), **args)
