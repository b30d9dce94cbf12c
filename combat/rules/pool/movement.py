"""How far apart Megazoria's fighters are, when they may move, and how they close in."""

from collections.abc import Iterable

from msgspec.structs import replace

from combat.rules import conditions, field, moving, ranges
from combat.rules.field import REACH
from combat.rules.moving import ARMS_LENGTH, Pursuit
from combat.rules.pool import effects, harm
from combat.rules.pool.state import Fighter, RoundPhase, State
from combat.rules.pool.tables import Tables
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import Origin, notice


def speed(fighter: Fighter, tables: Tables) -> float:
    if not effects.can_move(fighter) or conditions.is_down(fighter):
        return 0
    metres = fighter.sheet.speed * (2 if fighter.mounted else 1)
    return metres / (2 if harm.is_lame(fighter, tables) else 1)


def hindrance(state: State, fighter: Fighter, tables: Tables) -> str:
    if not harm.is_standing(fighter, tables):
        return "move.out"
    if not speed(fighter, tables) or is_ambushed(state, fighter, tables):
        return "move.held"
    if state.phase is not RoundPhase.DECLARE:
        return "move.not_now"
    return "move.engaged" if is_engaged(state, fighter, tables) else ""


def is_ambushed(state: State, fighter: Fighter, tables: Tables) -> bool:
    """Whether a foe strikes at them from hiding this round, so that they don't move away."""

    def strikes(foe: Fighter) -> bool:
        weapon = foe.shot and foe.shot.target == fighter.id and foe.sheet.weapon(foe.shot.weapon)
        if weapon and weapon.missile:
            return metres_between(state, foe, fighter, tables) <= weapon.missile.far
        most = speed(foe, tables) + REACH
        return foe.target == fighter.id and metres_between(state, foe, fighter, tables) <= most

    return any(strikes(foe) for foe in state.fighters if foe.ambushing)


def is_engaged(state: State, fighter: Fighter, tables: Tables) -> bool:
    """Whether they began the round within reach of their target, or of someone attacking them."""
    tokens = state.field.by_fighter if state.field else {}
    if fighter.id not in tokens:
        return False
    here = tokens[fighter.id].began(state.round)
    return any(
        here.metres_to(tokens[foe.id].began(state.round)) <= REACH
        or is_ruled_in_reach(fighter, foe)
        for foe in state.fighters
        if foe.id in tokens
        and (_threatens(state, foe, fighter, tables) or _threatens(state, fighter, foe, tables))
    )


def metres_between(state: State, one: Fighter, other: Fighter, tables: Tables) -> float:
    """Return the metres on the field, or else those typed for the pair.

    With neither, a shooter is at the table's starting distance, and any other two are in reach.
    """
    metres = ranges.distance(state, one.id, other.id)
    if metres is None:
        return tables.shots.starting_metres if one.shot or other.shot else ARMS_LENGTH
    return metres


def in_reach(state: State, one: Fighter, other: Fighter, tables: Tables) -> bool:
    return metres_between(state, one, other, tables) <= REACH or is_ruled_in_reach(one, other)


def is_ruled_in_reach(one: Fighter, other: Fighter) -> bool:
    """Whether the GM has ruled that these two can strike each other. Either's ruling counts."""
    if one.reaches is None and other.reaches is None:
        return False
    return one.is_ruled_to_reach(other.id) or other.is_ruled_to_reach(one.id)


def pinned_by(state: State, fighter: Fighter, tables: Tables) -> list[Fighter]:
    """List the foes who attack this fighter from within reach, and so keep them where they are."""
    return [
        foe
        for foe in state.fighters
        if (foe.target == fighter.id or foe.sheet.attacks > 1)
        and _threatens(state, foe, fighter, tables)
        and in_reach(state, foe, fighter, tables)
    ]


def _threatens(state: State, attacker: Fighter, foe: Fighter, tables: Tables) -> bool:
    """Whether the attacker strikes at this foe, if the foe is within reach.

    Someone with several attacks who is in melee threatens every foe. Their further targets can't
    decide it, since those are chosen among whoever is left after the moves.
    """
    if attacker.target != foe.id:
        if attacker.target is None or attacker.sheet.attacks == 1 or attacker.side == foe.side:
            return False
        target = find(state, attacker.target)
        if not (harm.is_fighting(foe, tables) and in_reach(state, attacker, target, tables)):
            return False
    return not (attacker.shot or effects.holds_back(attacker))


def close_in(state: State, tables: Tables) -> Outcome[State]:
    """Move everyone who is too far from their target towards it, and mark as idle those who ran.

    Off the field, that shortens the metres remembered for the pair.
    """
    pursuits = {each.fighter: each for each in _pursuits(state, tables)}
    moved = moving.approach_together(state, pursuits.values())
    state, events, by_id = moved.state, list(moved.events), state.by_id()
    tokens = state.field.tokens if state.field else ()
    movers = by_id.keys() & [each.fighter for each in tokens if each.round == state.round]
    ran = {id for id in movers if moving.has_run(state, id, speed(by_id[id], tables))}
    for id, pursuit in pursuits.items():
        if field.metres_between(state.field, id, pursuit.foe) is not None:
            continue
        back = pursuits.get(pursuit.foe)
        both = [pursuit, back] if back and back.foe == id else [pursuit]
        if len(both) == 2 and id > pursuit.foe:
            continue
        gap = metres_between(state, by_id[id], by_id[pursuit.foe], tables)
        covered = sum(each.speed for each in both)
        if gap - covered > REACH:
            covered *= 2
            ran |= {each.fighter for each in both}
        left = round(max(gap - covered, ARMS_LENGTH), 1)
        state = ranges.with_range(state, id, pursuit.foe, left)
        for each in both:
            runner, foe = who(by_id[each.fighter]), who(by_id[each.foe])
            events.append(notice("closes", Origin.HOUSE, fighter=runner, foe=foe, metres=left))
    runners = [replace(by_id[id], idle=True) for id in ran]
    return Outcome(with_fighters(state, *runners), tuple(events))


def break_away(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> State:
    """Have a fighter on the field walk straight away from a foe."""
    here, there = (field.position(state.field, each.id) for each in (fighter, foe))
    if not (state.field and here and there):
        return state
    token = field.Token(fighter.id, here.towards(there, -speed(fighter, tables)))
    return replace(state, field=state.field.with_tokens(token))


def _pursuits(state: State, tables: Tables) -> Iterable[Pursuit]:
    by_id = state.by_id()
    for fighter in state.fighters:
        goal, near_enough = fighter.target, REACH
        if fighter.shot:
            weapon = fighter.sheet.weapon(fighter.shot.weapon)
            if not (weapon and weapon.missile) or fighter.shot.metres is not None:
                continue
            goal, near_enough = fighter.shot.target, weapon.missile.far
        if goal not in by_id or metres_between(state, fighter, by_id[goal], tables) <= near_enough:
            continue
        if is_ruled_in_reach(fighter, by_id[goal]) or is_ambushed(state, fighter, tables):
            continue
        pace = speed(fighter, tables)
        if pace and not effects.holds_back(fighter) and not pinned_by(state, fighter, tables):
            yield Pursuit(fighter.id, goal, pace)
