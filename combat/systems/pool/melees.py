"""Who is engaged with whom, as one viewer may see it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.pool import Tables, exchange, harm, referee, rolls
from combat.rules.pool.state import Fighter, Readiness, Reading, State
from combat.rules.steps import Roll, Step
from combat.systems.pool.types import VisibleFight


class Against(NamedTuple):
    """A fighter's roll against some foes, who are all alike to it."""

    # Empty for someone whom the viewer can't see.
    names: list[str]
    reading: Reading
    why: list[Step]
    rolls: tuple[Roll, ...]


class Stance(NamedTuple):
    """One fighter's part. All but `fighter` and `ready` is empty unless the viewer knows them."""

    fighter: Fighter
    ready: bool
    dice: int = 0
    count_will_do: bool = False
    why: Sequence[Step] = ()
    rulings: Sequence[Step] = ()
    against: Sequence[Against] = ()


class Link(NamedTuple):
    """An attacker and their target."""

    fighter: Fighter
    foe: Fighter
    mutual: bool
    distance: str
    advantage: Fighter | None
    initiative: Fighter | None


class Melee(NamedTuple):
    """Fighters joined by their targets; or one alone, engaged with nobody in sight."""

    links: list[Link]
    stances: list[Stance]


class Corner(NamedTuple):
    """The members of one melee, and as little of the fight as it takes to draw them.

    Most actions leave most corners equal to what they were, so those needn't be drawn again.
    """

    members: tuple[int, ...]
    state: State


def corners(visible: VisibleFight) -> Iterator[Corner]:
    state, engaged = visible.state, visible.state.engagements()
    fighters = [_without_spare_fatigue(each, visible.tables) for each in state.fighters]
    for group in _groups(visible, engaged):
        # Their foes include any that the viewer doesn't see.
        involved = set(group).union(*(engaged.get(id, ()) for id in group))
        part = State(
            tuple([each for each in fighters if each.id in involved]),
            opener=state.opener,
            pairs=tuple([pair for pair in state.pairs if {pair.first, pair.second} <= involved]),
        )
        yield Corner(tuple(sorted(group, key=lambda id: (visible.fighters[id].side, id))), part)


def melee_in(corner: Corner, visible: VisibleFight) -> Melee:
    state = corner.state
    fighters, engaged = state.by_id(), state.engagements()
    stances = [
        _stance(visible, state, fighters[id], [fighters[foe] for foe in engaged.get(id, ())])
        for id in corner.members
    ]
    return Melee(list(links_in(corner, visible.tables)), stances)


def _without_spare_fatigue(fighter: Fighter, tables: Tables) -> Fighter:
    """Fatigue rises every round, but matters here only as it costs dice."""
    spare = fighter.fatigue % harm.fatigue_per_die(fighter.sheet, tables)
    return replace(fighter, fatigue=fighter.fatigue - spare)


def _groups(visible: VisibleFight, engaged: dict[int, list[int]]) -> Iterator[list[int]]:
    left = {
        id: None
        for id, fighter in visible.fighters.items()
        if harm.is_standing(fighter, visible.tables)
    }
    while left:
        group = [next(iter(left))]
        del left[group[0]]
        for member in group:
            for foe in engaged.get(member, ()):
                if foe in left:
                    del left[foe]
                    group.append(foe)
        yield group


def links_in(corner: Corner, tables: Tables) -> Iterator[Link]:
    state, fighters = corner.state, corner.state.by_id()
    seen = {id: fighters[id] for id in corner.members}
    for fighter in seen.values():
        foe = seen.get(fighter.target or 0)
        if foe is None or (foe.target == fighter.id and foe.side < fighter.side):
            continue
        pair = state.pair(fighter.id, foe.id, tables)
        both = ((fighter, foe), (foe, fighter))
        yield Link(
            fighter,
            foe,
            foe.target == fighter.id,
            pair.distance.value,
            next((one for one, other in both if exchange.has_advantage(one, other, pair)), None),
            seen.get(exchange.initiative(state, fighter, foe, tables) or 0),
        )


def _stance(visible: VisibleFight, state: State, fighter: Fighter, foes: list[Fighter]) -> Stance:
    ready = fighter.readiness is not Readiness.DECIDING
    if not visible.knows(fighter.id):
        return Stance(fighter, ready)
    tables, throw = visible.tables, fighter.throw
    rulings = referee.describe(fighter.ruling, tables)
    if not foes:
        return Stance(fighter, ready, rulings=rulings)
    made = {reading.foe: reading for reading in throw.readings} if throw else {}
    unread = [foe for foe in foes if foe.id not in made]
    coming = exchange.readings(state, fighter, foes, tables) if unread else []
    readings = {reading.foe: reading for reading in coming} | made
    against: list[Against] = []
    for foe in foes:
        # Someone unseen gets a line only when there is no other way to give the threshold.
        if not visible.sees(foe.id) and (against or any(visible.sees(each.id) for each in foes)):
            continue
        reading = readings[foe.id]
        why = [] if throw else visible.steps(rolls.explain_reading(state, fighter, foe, tables))
        drawn = (_as_read(throw.faces, reading),) if throw and throw.faces else ()
        row = Against([foe.name] if visible.sees(foe.id) else [], reading, why, drawn)
        if alike := next((each for each in against if _gist(each) == _gist(row)), None):
            alike.names.extend(row.names)
        else:
            against.append(row)
    if throw:
        return Stance(fighter, ready, rulings=rulings, against=against)
    return Stance(
        fighter,
        ready,
        max(reading.dice for reading in coming),
        exchange.count_will_do(coming),
        rolls.explain_pool(fighter, len(foes), tables),
        rulings,
        against,
    )


def _gist(row: Against) -> tuple[Reading, list[Step]]:
    return replace(row.reading, foe=0), [replace(step, reveals=None) for step in row.why]


def _as_read(faces: tuple[int, ...], reading: Reading) -> Roll:
    counted = faces[: reading.dice]
    marked = tuple(index for index, face in enumerate(counted) if face >= reading.threshold)
    return Roll(counted, reading.successes, marked=marked)
