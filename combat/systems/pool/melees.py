"""Who is engaged with whom, as one viewer may see it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.field import REACH
from combat.rules.pool import Tables, exchange, harm, movement, referee, rolls, shooting, shots
from combat.rules.pool.chances.exchange import ExchangeOdds, exchange_odds, odds_of_possible_shot
from combat.rules.pool.state import Fighter, Readiness, Reading, State
from combat.rules.steps import Roll, Step
from combat.systems.pool import coming
from combat.systems.pool.not_striking import NotStriking, not_striking
from combat.systems.pool.types import VisibleFight


class Against(NamedTuple):
    """A fighter's roll against some foes, who are all alike to it."""

    # Empty for someone whom the viewer can't see.
    names: list[str]
    reading: Reading
    why: list[Step]
    rolls: tuple[Roll, ...]


class Pairing(NamedTuple):
    """What lies between a fighter and their target."""

    foe: Fighter
    mutual: bool
    distance: str
    has_advantage: bool
    has_initiative: bool
    others: list[str]


class Difference(NamedTuple):
    """How a fighter's round, as it is rolled, differs from the board as it now stands."""

    # The metres to their foe, if those are a metre or more from what the attack counts.
    metres_now: float | None
    # The names of the declared targets whom they won't attack.
    instead_of: tuple[str, ...]


class FighterPool(NamedTuple):
    """One fighter's part. All after `not_striking` is empty unless the viewer knows them."""

    fighter: Fighter
    ready: bool
    pairing: Pairing | None
    difference: Difference
    not_striking: NotStriking | None = None
    dice: int = 0
    count_will_do: bool = False
    why: Sequence[Step] = ()
    rulings: Sequence[Step] = ()
    against: Sequence[Against] = ()
    # Against their target, until either has rolled.
    odds: ExchangeOdds | None = None


class Engagement(NamedTuple):
    """Fighters joined by their targets, with as little of the fight as it takes to draw them.

    Most actions leave most melees equal to what they were, so those needn't be drawn again.
    """

    members: tuple[int, ...]
    state: State
    not_striking: tuple[NotStriking | None, ...]
    differences: tuple[Difference, ...]


def melees(visible: VisibleFight) -> Iterator[Engagement]:
    state = coming.as_rolled(visible)
    engaged, by_id = state.engagements(), state.by_id()
    fighters = [_without_spare_fatigue(each, visible.tables) for each in state.fighters]
    distant = not_striking(visible, state)
    for group in _groups(visible, engaged):
        # Their foes include any that the viewer doesn't see.
        involved = set(group).union(*(engaged.get(id, ()) for id in group))
        part = State(
            tuple([each for each in fighters if each.id in involved]),
            opener=state.opener,
            pairs=tuple([pair for pair in state.pairs if {pair.first, pair.second} <= involved]),
        )
        members = tuple(sorted(group, key=lambda id: (visible.fighters[id].side, id)))
        differences = [_difference(visible, by_id[id], distant.get(id)) for id in members]
        yield Engagement(members, part, tuple(map(distant.get, members)), tuple(differences))


def pools_in(melee: Engagement, visible: VisibleFight) -> list[FighterPool]:
    state, tables = melee.state, visible.tables
    fighters, engaged = state.by_id(), state.engagements()
    foes = {id: [fighters[foe] for foe in engaged.get(id, ())] for id in melee.members}
    readings = {
        id: _readings(state, fighters[id], foes[id], tables) for id in foes if visible.knows(id)
    }

    def pool(fighter: Fighter, distant: NotStriking | None, differs: Difference) -> FighterPool:
        targets = [fighters[id] for id in fighter.attacking if id in melee.members]
        foe = targets[0] if targets else None
        ready = fighter.readiness is not Readiness.DECIDING
        pairing = _pairing(melee, fighter, targets, tables) if targets else None
        seen = FighterPool(fighter, ready, pairing, differs, distant)
        if fighter.id not in readings:
            return seen
        if distant and not foes[fighter.id]:
            return _shot_explained(seen, visible, distant)
        if foe and foe.id in readings and not (fighter.throw or foe.throw):
            own, theirs = readings[fighter.id][foe.id], readings[foe.id][fighter.id]
            seen = seen._replace(odds=exchange_odds(own, theirs))
        return _explained(seen, visible, state, foes[fighter.id], readings[fighter.id])

    members = [fighters[id] for id in melee.members]
    return list(map(pool, members, melee.not_striking, melee.differences))


def _without_spare_fatigue(fighter: Fighter, tables: Tables) -> Fighter:
    """Return the fighter with only the fatigue that costs dice, so that more rounds look alike."""
    spare = fighter.fatigue % harm.fatigue_per_die(fighter.sheet, tables)
    return replace(fighter, fatigue=fighter.fatigue - spare)


def _groups(visible: VisibleFight, engaged: dict[int, list[int]]) -> Iterator[list[int]]:
    left = {
        id: None
        for id, fighter in visible.fighters.items()
        if harm.is_standing(fighter, visible.tables) and not fighter.lurking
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


def _difference(visible: VisibleFight, rolled: Fighter, distant: NotStriking | None) -> Difference:
    state, seen = visible.state, visible.fighters
    now, foe, metres = seen[rolled.id], seen.get(rolled.goal or 0), None
    if foe and (state.field or state.ranges or now.shot or foe.shot):
        if distant and distant.line:
            metres = shots.line_to(state, now, foe, visible.tables).metres
            metres = None if abs(metres - distant.line.metres) < 1 else metres
        else:
            metres = movement.metres_between(state, now, foe, visible.tables)
            metres = metres if metres > REACH else None
    declared = now.shot.target if now.shot else now.target, *now.others
    kept = rolled.goal, *rolled.others
    return Difference(
        metres, tuple([seen[id].name for id in declared if id in seen and id not in kept])
    )


def _pairing(
    melee: Engagement, fighter: Fighter, targets: list[Fighter], tables: Tables
) -> Pairing:
    state, (foe, *others) = melee.state, targets
    pair = state.pair(fighter.id, foe.id, tables)
    return Pairing(
        foe,
        fighter.id in foe.attacking,
        pair.distance.value,
        exchange.has_advantage(fighter, foe, pair),
        exchange.initiative(state, fighter, foe, tables) == fighter.id,
        [each.name for each in others],
    )


def _readings(
    state: State, fighter: Fighter, foes: list[Fighter], tables: Tables
) -> dict[int, Reading]:
    """Return how the fighter's roll counted against each foe, or how it will."""
    made = {reading.foe: reading for reading in fighter.throw.readings} if fighter.throw else {}
    unread = any(foe.id not in made for foe in foes)
    coming = exchange.readings(state, fighter, foes, tables) if unread else []
    return {reading.foe: reading for reading in coming} | made


def _explained(
    pool: FighterPool,
    visible: VisibleFight,
    state: State,
    foes: list[Fighter],
    readings: dict[int, Reading],
) -> FighterPool:
    fighter, tables, throw = pool.fighter, visible.tables, pool.fighter.throw
    pool = pool._replace(rulings=referee.describe(fighter.ruling, tables))
    if not foes:
        return pool
    against: list[Against] = []
    for foe in foes:
        # Someone unseen gets a line only when there is no other way to give the threshold.
        if not visible.sees(foe.id) and (against or any(visible.sees(each.id) for each in foes)):
            continue
        reading = readings[foe.id]
        why = [] if throw else visible.steps(rolls.explain_reading(state, fighter, foe, tables))
        drawn = (_as_read(throw.faces, reading),) if throw and throw.faces else ()
        row = Against([foe.name] if visible.sees(foe.id) else [], reading, why, drawn)
        if alike := next((each for each in against if _alike_key(each) == _alike_key(row)), None):
            alike.names.extend(row.names)
        else:
            against.append(row)
    if throw:
        return pool._replace(against=against)
    return pool._replace(
        dice=max(reading.dice for reading in readings.values()),
        count_will_do=exchange.count_will_do(list(readings.values())),
        why=rolls.explain_pool_against(fighter, foes, tables),
        against=against,
    )


def _shot_explained(pool: FighterPool, visible: VisibleFight, distant: NotStriking) -> FighterPool:
    fighter, tables, foe, aim = pool.fighter, visible.tables, distant.foe, distant.aim
    pool, names = (
        pool._replace(rulings=referee.describe(fighter.ruling, tables)),
        [foe.name] if foe else [],
    )
    if fighter.throw and fighter.loosed:
        faces, reading = fighter.throw.faces, fighter.throw.readings[0]
        drawn = (_as_read(faces, reading),) if faces else ()
        return pool._replace(against=[Against(names, reading, [], drawn)])
    if aim is None:
        return pool
    evasion = visible.steps(shooting.explain_evasion(foe, aim, tables)) if foe else []
    known = foe is not None and visible.knows(foe.id)
    return pool._replace(
        dice=aim.reading.dice,
        count_will_do=True,
        why=shooting.explain(fighter, aim, tables) if foe else (),
        against=[Against(names, aim.reading, evasion, ())],
        odds=odds_of_possible_shot(aim, tables) if known else None,
    )


def _alike_key(row: Against) -> tuple[Reading, list[Step]]:
    return replace(row.reading, foe=0), [replace(step, reveals=None) for step in row.why]


def _as_read(faces: tuple[int, ...], reading: Reading) -> Roll:
    counted = faces[: reading.dice]
    marked = tuple(index for index, face in enumerate(counted) if face >= reading.threshold)
    return Roll(counted, reading.successes, marked=marked)
