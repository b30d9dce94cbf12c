"""Declaring a spend, and going all in."""

from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from combat.rules import conditions, deeds, field
from combat.rules.pool import blows, checks, effects, harm, movement
from combat.rules.pool.actions import AllIn, Spend, TypeBlowDice
from combat.rules.pool.plans import MAX_WORDS, Domination, Hit, Manoeuvre, Plan
from combat.rules.pool.sheet import Weapon
from combat.rules.pool.state import Claim, Fighter, State
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import DISTANCES, Distance, Zone
from combat.rules.seam import Outcome, find, who
from combat.rules.steps import PUBLIC, IllegalAction, Origin, Step, Term, notice, step

STEPS = {Manoeuvre.CLOSE_IN: -1, Manoeuvre.BACK_OFF: 1}
ONCE_ONLY = tuple(
    each for each in Manoeuvre if each not in (*STEPS, Manoeuvre.TIRE, Manoeuvre.OTHER)
)


def all_in(state: State, action: AllIn) -> Outcome[State]:
    fighter, tie = find(state, action.fighter), state.tie(action.fighter)
    if tie is None:
        raise IllegalAction("all_in.not_offered", fighter=who(fighter))
    if not 0 <= action.successes <= tie.successes:
        raise IllegalAction("successes.out_of_range", most=tie.successes)
    claims = state.claims
    if action.successes:
        claims += (
            Claim(tie.target, tie.fighter, action.successes),
            Claim(tie.fighter, tie.target, action.successes, second=True),
        )
    key, foe = "all_in" if action.successes else "all_in.declined", who(find(state, tie.target))
    told = notice(key, Origin.COMPANION, fighter=who(fighter), foe=foe, successes=action.successes)
    ties = tuple([other for other in state.ties if other is not tie])
    return Outcome(replace(state, claims=claims, ties=ties), (told,))


def spend(state: State, action: Spend, tables: Tables) -> Outcome[State]:
    fighter, claim = find(state, action.fighter), state.claim(action.fighter, action.target)
    if claim is None:
        raise IllegalAction("spend.nothing_won", fighter=who(fighter))
    if claim.plan is not None and not action.revising:
        raise IllegalAction("spend.already", fighter=who(fighter))
    if claim.plan is None and not state.is_due(claim):
        raise IllegalAction("spend.rival_first")
    require_legal(state, claim, action.plan, tables)
    event = notice(
        "spent",
        Origin.TEXT,
        *describe(action.plan),
        fighter=who(fighter),
        foe=who(find(state, claim.target)),
        cost=action.plan.cost,
        successes=claim.successes,
    )
    return Outcome(with_plan(state, action), (event,))


def with_plan(state: State, action: Spend) -> State:
    """Put a plan that is known to be legal on its claim."""
    claim = state.claim(action.fighter, action.target)
    # Dice that were typed for the old plan may be on any of the fighter's claims.
    claims = [
        replace(each, plan=action.plan if each is claim else each.plan, dice=())
        if each.fighter == action.fighter
        else each
        for each in state.claims
    ]
    return replace(state, claims=tuple(claims))


def type_blow_dice(state: State, action: TypeBlowDice) -> Outcome[State]:
    fighter, claim = find(state, action.fighter), state.claim(action.fighter)
    if claim is None or claim.plan is None or claim.dice:
        raise IllegalAction("roll.not_due", fighter=who(fighter))
    if not action.dice:
        raise IllegalAction("unchanged")
    typed = replace(claim, dice=action.dice)
    claims = tuple([typed if other is claim else other for other in state.claims])
    return Outcome(replace(state, claims=claims), (notice("blow_dice", fighter=who(fighter)),))


def describe(plan: Plan) -> list[Step]:
    """Describe a plan without giving away anyone's statistics."""
    steps = []
    for domination in plan.dominations:
        if domination.move is Manoeuvre.OTHER:
            steps.append(step("plan.other", reveals=PUBLIC, words=domination.detail))
        else:
            steps.append(step("plan.dominate", reveals=PUBLIC, move=Term(domination.move)))
        if domination.check:
            steps.append(step("plan.check", reveals=PUBLIC, difficulty=domination.check.difficulty))
    for disarm in plan.disarms:
        key = "plan.break" if disarm.breaking else "plan.take"
        steps.append(step(key, reveals=PUBLIC, improvements=disarm.improvements))
    for hit in plan.hits:
        key = "plan.hit" if hit.face is None else "plan.hit_controlled"
        steps.append(step(key, reveals=PUBLIC, power=hit.power, precision=hit.precision))
    return steps


def as_striker(fighter: Fighter, plan: Plan) -> Fighter:
    """Return the fighter as they deal the plan's blows: on their feet, if it has them stand up."""
    stands = fighter.conditions and any(e.move is Manoeuvre.STAND_UP for e in plan.dominations)
    return conditions.stand_up(fighter).state if stands else fighter


def striking_weapon(fighter: Fighter, plan: Plan, tables: Tables) -> Weapon:
    """Return the weapon that deals the plan's blows: one that it picks up, or the one in hand."""
    if fighter.loosed and (found := fighter.sheet.weapon(fighter.loosed.weapon)):
        return found
    for domination in plan.dominations:
        if domination.move is Manoeuvre.PICK_UP and (
            found := fighter.sheet.weapon(domination.detail)
        ):
            return found
    return fighter.weapon(tables)


def require_legal(state: State, claim: Claim, plan: Plan, tables: Tables) -> None:
    fighter: Fighter = find(state, claim.fighter)
    foe: Fighter = find(state, claim.target)
    extras = [disarm.improvements for disarm in plan.disarms]
    extras += [min(hit.power, hit.location, hit.shield, hit.armour) for hit in plan.hits]
    if min(extras, default=0) < 0:
        raise IllegalAction("spend.negative")
    if plan.cost > claim.successes:
        raise IllegalAction("spend.too_much", cost=plan.cost, successes=claim.successes)

    # A shot is one hit, and its successes buy only precision.
    if fighter.loosed and plan.cost != sum(1 + hit.precision for hit in plan.hits[:1]):
        raise IllegalAction("spend.shot")

    if plan.dominations:
        _require_dominations(state, fighter, foe, plan, tables)
    for disarm in plan.disarms:
        if blows.resistance(foe.weapon(tables), disarm) is None:
            key = "spend.nothing_to_break" if disarm.breaking else "spend.nothing_to_take"
            raise IllegalAction(key, foe=who(foe))
    weapon = striking_weapon(fighter, plan, tables)
    for hit in plan.hits:
        if hit.face is not None and len(weapon.faces) == 1:
            raise IllegalAction("spend.one_face")
        if hit.face not in (None, *range(len(weapon.faces))):
            raise IllegalAction("spend.no_such_face")
        if hit.zone not in (Zone.HEAD, *tables.chart(foe.sheet.body).zones):
            raise IllegalAction("spend.no_such_zone", foe=who(foe))


def _require_dominations(
    state: State, fighter: Fighter, foe: Fighter, plan: Plan, tables: Tables
) -> None:
    moves = Counter([domination.move for domination in plan.dominations])
    for move in ONCE_ONLY:
        if moves[move] > 1:
            raise IllegalAction("spend.once_only", move=Term(move))
    if moves[Manoeuvre.CLOSE_IN] and moves[Manoeuvre.BACK_OFF]:
        raise IllegalAction("spend.both_ways")
    distance = state.pair(fighter.id, foe.id, tables).distance
    steps = moves[Manoeuvre.BACK_OFF] - moves[Manoeuvre.CLOSE_IN]
    if not 0 <= distance.rank + steps < len(DISTANCES):
        raise IllegalAction("spend.no_such_distance")
    if moves[Manoeuvre.GRAB] and distance.moved(steps) is not Distance.GRAPPLE:
        raise IllegalAction("spend.grab_distance")
    for domination in plan.dominations:
        _require_domination(state, fighter, foe, domination, tables)


def open_moves(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> list[Manoeuvre]:
    """The ways in which this fighter could dominate this foe."""
    return [move for move in Manoeuvre if not _obstacle(state, fighter, foe, move, tables)]


def _obstacle(state: State, fighter: Fighter, foe: Fighter, move: Manoeuvre, tables: Tables) -> str:
    """Return the key of the reason why the fighter can't make this move, or else ""."""
    pair = state.pair(fighter.id, foe.id, tables)
    if fighter.loosed:
        return "spend.shot"
    match move:
        case Manoeuvre.STAND_UP if not conditions.is_down(fighter):
            return "spend.standing"
        case Manoeuvre.BREAK_AWAY if field.metres_between(state.field, fighter.id, foe.id) is None:
            return "spend.no_field"
        case Manoeuvre.BREAK_AWAY if not movement.speed(fighter, tables):
            return "spend.held"
        case Manoeuvre.CLOSE_IN | Manoeuvre.BACK_OFF:
            if not effects.can_move(fighter):
                return "spend.held"
            if harm.is_lame(fighter, tables):
                return "spend.lame"
            return "spend.no_such_distance" * (pair.distance.moved(STEPS[move]) is pair.distance)
        case Manoeuvre.POSITION if pair.advantage == fighter.id:
            return "spend.has_position"
        case Manoeuvre.SPOOK if not foe.mounted:
            return "spend.no_mount"
        case Manoeuvre.PICK_UP if not fighter.dropped:
            return "spend.nothing_dropped"
        case Manoeuvre.BREAK_FREE if deeds.holder_of(state, fighter.id) is None:
            return "hold.none"
        case Manoeuvre.GRAB | Manoeuvre.KNOCK_DOWN:
            is_too_big = foe.sheet.size >= tables.deeds.too_big
            return deeds.wrestling_refusal(fighter, foe, deeds.Deed(move), is_too_big=is_too_big)
    return ""


def wrestling_plans(state: State, claim: Claim, tables: Tables) -> dict[Manoeuvre, Plan]:
    """Return the spends that grab the foe and that knock them down, where the claim allows.

    A grab first closes in to grapple distance, and the successes left over go into one blow.
    """
    steps = state.pair(claim.fighter, claim.target, tables).distance.rank
    closing, plans = (Domination(Manoeuvre.CLOSE_IN),) * steps, {}
    for move, first in (Manoeuvre.GRAB, closing), (Manoeuvre.KNOCK_DOWN, ()):
        plan = Plan((*first, Domination(move)))
        if (left := claim.successes - plan.cost) > 0:
            plan = replace(plan, hits=(Hit(power=left - 1),))
        with suppress(IllegalAction):
            require_legal(state, claim, plan, tables)
            plans[move] = plan
    return plans


def _require_domination(
    state: State, fighter: Fighter, foe: Fighter, domination: Domination, tables: Tables
) -> None:
    move, detail = domination.move, domination.detail
    if obstacle := _obstacle(state, fighter, foe, move, tables):
        raise IllegalAction(obstacle, fighter=who(fighter), foe=who(foe), other=who(foe))
    if move is Manoeuvre.PICK_UP and detail not in fighter.dropped:
        raise IllegalAction("spend.nothing_dropped", fighter=who(fighter))
    if move is Manoeuvre.IMPOSE and tables.characteristic(detail) is None:
        raise IllegalAction("spend.impose_what")
    if len(detail) > MAX_WORDS or (move is Manoeuvre.OTHER and not detail.strip()):
        raise IllegalAction("spend.say_what", most=MAX_WORDS)
    if domination.check:
        checks.require_trial(fighter, domination.check, tables)
