"""Move a round from one phase to the next, and keep it consistent when its fighters change."""

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.pool import defaults, exchange, fighters, harm, rolls, spending
from combat.rules.pool.state import Claim, Fighter, Phase, Readiness, State, Tie
from combat.rules.pool.tables import Tables
from combat.rules.seam import Outcome, Status, who, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, Step, step


def settle(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    """Advance the fight until someone has a choice to make."""
    events: list[Event] = []
    while True:
        state = _mend(state, tables)
        moved = _advance(state, tables, dice) if state.round else None
        if moved is None:
            return Outcome(state, tuple(events))
        state = moved.state
        events += moved.events


def is_valid(state: State, tables: Tables) -> bool:
    """Whether the state is consistent, and `settle` would leave it unchanged."""
    owed = state.owed
    tied = {tie.target for tie in (*state.ties, *state.doubts)}
    seconds = {claim.fighter for claim in state.claims if claim.second}
    return (
        len(state.by_id()) == len(state.fighters)
        and len({each.fighter for each in owed}) == len(owed)
        and not any(each.fighter in tied for each in owed)
        and not any(claim.second and claim.target in seconds for claim in state.claims)
        and (state.phase is Phase.SPEND or not owed)
        and (state.phase in (Phase.ROLL, Phase.SPEND) or not _anyone_rolled(state))
        and (state.round > 0 or state.phase is Phase.DECLARE)
        and all(_holds_what_they_have(fighter) for fighter in state.fighters)
        and settle(state, tables, Dice(lambda: 1)).state == state
    )


def _holds_what_they_have(fighter: Fighter) -> bool:
    return fighter.can_wield(fighter.in_hand) and all(map(fighter.sheet.weapon, fighter.dropped))


def _advance(state: State, tables: Tables, dice: Dice) -> Outcome[State] | None:
    standing = [fighter for fighter in state.fighters if harm.is_fighting(fighter, tables)]
    contested = len({fighter.side for fighter in standing}) > 1
    match state.phase:
        case Phase.DECLARE:
            if contested and all(each.readiness is not Readiness.DECIDING for each in standing):
                return Outcome(replace(state, phase=Phase.ROLL))
        case Phase.ROLL:
            left = rolls.yet_to_roll(state)
            if not left:
                return rolls.compare(state, tables, dice)
            eager = {each.id for each in standing if each.readiness is Readiness.ROLLING}
            if rollers := [each for each in left if each in eager]:
                return rolls.roll(state, rollers, tables, dice)
        case Phase.SPEND:
            by_id = state.by_id()
            for doubt in state.doubts:
                # The GM has given one of them the initiative.
                if exchange.initiative(state, by_id[doubt.fighter], by_id[doubt.target], tables):
                    return rolls.settle_doubt(state, {doubt.fighter, doubt.target}, tables, dice)
            if not state.owed:
                rested = [replace(fighter, imposed="") for fighter in state.fighters]
                return end_round(with_fighters(state, *rested), tables)
        case Phase.OVER:
            if contested:
                state = replace(state, round=state.round + 1, phase=Phase.DECLARE)
                return Outcome(state, (Event(step("round", reveals=PUBLIC, round=state.round)),))
    return None


def end_round(state: State, tables: Tables) -> Outcome[State]:
    """Add fatigue to those who rolled, and clear the round's rolls and claims."""
    stand_off = not _anyone_rolled(state)
    after, counts, spent = [], [], []
    for old in state.fighters:
        holding = old.holding and not stand_off
        fighter = replace(old, readiness=Readiness.DECIDING, throw=None, holding=holding)
        if old.throw is not None:
            fighter = fighters.tire(fighter, tables.fatigue.per_round)
            counts.append(_fatigue(fighter, tables))
            if harm.is_spent(fighter, tables):
                spent.append(step("spent_out", Origin.HOUSE, reveals=PUBLIC, fighter=who(fighter)))
        after.append(fighter)
    tiring = step("tiring", Origin.HOUSE, reveals=PUBLIC, added=tables.fatigue.per_round)
    events = (Event(tiring, tuple(counts)), *map(Event, spent)) if counts else ()
    state = replace(state, fighters=tuple(after), phase=Phase.OVER, claims=(), ties=(), doubts=())
    return Outcome(state, events)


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
    return any(fighter.throw is not None for fighter in state.fighters)


def _mend(state: State, tables: Tables) -> State:
    """Drop the targets, pairs, claims and ties that a change in the fighters made impossible."""
    sides = {each.id: each.side for each in state.fighters if harm.is_fighting(each, tables)}

    def still_faces(fighter: Fighter) -> bool:
        own = sides.get(fighter.id)
        return own is not None and sides.get(fighter.target or 0, own) != own

    lost = [each for each in state.fighters if each.target is not None and not still_faces(each)]
    state = with_fighters(state, *(replace(fighter, target=None) for fighter in lost))
    # Nobody gets a new target once someone has rolled, since that would change their roll.
    if state.round and state.phase in (Phase.DECLARE, Phase.ROLL) and not _anyone_rolled(state):
        state = defaults.with_targets(_without_unseen_targets(state, sides), tables)

    present = state.by_id()
    pairs = [pair for pair in state.pairs if pair.first in present and pair.second in present]
    state = replace(state, pairs=tuple(pairs))

    # A claim or tie survives wounds, but not the GM marking either as out, or hiding them.
    def stands(owed: Claim | Tie) -> bool:
        both = (present.get(owed.fighter), present.get(owed.target))
        return owed.fighter != owed.target and all(
            each is not None and each.status is Status.IN and not each.lurking for each in both
        )

    return replace(
        state,
        claims=tuple([_replanned(state, claim, tables) for claim in state.claims if stands(claim)]),
        ties=tuple(filter(stands, state.ties)),
        doubts=tuple(filter(stands, state.doubts)),
    )


def _without_unseen_targets(state: State, sides: dict[int, int]) -> State:
    """Nobody keeps an unseen target from an earlier round while they can see another foe."""
    unseen = {each.id for each in state.fighters if each.unseen}
    if not unseen:
        return state
    in_sight = {side for id, side in sides.items() if id not in unseen}
    turning = [
        replace(each, target=None)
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
