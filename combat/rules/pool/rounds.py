"""Move a round from one phase to the next, and keep it consistent when its fighters change."""

from collections import Counter
from operator import attrgetter

from msgspec.structs import replace

from combat.rules import conditions, deeds, stunts
from combat.rules.dice import Dice
from combat.rules.pool import (
    afflictions,
    defaults,
    effects,
    exchange,
    fighters,
    harm,
    rolls,
    shooting,
    spending,
    targets,
)
from combat.rules.pool.closing import close_declarations
from combat.rules.pool.state import Claim, Fighter, Readiness, RoundPhase, State
from combat.rules.pool.tables import Tables
from combat.rules.seam import Outcome, Status, who, with_change, with_fighters
from combat.rules.steps import Event, IllegalAction, Origin, Step, notice, step


def settle(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    """Advance the fight until someone has a choice to make."""
    events: list[Event] = []
    checked = None
    while True:
        # Comparing the rolls changes no fighter, so they needn't be checked again.
        is_compared = state.fighters is checked and state.phase is RoundPhase.SPEND
        # Nor need they be just before a new round, but to tell of it in the right order.
        is_between = state.phase is RoundPhase.OVER and not dice.watched
        if not (is_compared or (is_between and harm.is_contested(state, tables))):
            loosened = deeds.without_lost_holds(state, lambda each: harm.is_fighting(each, tables))
            events += loosened.events
            state = _without_impossible(loosened.state, tables)
            if dice.watched:
                events += targets.changes(loosened.state, state, tables)
        state, checked = _without_void_claims(state, tables), state.fighters
        moved = _advance(state, tables, dice) if state.round else None
        if moved is None:
            return Outcome(state, tuple(events))
        state = moved.state
        events += moved.events


def is_valid(state: State, tables: Tables) -> bool:
    """Whether the state is consistent, and `settle` would leave it unchanged."""
    owed, ties = state.owed, (*state.ties, *state.doubts)
    tied, counts = {tie.target for tie in ties}, Counter(each.fighter for each in owed)
    seconds = {claim.fighter for claim in state.claims if claim.second}
    return (
        len(state.by_id()) == len(state.fighters)
        and len({(each.fighter, each.target) for each in owed}) == len(owed)
        and all(counts[id] == 1 for id in (*seconds, *(tie.fighter for tie in ties)))
        and not any(each.fighter in tied for each in owed)
        and not any(claim.second and claim.target in seconds for claim in state.claims)
        and (state.phase is RoundPhase.SPEND or not owed)
        and (state.phase in (RoundPhase.ROLL, RoundPhase.SPEND) or not _anyone_rolled(state))
        and (state.round > 0 or state.phase is RoundPhase.DECLARE)
        and all(each.can_wield(each.in_hand) for each in state.fighters)
        and all(each.sheet.weapon(key) for each in state.fighters for key in each.dropped)
        and settle(state, tables, Dice(lambda: 1)).state == state
    )


def _advance(state: State, tables: Tables, dice: Dice) -> Outcome[State] | None:
    standing = harm.fighting(state, tables).values()
    match state.phase:
        case RoundPhase.DECLARE:
            readiness = [each.readiness for each in standing]
            if Readiness.DECIDING not in readiness and harm.is_contested(state, tables):
                return close_declarations(state, tables)
        case RoundPhase.ROLL:
            left = rolls.yet_to_roll(state)
            if not left:
                compared = replace(state, phase=RoundPhase.SPEND)
                return rolls.compare_pairs(compared, state.attacks(), tables, dice)
            eager = {each.id for each in standing if each.readiness is Readiness.ROLLING}
            eager -= {each.id for each in standing if each.rolls_own}
            eager -= shooting.evasions_awaited(state, tables).keys()
            if rollers := [each for each in left if each in eager]:
                return rolls.roll(state, rollers, tables, dice)
        case RoundPhase.SPEND:
            by_id = state.by_id()
            for doubt in state.doubts:
                # The GM has given one of them the initiative.
                if exchange.initiative(state, by_id[doubt.fighter], by_id[doubt.target], tables):
                    return rolls.settle_doubt(state, {doubt.fighter, doubt.target}, tables, dice)
            if not state.owed:
                rested = [replace(fighter, imposed="") for fighter in state.fighters]
                return finish_round(with_fighters(state, *rested), tables, dice)
        case RoundPhase.OVER:
            if harm.is_contested(state, tables):
                state = replace(
                    _begin_turns(state), round=state.round + 1, phase=RoundPhase.DECLARE
                )
                return Outcome(state, (notice("round", round=state.round),))
    return None


def _begin_turns(state: State) -> State:
    bearers = [each for each in state.fighters if each.conditions]
    return with_fighters(state, *map(conditions.begin_turn, bearers))


def finish_round(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    """Deal with conditions, spent shots and reloading, and then end the round."""
    felt = afflictions.end_round(state, tables, dice)
    for each in state.fighters:
        felt = felt.then(stunts.drop(felt.state, each.id)) if each.stunt else felt
    for each in felt.state.fighters:
        if each.loosed or (each.shot and harm.is_fighting(each, tables)):
            felt = felt.then(with_change(felt.state, shooting.end_round(each, tables)))
    return felt.then(end_round(felt.state, tables, watched=dice.watched))


def end_round(state: State, tables: Tables, *, watched: bool = True) -> Outcome[State]:
    """Add fatigue to those who rolled, and clear the round's rolls and claims."""
    stand_off = not _anyone_rolled(state) and not any(each.idle for each in state.fighters)
    after, counts, spent = [], [], []
    for old in state.fighters:
        fighter = replace(
            old,
            readiness=Readiness.DECIDING,
            throw=None,
            holding=old.holding and not stand_off,
            idle=False,
            reaches=None,
            surprised=False,
            # Someone who is still hidden keeps their surprise while they close in.
            ambushing=old.ambushing and old.unseen and not old.throw,
            helpers=(),
            busy=False,
            target=None if old.shot else old.target,
            walks=None,
        )
        if old.throw is not None:
            fighter = fighters.tire(fighter, tables.fatigue.per_round)
        if old.throw is not None and watched:
            counts.append(_fatigue(fighter, tables))
            if harm.is_spent(fighter, tables):
                spent.append(notice("spent_out", Origin.HOUSE, fighter=who(fighter)))
        after.append(fighter)
    tiring = notice("tiring", Origin.HOUSE, *counts, added=tables.fatigue.per_round)
    state = replace(
        state, fighters=tuple(after), phase=RoundPhase.OVER, claims=(), ties=(), doubts=()
    )
    return Outcome(state, (tiring, *spent) if counts else ())


def _fatigue(fighter: Fighter, tables: Tables) -> Step:
    return step(
        "fatigue",
        Origin.HOUSE,
        fighter=who(fighter),
        fatigue=fighter.fatigue,
        dice=harm.dice_lost_to_fatigue(fighter.fatigue, fighter.sheet, tables),
        limit=harm.spent_at(fighter.sheet, tables),
    )


def _anyone_rolled(state: State) -> bool:
    return any(map(attrgetter("throw"), state.fighters))


def _without_impossible(state: State, tables: Tables) -> State:
    """Drop the targets and pairs that a change in the fighters made impossible."""
    sides = {id: each.side for id, each in harm.fighting(state, tables).items()}
    # Most are still facing one foe in melee.
    doubtful = [
        each
        for each in state.fighters
        if each.shot
        or each.others
        or (
            each.target and (each.id not in sides or sides.get(each.target, each.side) == each.side)
        )
    ]
    state = with_fighters(state, *[new for e in doubtful if (new := _facing(e, sides)) is not e])
    state = targets.with_usable_shots(state if state.round else _begin_turns(state), tables)
    # Nobody gets a new target once someone has rolled, since that would change their roll.
    if (
        state.round
        and state.phase in (RoundPhase.DECLARE, RoundPhase.ROLL)
        and not _anyone_rolled(state)
    ):
        state = defaults.with_targets(_without_unseen_targets(state, sides), tables)
        state = targets.with_shot_targets(state, tables)
        if state.phase is RoundPhase.ROLL:
            state = targets.with_every_target(state, tables)
    elif state.phase is RoundPhase.ROLL:
        state = targets.without_blocked_shots(state, tables)

    if not (state.pairs or state.ranges):
        return state
    present = {each.id for each in state.fighters}
    pairs = [pair for pair in state.pairs if pair.first in present and pair.second in present]
    ranges = [each for each in state.ranges if each.first in present and each.second in present]
    return replace(state, pairs=tuple(pairs), ranges=tuple(ranges))


def _without_void_claims(state: State, tables: Tables) -> State:
    """Drop the claims and ties, and the plans, that can no longer be carried out."""
    if not state.owed:
        return state
    by_id = state.by_id()
    # A claim or tie survives wounds, but not the GM marking either as out, or hiding them.
    able = {id for id, each in by_id.items() if each.status is Status.IN and not each.lurking}
    state = state.owing_only(lambda owed: len({owed.fighter, owed.target} & able) == 2)
    claims = tuple([_replanned(state, claim, tables) for claim in state.claims])
    ties = tuple([tie for tie in state.ties if effects.can_go_all_in(by_id[tie.fighter])])
    return replace(state, claims=claims, ties=ties)


def _facing(fighter: Fighter, sides: dict[int, int]) -> Fighter:
    """Drop the targets that aren't standing foes. `sides` has everyone who is fighting."""
    own = sides.get(fighter.id)

    def is_gone(target: int | None) -> bool:
        return target is not None and (own is None or sides.get(target, own) == own)

    if fighter.shot and is_gone(fighter.shot.target):
        fighter = replace(fighter, shot=fighter.shot.turned_on(None))
    if fighter.others or is_gone(fighter.target):
        left = [id for id in (fighter.target, *fighter.others) if id and not is_gone(id)]
        fighter = replace(fighter, target=next(iter(left), None), others=tuple(left[1:]))
    return fighter


def _without_unseen_targets(state: State, sides: dict[int, int]) -> State:
    """Drop each unseen target from an earlier round, if its attacker can see another foe."""
    unseen = {each.id for each in state.fighters if each.unseen}
    if not unseen:
        return state
    in_sight = {side for id, side in sides.items() if id not in unseen}
    turning = [
        replace(each, target=None, others=())
        for each in state.fighters
        if each.target in unseen and each.readiness is Readiness.DECIDING and in_sight - {each.side}
    ]
    return with_fighters(state, *turning)


def _replanned(state: State, claim: Claim, tables: Tables) -> Claim:
    """Return the claim, without its plan if that can no longer be carried out."""
    if claim.plan is not None:
        try:
            spending.require_legal(state, claim, claim.plan, tables)
        except IllegalAction:
            return replace(claim, plan=None, dice=())
    return claim
