"""Helping, grabbing, knocking down, first aid and stunts in 3d6. Each takes the turn."""

from msgspec.structs import replace

from combat.rules import deeds, field, stunts
from combat.rules.conditions import comparable
from combat.rules.cover import Cover
from combat.rules.deeds import Attempt, Deed
from combat.rules.dice import Dice
from combat.rules.ranges import LineOfFire
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, step
from combat.rules.three_d6 import checks, effects, hurting, recovery, totals
from combat.rules.three_d6.actions import Attack, DirectDamage, Stunt, Trial
from combat.rules.three_d6.chances import OPPOSED_ROLL, ROLL, chance_of, melee_lead
from combat.rules.three_d6.sheet import UNARMED, Characteristic, Melee
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import CONDITIONS, Tables

# A sheet's skills have free names, so Healing is known by its name in each language.
HEALING = ("Healing", "Curación")


def is_over(state: State) -> bool:
    """Whether the fight is over, as far as those in the open can tell."""
    return len({each.side for each in state.fighters if each.fighting}) < 2


def is_free(state: State, action: Attempt) -> bool:
    """Whether the deed takes no turn."""
    return action.deed is Deed.LET_GO or (action.deed is Deed.FIRST_AID and is_over(state))


def refusal(state: State, action: Attempt, tables: Tables) -> str:
    """Return the key of the reason why a fighter whose turn it is can't try this, or else ""."""
    fighter, other = find(state, action.fighter), find(state, action.target)
    if not (state.round and fighter.fighting):
        return "deed.unable"
    if other.lurking or not other.present:
        return "deed.gone"
    match action.deed:
        case Deed.LET_GO:
            return "" if fighter.grabbing == other.id else "hold.none"
        case Deed.BREAK_FREE:
            return "" if other.grabbing == fighter.id else "hold.none"
        case Deed.HELP:
            refused = deeds.help_refusal(fighter, other, tables) if other.standing else "deed.gone"
        case Deed.FIRST_AID:
            is_hurt = not other.life or other.health.stun_lost > 0
            refused = deeds.aid_refusal(fighter, other, is_hurt=is_hurt)
            if is_over(state):
                return refused
            refused = refused or "aid.engaged" * _is_engaged(state, fighter)
        case _ if other.id == fighter.id or not other.standing:
            return "attack.self" if other.id == fighter.id else "deed.gone"
        case _:
            is_too_big = other.sheet.physique >= fighter.sheet.physique * tables.deeds.too_big
            refused = deeds.wrestling_refusal(fighter, other, action.deed, is_too_big=is_too_big)
    is_near = deeds.is_within_a_walk(state, fighter.id, other.id, effects.speed(fighter, tables))
    return refused or "deed.too_far" * (not is_near)


def attempt(state: State, action: Attempt, tables: Tables, dice: Dice) -> Outcome[State]:
    fighter, other = find(state, action.fighter), find(state, action.target)
    if refused := refusal(state, action, tables):
        raise IllegalAction(refused, fighter=who(fighter), other=who(other))
    if action.deed is Deed.LET_GO:
        return deeds.let_go(state, fighter)
    if action.deed is Deed.BREAK_FREE:
        return _break_free(state, fighter, other, dice)
    walked = Outcome(state) if is_free(state, action) else _walk_up(state, action, tables)
    if action.deed is Deed.HELP:
        return walked.then(deeds.give_help(walked.state, fighter, other))
    if action.deed is Deed.FIRST_AID:
        return walked.then(_first_aid(walked.state, fighter, other.id, tables, dice))
    return walked.then(_wrestle(walked.state, action, tables, dice))


def chance(state: State, action: Attempt, tables: Tables) -> float | None:
    """Return the chance that a deed works, or None for one that needs no roll."""
    fighter, other = find(state, action.fighter), find(state, action.target)
    match action.deed:
        case Deed.FIRST_AID:
            return chance_of(ROLL, checks.roll_needed(*_aid(fighter, tables), tables))
        case Deed.BREAK_FREE:
            return chance_of(OPPOSED_ROLL, other.sheet.strength - fighter.sheet.strength + 1)
        case Deed.GRAB | Deed.KNOCK_DOWN:
            lead = melee_lead(_walk_up(state, action, tables).state, _as_attack(action), tables)
            return chance_of(OPPOSED_ROLL, _margin_needed(action.deed, tables) - lead)
    return None


def perform(state: State, stunt: Stunt, tables: Tables, dice: Dice) -> Outcome[State]:
    """Carry out the GM's ruling on a stunt."""
    outcome, fighter = stunts.begin(state, stunt), find(state, stunt.fighter)
    if not (state.round and fighter.standing):
        raise IllegalAction("deed.unable", fighter=who(fighter))
    passed = True
    if stunt.check:
        check = checks.attempt(fighter, stunt.check, tables, dice)
        outcome = outcome.then(Outcome(totals.without_help(outcome.state, fighter.id), (check,)))
        passed = checks.has_passed(check)

    def harm(state: State, id: int) -> Outcome[State]:
        dealt = DirectDamage((id,), stunt.life, stunt.stun, stunt.damage_type)
        return hurting.direct_damage(state, dealt) if stunt.life or stunt.stun else Outcome(state)

    return outcome.then(stunts.finish(outcome.state, stunt, passed, harm))


def _walk_up(state: State, action: Attempt, tables: Tables) -> Outcome[State]:
    speed = effects.speed(find(state, action.fighter), tables)
    return deeds.walk_up(state, action.fighter, action.target, speed)


def _is_engaged(state: State, fighter: Fighter) -> bool:
    """Whether a foe within reach last went for them in melee."""
    return any(
        foe.fighting
        and foe.side != fighter.side
        and foe.target == fighter.id
        and (foe.bare_handed or foe.grabbing == fighter.id or isinstance(foe.weapon, Melee))
        and not field.out_of_reach(state.field, foe.id, fighter.id)
        for foe in state.fighters
    )


def _as_attack(action: Attempt) -> Attack:
    return Attack(action.fighter, action.target, UNARMED.key)


def _margin_needed(deed: Deed, tables: Tables) -> int:
    return 1 if deed is Deed.GRAB else max(tables.deeds.knock_down, 1)


def _wrestle(state: State, action: Attempt, tables: Tables, dice: Dice) -> Outcome[State]:
    """Make an unarmed attack that does no damage, to grab a foe or to knock them down."""
    fighter, foe = find(state, action.fighter), find(state, action.target)
    line, needed = LineOfFire(0, Cover.NONE), _margin_needed(action.deed, tables)
    margin, rolls, steps = totals.contest(state, _as_attack(action), UNARMED, line, tables, dice)
    if action.deed is Deed.KNOCK_DOWN:
        steps.append(step("knock_down.margin", Origin.HOUSE, reveals=PUBLIC, margin=needed))
    key = f"{action.deed}.done" if margin >= needed else f"{action.deed}.failed"
    headline = replace(deeds.told(key, fighter, foe).headline, rolls=rolls)
    state = totals.after_attack(with_fighters(state, replace(fighter, target=foe.id)), fighter.id)
    tried = Event(headline, tuple(steps))
    if margin < needed:
        return Outcome(state, (tried,))
    rows = *tables.conditions, *CONDITIONS
    return deeds.wrestle(state, fighter.id, foe.id, action.deed, rows).after(tried)


def _break_free(state: State, fighter: Fighter, grabber: Fighter, dice: Dice) -> Outcome[State]:
    steps, sums = [], []
    for each, name in (fighter, "attack"), (grabber, "defence"):
        roll, strength = dice.roll(name, 3, by=each.id, total_will_do=True), each.sheet.strength
        sums.append(roll.total + strength)
        steps.append(
            step(
                "hold.strength",
                Origin.HOUSE,
                rolls=(roll,),
                reveals=(each.id,),
                fighter=who(each),
                roll=roll.total,
                strength=strength,
                total=sums[-1],
            )
        )
    if sums[0] <= sums[1]:
        return Outcome(state, (deeds.told("break_free.failed", fighter, grabber, *steps),))
    return deeds.release(state, grabber).after(
        deeds.told("break_free.done", fighter, grabber, *steps)
    )


def _aid(healer: Fighter, tables: Tables) -> tuple[Fighter, Trial]:
    """Return the healer and their check. Intuition governs Healing, whatever the sheet says."""
    known = tuple(
        replace(each, characteristic=Characteristic.INTUITION, social=False)
        for each in healer.sheet.skills
        if comparable(each.name) in map(comparable, HEALING)
    )
    trial = Trial(Characteristic.INTUITION, tables.deeds.first_aid, known[0].name if known else "")
    return replace(healer, sheet=replace(healer.sheet, skills=known)), trial


def _first_aid(
    state: State, healer: Fighter, id: int, tables: Tables, dice: Dice
) -> Outcome[State]:
    check = checks.attempt(*_aid(healer, tables), tables, dice)
    state = totals.without_help(state, healer.id)
    patient: Fighter = find(state, id)
    if not checks.has_passed(check):
        return deeds.aid_failed(state, healer, patient, final=is_over(state)).after(check)
    stable = recovery.stabilised(patient, tables) if recovery.is_dying(patient, tables) else None
    treated = deeds.aid_given(state, healer, patient, stable).after(check)
    patient = find(treated.state, id)
    stun = min(patient.stun + tables.deeds.first_aid_stun, patient.full_stun)
    if stun == patient.stun:
        return treated
    told = step("aid.stun", Origin.HOUSE, fighter=who(patient), old=patient.stun, stun=stun)
    roused = replace(patient, health=patient.health_at(patient.life, stun))
    return treated.then(Outcome(with_fighters(treated.state, roused), (Event(told),)))
