"""Helping, grabbing, knocking down, first aid and stunts in 3d6. Each takes the turn."""

from msgspec.structs import replace

from combat.rules import deeds, field, stunts
from combat.rules.conditions import comparable
from combat.rules.cover import Cover
from combat.rules.deeds import HELD, PRONE, Attempt, Deed
from combat.rules.dice import Dice
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, Step, step
from combat.rules.three_d6 import checks, hurting, movement, recovery, totals
from combat.rules.three_d6.actions import Attack, DirectDamage, Stunt, Trial
from combat.rules.three_d6.chances import OPPOSED_ROLL, ROLL, melee_lead
from combat.rules.three_d6.sheet import UNARMED, Characteristic, Melee
from combat.rules.three_d6.shots import LineOfFire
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
        case _:
            refused = _wrestling_refusal(fighter, other, action.deed, tables)
    speed = movement.speed(fighter, tables)
    return refused or "deed.too_far" * (
        not deeds.is_within_a_walk(state, fighter.id, other.id, speed)
    )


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
            rolls, needed = (
                ROLL,
                checks.roll_needed(_as_healer(fighter), _aid(fighter, tables), tables),
            )
        case Deed.BREAK_FREE:
            rolls, needed = OPPOSED_ROLL, other.sheet.strength - fighter.sheet.strength + 1
        case Deed.GRAB | Deed.KNOCK_DOWN:
            lead = melee_lead(_walk_up(state, action, tables).state, _as_attack(action), tables)
            rolls, needed = OPPOSED_ROLL, _margin_needed(action.deed, tables) - lead
        case _:
            return None
    return sum(ways for roll, ways in rolls.items() if roll >= needed) / rolls.total()


def perform(state: State, stunt: Stunt, tables: Tables, dice: Dice) -> Outcome[State]:
    """Carry out the GM's ruling on a stunt."""
    outcome, fighter = stunts.begin(state, stunt), find(state, stunt.fighter)
    if not (state.round and fighter.standing):
        raise IllegalAction("deed.unable", fighter=who(fighter))
    if stunt.check:
        check = checks.attempt(fighter, stunt.check, tables, dice)
        outcome = outcome.then(Outcome(totals.without_help(outcome.state, fighter.id), (check,)))
        if not checks.has_passed(check):
            return outcome.then(stunts.fail(outcome.state, stunt))
    outcome = outcome.then(stunts.succeed(outcome.state, stunt))
    if stunt.victims and (stunt.life or stunt.stun):
        harm = DirectDamage(stunt.victims, stunt.life, stunt.stun, stunt.damage_type)
        outcome = outcome.then(hurting.direct_damage(outcome.state, harm))
    return outcome.then(stunts.affect(outcome.state, stunt, stunt.condition))


def _walk_up(state: State, action: Attempt, tables: Tables) -> Outcome[State]:
    speed = movement.speed(find(state, action.fighter), tables)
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


def _wrestling_refusal(fighter: Fighter, foe: Fighter, deed: Deed, tables: Tables) -> str:
    if foe.id == fighter.id:
        return "attack.self"
    if not foe.standing:
        return "deed.gone"
    if deed is Deed.GRAB and fighter.grabbing:
        return "hold.hands_full"
    if deeds.has(foe, HELD if deed is Deed.GRAB else PRONE):
        return "hold.already" if deed is Deed.GRAB else "down.already"
    is_too_big = foe.sheet.physique >= fighter.sheet.physique * tables.deeds.too_big
    return "deed.too_big" if is_too_big else ""


def _as_attack(action: Attempt) -> Attack:
    return Attack(action.fighter, action.target, UNARMED.key)


def _margin_needed(deed: Deed, tables: Tables) -> int:
    return 1 if deed is Deed.GRAB else max(tables.deeds.knock_down, 1)


def _wrestle(state: State, action: Attempt, tables: Tables, dice: Dice) -> Outcome[State]:
    """Make an unarmed attack that does no damage, to grab a foe or to knock them down."""
    fighter, foe = find(state, action.fighter), find(state, action.target)
    steps: list[Step] = []
    modifiers = totals.attack_modifiers(state, fighter, UNARMED, _as_attack(action), tables)
    total, roll = totals.attack_total(fighter, UNARMED, modifiers, tables, dice, steps)
    shot, surprised = LineOfFire(0, Cover.NONE), totals.surprises(fighter, foe)
    against, rolls = totals.defence_total(foe, UNARMED, shot, tables, dice, steps, surprised)
    margin, needed = totals.margin(total, against, steps), _margin_needed(action.deed, tables)
    if action.deed is Deed.KNOCK_DOWN:
        steps.append(step("knock_down.margin", Origin.HOUSE, reveals=PUBLIC, margin=needed))
    key = f"{action.deed}.done" if margin >= needed else f"{action.deed}.failed"
    headline = replace(deeds.told(key, fighter, foe).headline, rolls=(roll, *rolls))
    state = totals.after_attack(with_fighters(state, replace(fighter, target=foe.id)), fighter.id)
    tried, rows = (
        Outcome(state, (Event(headline, tuple(steps)),)),
        (*tables.conditions, *CONDITIONS),
    )
    if margin < needed:
        return tried
    if action.deed is Deed.GRAB:
        return tried.then(deeds.grab(state, fighter.id, foe.id, rows))
    return tried.then(deeds.inflict(state, foe.id, PRONE, rows))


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
    freed = Outcome(state, (deeds.told("break_free.done", fighter, grabber, *steps),))
    return freed.then(deeds.release(state, grabber))


def _as_healer(fighter: Fighter) -> Fighter:
    """Return the fighter with Healing alone, governed by intuition whatever the sheet says."""
    names = list(map(comparable, HEALING))
    skills = [
        replace(each, characteristic=Characteristic.INTUITION, social=False)
        for each in fighter.sheet.skills
        if comparable(each.name) in names
    ]
    return replace(fighter, sheet=replace(fighter.sheet, skills=tuple(skills)))


def _aid(healer: Fighter, tables: Tables) -> Trial:
    known = _as_healer(healer).sheet.skills
    return Trial(Characteristic.INTUITION, tables.deeds.first_aid, known[0].name if known else "")


def _first_aid(
    state: State, healer: Fighter, id: int, tables: Tables, dice: Dice
) -> Outcome[State]:
    check = checks.attempt(_as_healer(healer), _aid(healer, tables), tables, dice)
    state = totals.without_help(state, healer.id)
    patient: Fighter = find(state, id)
    if not checks.has_passed(check):
        return deeds.aid_failed(state, healer, patient, check, final=is_over(state))
    stable = recovery.stabilised(patient, tables) if recovery.is_dying(patient, tables) else None
    treated = deeds.aid_given(healer, patient, stable)
    patient, events = treated.state, [check, *treated.events]
    stun = min(patient.stun + tables.deeds.first_aid_stun, patient.full_stun)
    if stun > patient.stun:
        told = step("aid.stun", Origin.HOUSE, fighter=who(patient), old=patient.stun, stun=stun)
        events.append(Event(told))
        patient = replace(patient, health=patient.health_at(patient.life, stun))
    return Outcome(with_fighters(state, patient), tuple(events))
