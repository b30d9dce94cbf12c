"""What each fighter does when nobody chooses for them."""

from collections import Counter

from msgspec.structs import replace

from combat.rules import conditions, deeds, field
from combat.rules.pool import closing, effects, exchange, harm, movement, rolls, shooting, tactics
from combat.rules.pool.actions import (
    Action,
    AllIn,
    Declare,
    Evade,
    Resolve,
    RollAll,
    RollInitiative,
    RollPool,
    Spend,
)
from combat.rules.pool.plans import Domination, Hit, Manoeuvre, Plan
from combat.rules.pool.sheet import UNARMED
from combat.rules.pool.state import Claim, Fighter, Readiness, RoundPhase, State
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import Distance
from combat.rules.seam import Choices, find, with_fighters
from combat.rules.tactics import Flee, Tactic, at_breaking_point, tactic_of


def choices(state: State, tables: Tables) -> Choices:
    if (default := default_action(state, tables)) is None:
        return Choices()
    if state.phase is RoundPhase.ROLL:
        held = shooting.evasions_awaited(state, tables)
        due: dict[int, Action] = {
            id: RollPool(id) for id in rolls.yet_to_roll(state) if id not in held
        }
        evading = {aim.reading.foe: Evade(aim.reading.foe) for aim in held.values()}
        return Choices(default, due | evading)
    if state.phase is RoundPhase.SPEND:
        return Choices(default, spends_due(state, tables))
    deciding = [
        e for e in harm.fighting(state, tables).values() if e.readiness is Readiness.DECIDING
    ]
    declared: dict[int, Action] = {each.id: declaration(each, tables) for each in deciding}
    return Choices(default, declared | {each.fighter: each for each in _flights(state, tables)})


def spends_due(state: State, tables: Tables) -> dict[int, Action]:
    """Return the default action of each fighter who has a tie or a claim to decide now."""
    waiting: dict[int, Action] = {tie.fighter: AllIn(tie.fighter, 0) for tie in state.ties}
    for doubt in state.doubts:
        waiting[doubt.fighter] = RollInitiative(doubt.fighter, doubt.target)
    for claim in state.claims:
        if claim.fighter not in waiting and state.is_due(claim):
            plan = plan_for(state, find(state, claim.fighter), claim, tables)
            waiting[claim.fighter] = Spend(claim.fighter, plan)
    return waiting


def default_action(state: State, tables: Tables) -> Action | None:
    """Return the action that moves the whole fight on, or None when nobody is left to fight."""
    if not state.round or state.phase is RoundPhase.OVER:
        return None
    if state.phase is not RoundPhase.DECLARE:
        return RollAll() if state.phase is RoundPhase.ROLL else Resolve()
    if not harm.is_contested(state, tables):
        return None
    return next(iter(_flights(state, tables)), RollAll())


def _flights(state: State, tables: Tables) -> list[Flee]:
    return [Flee(e.id) for e in breaking(state, tables) if e.readiness is Readiness.DECIDING]


def breaking(state: State, tables: Tables) -> list[Fighter]:
    """Return the fighters who would flee now. They flee only while everyone declares."""
    if state.phase is not RoundPhase.DECLARE:
        return []
    standing = list(harm.fighting(state, tables).values())
    broken = at_breaking_point(state, standing, harm.is_badly_wounded, tables)
    return [
        each for each in broken if movement.speed(each, tables) and not effects.holds_back(each)
    ]


def declaration(fighter: Fighter, tables: Tables) -> Declare:
    """Return a declaration that repeats the fighter's last one."""
    if shot := fighter.shot:
        style = shot.characteristic, shot.skill, shot.weapon
        overruled = shot.metres, shot.cover, shot.unaware
        usual = Declare(fighter.id, shot.target, *style, fighter.when_ready, None, True, *overruled)
        return replace(usual, walks=True if closing.keeps_distance(fighter) else fighter.walks)
    return Declare(
        fighter.id,
        fighter.target,
        exchange.characteristic_chosen(fighter, tables),
        exchange.skill_in_use(fighter, tables),
        fighter.in_hand,
        fighter.when_ready,
        within_reach=fighter.is_ruled_to_reach(fighter.target),
    )


def with_targets(state: State, tables: Tables, only: int | None = None) -> State:
    """Give a target to everyone who needs one, in the order of the fighters, or `only` to one.

    With Plain, a fighter prefers a foe who is attacking them, then the foe with fewest attackers,
    then the nearest on a field, then the lowest id. After the rest come foes who only defend, then
    those out of reach, and unseen foes last of all. Shooters are left to `targets`.
    """
    standing = dict(harm.fighting(state, tables))
    aimless = [e for e in standing.values() if e.target is None and not (e.holding or e.shot)]
    if not aimless:
        return state
    attackers = Counter([fighter.target for fighter in standing.values()])
    for fighter in aimless:
        foes = [foe for foe in standing.values() if foe.side != fighter.side]
        if not foes or only not in (None, fighter.id):
            continue
        if tactic_of(fighter) is Tactic.PLAIN:
            *_, target = min(
                (
                    foe.unseen,
                    not movement.in_reach(state, fighter, foe, tables),
                    foe.holding,
                    foe.target != fighter.id,
                    attackers[foe.id],
                    field.metres_between(state.field, fighter.id, foe.id) or 0,
                    foe.id,
                )
                for foe in foes
            )
        else:
            target = tactics.melee_target(state, fighter, foes, attackers, tables).id
        attackers[target] += 1
        standing[fighter.id] = replace(fighter, target=target, readiness=Readiness.DECIDING)
    return with_fighters(state, *standing.values())


def plan_for(state: State, fighter: Fighter, claim: Claim, tables: Tables) -> Plan:
    """Return the default spend. Someone who has been grabbed first breaks free."""
    if fighter.loosed or deeds.holder_of(state, fighter.id) is None:
        return _by_tactic(state, fighter, claim, tables)
    left = replace(claim, successes=claim.successes - 1)
    rest = _by_tactic(state, fighter, left, tables) if left.successes else Plan()
    return replace(rest, dominations=(Domination(Manoeuvre.BREAK_FREE), *rest.dominations))


def _by_tactic(state: State, fighter: Fighter, claim: Claim, tables: Tables) -> Plan:
    distance = state.pair(claim.fighter, claim.target, tables).distance
    plain = default_plan(fighter, distance, claim.successes, tables)
    if tactic_of(fighter) is Tactic.PLAIN:
        return plain
    return tactics.spend(state, fighter, claim, plain, tables)


def default_plan(fighter: Fighter, distance: Distance, successes: int, tables: Tables) -> Plan:
    """Spend successes in the default order, for as long as they last.

    A prone fighter stands, and an unarmed one picks up their weapon. Then they take one step
    towards the weapon's reach, and put the rest into the power of one blow. A shot's go into aim.
    """
    if fighter.loosed:
        return Plan(hits=(Hit(location=successes - 1),))
    dominations = [Domination(Manoeuvre.STAND_UP)] * conditions.is_down(fighter)
    weapon = fighter.weapon(tables)
    if fighter.in_hand == UNARMED and fighter.dropped:
        weapon = fighter.sheet.weapon(fighter.dropped[-1]) or weapon
        dominations.append(Domination(Manoeuvre.PICK_UP, weapon.key))
    steps = weapon.steps_to_reach(distance)
    if steps and not harm.is_lame(fighter, tables) and effects.can_move(fighter):
        dominations.append(Domination(Manoeuvre.CLOSE_IN if steps < 0 else Manoeuvre.BACK_OFF))
    left = successes - len(dominations)
    return Plan(tuple(dominations[:successes]), hits=(Hit(power=left - 1),) if left > 0 else ())
