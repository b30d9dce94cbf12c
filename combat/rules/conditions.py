"""Conditions, such as Stunned: putting them on a fighter, counting their turns and ending them.

Each system exports a subclass of `Condition` that adds its effects. Its `Fighter`, `Health` and
`Tables` each have a tuple of `conditions`. A fighter holds all of theirs in `Fighter.conditions`:
`Health.conditions` is only how the lasting ones are kept on a sheet between fights.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.scene import MAX_CONDITION_ROUNDS, MAX_CONDITIONS
from combat.rules.seam import Outcome, find, who, with_change
from combat.rules.steps import Arg, Event, Named, Origin, Unplayable, Value, notice

MAX_NAME = 60
MAX_DAYS = 10_000
MAX_LISTED = 60

C = TypeVar("C", bound="Condition")


class Condition(Value, frozen=True):
    """A row of the campaign's table, or a condition on a fighter.

    `turns` and `days` are what is left; with none, it stays until it is removed. Only a `lasting`
    one outlives the fight, and counts `days`. One that lasts `until_standing` ends when its bearer
    stands up. It is `fresh` until the first of its bearer's turns begins.
    """

    # What weapons call it. One made up on the spot has an empty key.
    key: str
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    turns: Annotated[int, Meta(ge=1, le=MAX_CONDITION_ROUNDS)] | None = None
    until_standing: bool = False
    lasting: bool = False
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] | None = None
    fresh: bool = False


def comparable(name: str) -> str:
    """Return a name without its case, accents and extra spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(name.casefold().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def named(conditions: Iterable[C], name: str) -> C | None:
    wanted = comparable(name)
    return next((each for each in conditions if comparable(each.name) == wanted), None)


def listed(table: Iterable[C], key: str) -> C | None:
    """Return the table's row with this key, such as the condition that a weapon carries."""
    return next((row for row in table if row.key == key), None) if key else None


def check_table(table: Iterable[Condition]) -> None:
    """Raise `Unplayable` if two rows have one name, or one has days that would never count."""
    seen = set()
    for row in table:
        if comparable(row.name) in seen:
            raise Unplayable("conditions.twice", name=Named(row.name))
        if row.days and not row.lasting:
            raise Unplayable("conditions.days", name=Named(row.name))
        seen.add(comparable(row.name))


def has_room(fighter: Any, condition: Condition) -> bool:
    return len(fighter.conditions) < MAX_CONDITIONS or _same(fighter, condition) is not None


def put_on(fighter: Any, condition: Condition, *, fresh: bool = True) -> Outcome[Any]:
    """Put a condition on a fighter, or renew the one of that name. It counts from `begin_turn`."""
    if not has_room(fighter, condition):
        return Outcome(fighter, (_notice("condition.no_room", fighter, condition),))
    borne, old, new = fighter.conditions, _same(fighter, condition), replace(condition, fresh=fresh)
    kept = [new if each is old else each for each in borne] if old else [*borne, new]
    if new.turns:
        event = _notice("condition.for_turns", fighter, new, count=new.turns)
    elif new.lasting and new.days:
        event = _notice("condition.for_days", fighter, new, count=new.days)
    else:
        event = _notice("condition.put_on", fighter, new)
    return Outcome(_bearing(fighter, kept), (event,))


def inflict(state: Any, id: int, condition: Condition | None) -> Outcome[Any]:
    """Put a condition, if there is one, on the fighter with this id."""
    return with_change(state, put_on(find(state, id), condition)) if condition else Outcome(state)


def end(fighter: Any, over: Sequence[Condition]) -> Outcome[Any]:
    """Take these conditions off a fighter."""
    if not over:
        return Outcome(fighter)
    kept = [each for each in fighter.conditions if each not in over]
    events = tuple([_notice("condition.over", fighter, each) for each in over])
    return Outcome(_bearing(fighter, kept), events)


def is_down(fighter: Any) -> bool:
    """Whether the fighter has a condition that standing up would end."""
    return bool(fighter.conditions) and any(each.until_standing for each in fighter.conditions)


def stand_up(fighter: Any) -> Outcome[Any]:
    return end(fighter, [each for each in fighter.conditions if each.until_standing])


def begin_turn(fighter: Any) -> Any:
    """Call this as a fighter's turn begins (in Megazoria, a round), so that the turn counts."""
    return _bearing(fighter, [replace(each, fresh=False) for each in fighter.conditions])


def felt(fighter: Any) -> list[Any]:
    """Return the conditions that do their harm at the end of this turn. Deal it, then count."""
    return [each for each in fighter.conditions if not each.fresh]


def count_turn(fighter: Any) -> Outcome[Any]:
    """Count the turn that has just ended, and end the conditions that it was the last of."""
    if not any(each.turns for each in fighter.conditions):
        return Outcome(fighter)
    ended = end(fighter, [each for each in felt(fighter) if each.turns == 1])
    left = [
        replace(each, turns=each.turns - 1) if each.turns and not each.fresh else each
        for each in ended.state.conditions
    ]
    return Outcome(_bearing(fighter, left), ended.events)


def from_sheet(fighter: Any) -> Any:
    """Give a fighter who has just entered the lasting conditions that came in their health."""
    return replace(
        fighter, conditions=fighter.health.conditions, health=_bearing(fighter.health, ())
    )


def as_prepared(entered: Any, before: Any) -> Any:
    """Give a fighter who is read from their sheet again the conditions that the GM put on them."""
    for each in before.conditions:
        if not each.lasting and _same(entered, each) is None:
            entered = put_on(entered, each, fresh=False).state
    return entered


def health_for_sheet(fighter: Any) -> Any:
    """Return the health that a fighter takes out of a fight, with their lasting conditions."""
    lasting = [replace(each, fresh=False) for each in fighter.conditions if each.lasting]
    return _bearing(fighter.health_on_sheet, lasting)


def after_days(health: Any, days: int) -> Any:
    """Return a sheet's health once these days have passed. Conditions that ran out are gone."""
    left = [
        each if each.days is None else replace(each, days=each.days - days)
        for each in health.conditions
        if each.days is None or each.days > days
    ]
    return _bearing(health, left)


def _same(bearer: Any, condition: Condition) -> Condition | None:
    return named(bearer.conditions, condition.name) or listed(bearer.conditions, condition.key)


def _bearing(bearer: Any, conditions: Iterable[Condition]) -> Any:
    return replace(bearer, conditions=tuple(conditions))


def _notice(key: str, fighter: Any, condition: Condition, **args: Arg) -> Event:
    return notice(key, Origin.HOUSE, fighter=who(fighter), name=Named(condition.name), **args)
