"""Work out who will reach, strike and shoot at whom, until the first dice of a round are rolled."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from combat.rules.cover import COVERS
from combat.rules.pool import effects, exchange, fighters, harm, movement, shots, tactics
from combat.rules.pool.state import Fighter, RoundPhase, State
from combat.rules.pool.tables import Tables
from combat.rules.seam import find, who, with_fighters
from combat.rules.steps import Arg, Event, Origin, notice
from combat.rules.tactics import Tactic, least, tactic_of


def with_usable_shots(state: State, tables: Tables) -> State:
    """Turn a shooter whose weapon is gone or empty to another that they carry, or else to melee."""
    changed = [
        _rearmed(each, tables)
        for each in state.fighters
        if (shot := each.shot)
        and not (
            shots.can_shoot(each, shot.weapon, tables)
            and exchange.has_characteristic(each.sheet, shot.characteristic, tables)
            and shot.skill in fighters.shooting_skills(each.sheet, shot.weapon, tables)
        )
    ]
    return with_fighters(state, *changed)


def with_shot_targets(state: State, tables: Tables) -> State:
    """Give a target to each shooter who needs one."""
    for each in state.fighters:
        is_aimless = each.shot and each.shot.target is None and not each.holding
        if is_aimless and harm.is_fighting(each, tables):
            state = with_fighters(state, with_shot_target(state, each, tables))
    return state


def with_open_targets(state: State, tables: Tables) -> State:
    """Turn those who can't attack their target, from where they now stand, on someone they can."""
    if _is_simple(state):
        return state
    # While they can still declare, nothing has happened that would keep them idle.
    declaring = state.phase is RoundPhase.DECLARE
    freed = [
        replace(each, idle=each.idle and not declaring, target=None if each.shot else each.target)
        for each in harm.fighting(state, tables).values()
        if each.idle or (each.shot and each.target)
    ]
    state = with_fighters(state, *freed)
    # Someone who turns on an attacker may pin another in turn.
    while True:
        standing = harm.fighting(state, tables)
        turned = [
            new for e in standing.values() if (new := _aimed(state, e, standing, tables)) != e
        ]
        if not turned:
            return state
        state = with_fighters(state, *turned)


def with_every_target(state: State, tables: Tables) -> State:
    """Settle each attack once the moves are made, and mark as idle those who have none."""
    if _is_simple(state):
        return state
    state = with_open_targets(state, tables)
    standing = harm.fighting(state, tables)
    reaching = [_reaching(state, each, standing, tables) for each in standing.values()]
    state = with_fighters(state, *[each for each in reaching if each is not standing[each.id]])
    shooters = [each for each in reaching if each.shot]
    engaged = state.engagements() if shooters else {}
    armed = [_armed(each, engaged.get(each.id), tables) for each in shooters]
    return without_blocked_shots(with_fighters(state, *armed), tables)


def changes(before: State, after: State, tables: Tables) -> tuple[Event, ...]:
    """Tell of each target who is still fighting, and whom their attacker has had to give up."""
    if before.fighters == after.fighters:
        return ()
    standing = harm.fighting(after, tables)
    return tuple(
        notice(key, Origin.HOUSE, fighter=who(old), **names)
        for old in before.fighters
        if (new := standing.get(old.id))
        for key, names in _given_up(old, new, standing, before.phase)
    )


def _given_up(
    old: Fighter, new: Fighter, standing: Mapping[int, Fighter], phase: RoundPhase
) -> Iterator[tuple[str, dict[str, Arg]]]:
    # A shooter declares only the shot.
    wanted = old.shot.target if old.shot and phase is RoundPhase.DECLARE else old.goal
    if not old.others and (wanted not in standing or wanted == new.goal):
        return
    foes = {id: each for id, each in standing.items() if each.side != new.side}
    if wanted in foes and new.goal in foes and new.goal != wanted:
        key = "turns.held" if new.target else "turns.no_shot"
        names: dict[str, Arg] = {"other": who(foes[wanted]), "foe": who(foes[new.goal])}
        yield "turns.unseen" if foes[wanted].unseen else key, names
    for id in old.others:
        if id in foes and id not in (new.target, *new.others):
            yield "turns.too_far", {"other": who(foes[id])}


def without_blocked_shots(state: State, tables: Tables) -> State:
    """Mark as idle the shooters who have yet to roll, and have no shot to roll."""
    blocked = [
        replace(each, idle=True)
        for each in shots.yet_to_shoot(state)
        if shots.rounds_to_reload(each)
        or effects.holds_back(each)
        or shots.obstacle(state, each, find(state, each.shooting_at or 0), tables)
    ]
    return with_fighters(state, *blocked)


def with_shot_target(state: State, shooter: Fighter, tables: Tables) -> Fighter:
    """Aim at the nearest foe who can be shot at, with the least cover among equals.

    Skirmish then takes the least crowded. Deadly and Subdue aim at the least crowded whom they are
    likeliest to put out.
    """
    foes = [each for each in harm.fighting(state, tables).values() if each.side != shooter.side]
    friends = [e for e in state.fighters if e.side == shooter.side and e.id != shooter.id]
    attackers = Counter([each.goal for each in friends])
    (shot, missile), tactic = shots.declared(shooter), tactic_of(shooter)
    is_plain = tactic is Tactic.PLAIN

    def rank(foe: Fighter) -> tuple[object, ...]:
        line = shots.shot_between(state, shooter, foe, tables)
        ruled = shots.line_to(state, shooter, foe, tables) if foe.id == shot.target else line
        blocked = bool(shots.obstacle_in(ruled, missile))
        # Shooters with no clear shot choose again and again, and would chase each other's choices.
        crowd = 0 if is_plain or blocked or foe.unseen else attackers[foe.id]
        name = "" if is_plain else foe.name
        return foe.unseen, blocked, line.metres, COVERS.index(line.cover), crowd, name, foe.id

    best = min(foes, key=rank, default=None)
    if tactic in (Tactic.DEADLY, Tactic.SUBDUE):
        clear = [foe for foe in foes if not any(rank(foe)[:2])]
        clear = least(clear, lambda foe: tactics.crowding(foe, attackers, tables))
        best = tactics.likeliest(state, shooter, clear, tables) if clear else best
    if best is None or best.id == shot.target:
        return shooter
    return replace(shooter, shot=shot.turned_on(best.id))


def _is_simple(state: State) -> bool:
    """Whether everyone is within reach of everyone, and strikes one target."""
    return not (state.field or state.ranges or any(map(_is_unusual, state.fighters)))


def _is_unusual(fighter: Fighter) -> bool:
    several = fighter.others or fighter.sheet.attacks > 1
    held_up = fighter.conditions or fighter.idle or effects.holds_back(fighter)
    return bool(fighter.shot or fighter.ambushing or held_up or several)


def _rearmed(fighter: Fighter, tables: Tables) -> Fighter:
    shot, sheet = fighter.shot, fighter.sheet
    assert shot
    for key in (shot.weapon, *(weapon.key for weapon in sheet.weapons)):
        if shots.can_shoot(fighter, key, tables) and (
            new := fighters.usual_shot(fighter, key, tables)
        ):
            return replace(fighter, shot=replace(new, target=shot.target))
    return fighters.draw_sidearm(replace(fighter, shot=None), tables)


def _aimed(
    state: State, fighter: Fighter, standing: Mapping[int, Fighter], tables: Tables
) -> Fighter:
    """Change a target that can't be attacked: one that is out of shot, or past a nearer foe."""
    wanted = fighter.shot.target if fighter.shot else fighter.target
    target = standing.get(wanted or 0)
    if fighter.holding:
        return fighter
    if fighter.shot:
        if target and not target.unseen and not shots.obstacle(state, fighter, target, tables):
            return fighter
        return with_shot_target(state, fighter, tables)
    if target is None or movement.in_reach(state, fighter, target, tables):
        return fighter
    nearer = [foe for foe in movement.pinned_by(state, fighter, tables) if not foe.unseen]
    return replace(fighter, target=nearer[0].id) if nearer else fighter


def _reaching(
    state: State, fighter: Fighter, standing: Mapping[int, Fighter], tables: Tables
) -> Fighter:
    """Keep a melee attacker to the foes within reach, and use any attacks that they have spare."""
    target = standing.get(fighter.target or 0)
    alone = replace(fighter, others=()) if fighter.others else fighter
    if target is None:
        return alone
    only_defends = effects.holds_back(fighter) or target.surprises(fighter)
    if only_defends or not movement.in_reach(state, fighter, target, tables):
        return replace(fighter, idle=True, others=())
    spare = min(fighter.most_targets or fighter.sheet.attacks, fighter.sheet.attacks) - 1
    if not spare:
        return alone
    ranked = sorted(
        (foe.id not in fighter.others, foe.target != fighter.id, foe.id)
        for foe in standing.values()
        if foe.side != fighter.side
        and foe is not target
        and not foe.unseen
        and movement.in_reach(state, fighter, foe, tables)
    )
    return replace(fighter, others=tuple(sorted(each[-1] for each in ranked[:spare])))


def _armed(shooter: Fighter, attackers: list[int] | None, tables: Tables) -> Fighter:
    """Have a shooter who is engaged draw a melee weapon and fight back, until free again."""
    key = shots.declared(shooter)[0].weapon
    if not attackers:
        return shooter if shooter.in_hand == key else fighters.wield(shooter, key, tables)
    if shooter.weapon(tables).is_launcher:
        shooter = fighters.draw_sidearm(shooter, tables)
    if shooter.holding or effects.holds_back(shooter):
        return shooter
    return replace(shooter, target=attackers[0])
