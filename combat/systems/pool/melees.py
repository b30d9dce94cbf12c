"""Who is engaged with whom, as one viewer may see it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from combat.rules.pool import exchange, harm, referee, rolls
from combat.rules.pool.state import Fighter, Readiness, Reading
from combat.rules.steps import Roll, Step

if TYPE_CHECKING:
    from combat.visibility import Sight


@dataclass(frozen=True)
class Against:
    """A fighter's roll against one foe. `foe` is None for someone the viewer can't see."""

    foe: Fighter | None
    reading: Reading
    why: list[Step]
    rolls: tuple[Roll, ...]


@dataclass(frozen=True)
class Stance:
    """One fighter's part. All but `fighter` and `ready` is empty unless the viewer knows them."""

    fighter: Fighter
    ready: bool
    dice: int = 0
    count_will_do: bool = False
    why: list[Step] = field(default_factory=list)
    rulings: list[Step] = field(default_factory=list)
    against: list[Against] = field(default_factory=list)


@dataclass(frozen=True)
class Link:
    """An attacker and their target."""

    fighter: Fighter
    foe: Fighter
    mutual: bool
    distance: str
    advantage: Fighter | None
    initiative: Fighter | None


@dataclass(frozen=True)
class Melee:
    """Fighters joined by their targets; or one alone, engaged with nobody in sight."""

    links: list[Link]
    stances: list[Stance]


def melees(sight: "Sight") -> list[Melee]:
    fighters, engaged = sight.state.by_id(), sight.state.engagements()
    found = []
    for group in _groups(sight, engaged):
        members = sorted((fighters[id] for id in group), key=lambda each: (each.side, each.id))
        stances = [
            _stance(sight, each, [fighters[foe] for foe in engaged.get(each.id, ())])
            for each in members
        ]
        found.append(Melee(list(_links(sight, members)), stances))
    return found


def _groups(sight: "Sight", engaged: dict[int, list[int]]) -> Iterator[list[int]]:
    left = {
        id: None
        for id, fighter in sight.fighters.items()
        if harm.is_standing(fighter, sight.tables)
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


def _links(sight: "Sight", members: list[Fighter]) -> Iterator[Link]:
    state, tables, seen = sight.state, sight.tables, sight.fighters
    for fighter in members:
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


def _stance(sight: "Sight", fighter: Fighter, foes: list[Fighter]) -> Stance:
    ready = fighter.readiness is not Readiness.DECIDING
    if not sight.knows(fighter.id):
        return Stance(fighter, ready)
    state, tables, throw = sight.state, sight.tables, fighter.throw
    rulings = referee.describe(fighter.ruling, tables)
    if not foes:
        return Stance(fighter, ready, rulings=rulings)
    expected = exchange.readings(state, fighter, foes, tables)
    made = {reading.foe: reading for reading in throw.readings} if throw else {}
    against: list[Against] = []
    for foe, coming in zip(foes, expected, strict=True):
        # Someone unseen gets a line only when there is no other way to give the threshold.
        if not sight.sees(foe.id) and (against or any(sight.sees(each.id) for each in foes)):
            continue
        reading = made.get(foe.id, coming)
        why = [] if throw else sight.steps(rolls.explain_reading(state, fighter, foe, tables))
        drawn = (_as_read(throw.faces, reading),) if throw and throw.faces else ()
        against.append(Against(sight.fighters.get(foe.id), reading, why, drawn))
    return Stance(
        fighter,
        ready,
        max(reading.dice for reading in expected),
        exchange.count_will_do(expected),
        [] if throw else rolls.explain_pool(fighter, len(foes), tables),
        rulings,
        against,
    )


def _as_read(faces: tuple[int, ...], reading: Reading) -> Roll:
    counted = faces[: reading.dice]
    marked = tuple(index for index, face in enumerate(counted) if face >= reading.threshold)
    return Roll(counted, reading.successes, marked=marked)
