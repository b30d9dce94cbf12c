"""What only the GM does: rulings, placing fighters, arrows and falls."""

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.pool import fighters, rolls, strikes
from combat.rules.pool.actions import DirectBlow, ImposeOnAll, Rule, SetPair
from combat.rules.pool.sheet import UNARMED
from combat.rules.pool.state import MAX_FATIGUE, MAX_MODIFIER, Fighter, Pair, Ruling, State
from combat.rules.pool.tables import MAX_AMOUNT, Tables
from combat.rules.seam import Outcome, find, who, with_change, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, Step, Term, notice, step


def rule(state: State, action: Rule, tables: Tables) -> Outcome[State]:
    old: Fighter = find(state, action.fighter)
    if abs(action.ruling.dice) > MAX_MODIFIER:
        raise IllegalAction("number.out_of_range", low=-MAX_MODIFIER, high=MAX_MODIFIER)
    if not 0 <= action.fatigue <= MAX_FATIGUE:
        raise IllegalAction("number.out_of_range", low=0, high=MAX_FATIGUE)
    _require_characteristic(action.ruling.characteristic, tables)
    fighter = replace(old, ruling=action.ruling, mounted=action.mounted, fatigue=action.fatigue)
    steps = describe(action.ruling, tables)
    if not steps and old.ruling != action.ruling:
        steps.append(step("ruling.lifted"))
    if fighter.mounted != old.mounted:
        steps.append(step("ruling.mounted" if fighter.mounted else "ruling.on_foot"))
    if fighter.fatigue != old.fatigue:
        steps.append(step("ruling.fatigue", old=old.fatigue, fatigue=fighter.fatigue))
    if action.rearm:
        fighter = replace(fighter, dropped=(), broken=(), unloaded=(), ammunition_used=0)
        if fighter.in_hand == UNARMED:
            fighter = fighters.wield(fighter, fighter.sheet.wielded, tables)
        steps.append(step("ruling.rearmed"))
    event = Event(step("ruled", fighter=who(fighter)), tuple(steps))
    after = fighters.consequences(old, tables, fighter, tables)
    return Outcome(with_fighters(state, fighter), (event, *after))


def describe(ruling: Ruling, tables: Tables) -> list[Step]:
    steps = []
    if ruling.raised is not None:
        steps.append(step("ruling.raised" if ruling.raised else "ruling.not_raised", Origin.TEXT))
    if ruling.speciality is not None:
        steps.append(
            step("ruling.allowed" if ruling.speciality else "ruling.forbidden", Origin.TEXT)
        )
    if ruling.characteristic:
        imposed = tables.name_of_characteristic(ruling.characteristic)
        steps.append(step("ruling.characteristic", Origin.TEXT, characteristic=imposed))
    if ruling.dice:
        steps.append(step("ruling.dice", Origin.HOUSE, change=ruling.dice))
    if ruling.height is not None:
        steps.append(step("ruling.height", Origin.COMPANION, height=Term(ruling.height)))
    return steps


def impose_on_all(state: State, action: ImposeOnAll, tables: Tables) -> Outcome[State]:
    key = action.characteristic
    _require_characteristic(key, tables)
    ruled = [
        replace(each, ruling=replace(each.ruling, characteristic=key)) for each in state.fighters
    ]
    name = tables.name_of_characteristic(key)
    told = notice("imposed_on_all" if key else "imposed_on_none", Origin.TEXT, characteristic=name)
    return Outcome(with_fighters(state, *ruled), (told,))


def place(state: State, action: SetPair, tables: Tables, dice: Dice) -> Outcome[State]:
    if action.fighter == action.foe:
        raise IllegalAction("pair.same")
    fighter, foe = find(state, action.fighter), find(state, action.foe)
    steps: list[Step] = []
    for key, holder in (("advantage", action.advantage), ("initiative", action.initiative)):
        if holder not in (None, fighter.id, foe.id):
            raise IllegalAction("pair.outsider")
        if holder is not None:
            steps.append(step(f"placed.{key}", reveals=PUBLIC, fighter=who(find(state, holder))))
    first, second = sorted((fighter.id, foe.id))
    state = state.with_pair(
        Pair(first, second, action.distance, action.advantage, action.initiative)
    )
    distance = Term(action.distance)
    told = notice("placed", None, *steps, fighter=who(fighter), foe=who(foe), distance=distance)
    if not action.roll_initiative:
        return Outcome(state, (told,))
    return rolls.roll_initiative(state, fighter, foe, tables, dice).after(told)


def open_hostilities(state: State, side: int) -> Outcome[State]:
    openers = [fighter for fighter in state.fighters if fighter.side == side]
    if not openers:
        raise IllegalAction("side.empty")
    named = min(openers, key=lambda fighter: fighter.lurking or fighter.unseen)
    told = notice("opened", Origin.COMPANION, fighter=who(named))
    return Outcome(replace(state, opener=side), (told,))


def direct_blow(state: State, action: DirectBlow, tables: Tables, dice: Dice) -> Outcome[State]:
    target: Fighter = find(state, action.target)
    if not 1 <= action.potency <= MAX_AMOUNT:
        raise IllegalAction("number.out_of_range", low=1, high=MAX_AMOUNT)
    kind, potency = action.kind, action.potency
    blow = strikes.Blow(
        strikes.DIRECT, 0, kind, potency, action.height, past_armour=action.past_armour
    )
    dealt = step("direct.dealt", Origin.HOUSE, kind=Term(kind), potency=potency)
    return with_change(state, strikes.deal(blow, dealt, target, tables, dice))


def _require_characteristic(key: str, tables: Tables) -> None:
    if key and tables.characteristic(key) is None:
        raise IllegalAction("characteristic.unknown")
