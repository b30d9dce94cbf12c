"""Blows, shots and the GM's direct damage."""

from collections.abc import Iterable

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, Roll, Step, Term, step
from combat.rules.three_d6 import damage, derived
from combat.rules.three_d6.actions import Attack, DirectDamage
from combat.rules.three_d6.damage import Damage
from combat.rules.three_d6.distance import MAX_METRES
from combat.rules.three_d6.sheet import UNARMED, Health, Melee, Ranged, Weapon, weapon_name
from combat.rules.three_d6.state import Fighter, State, downfall
from combat.rules.three_d6.tables import Tables


def attack(state: State, action: Attack, tables: Tables, dice: Dice) -> Outcome[State]:
    attacker: Fighter = find(state, action.fighter)
    target: Fighter = find(state, action.target)
    weapon = _checked_weapon(attacker, target, action)

    steps: list[Step] = []
    total, own_roll = _attack_total(attacker, weapon, action.modifier, tables, dice, steps)
    against, foe_rolls = _defence_total(target, weapon, action.metres, tables, dice, steps)
    margin = total - against
    verdict = "margin.hit" if margin > 0 else "margin.miss"
    steps.append(step(verdict, Origin.TEXT, total=total, against=against, margin=margin))

    state = with_fighters(state, _remember(attacker, weapon, action))
    rolls = (own_roll, *foe_rolls)
    told = {"attacker": who(attacker), "target": who(target), "weapon": weapon_name(weapon)}
    if margin <= 0:
        return Outcome(state, (Event(Step("miss", None, told, rolls), tuple(steps)),))

    taken = damage.of_hit(margin, attacker.sheet, target.sheet, weapon, action.kind, tables, steps)
    headline = Step("hit" if any(taken) else "soaked", None, told | taken._asdict(), rolls)
    return _hurt(state, target, taken, headline, steps)


def direct_damage(state: State, action: DirectDamage) -> Outcome[State]:
    if not action.targets:
        raise IllegalAction("damage.no_targets")
    if min(action.life, action.stun) < 0 or not (action.life or action.stun):
        raise IllegalAction("damage.none")
    events: list[Event] = []
    for target_id in dict.fromkeys(action.targets):
        target = find(state, target_id)
        steps = [step("damage.direct", Origin.HOUSE, life=action.life, stun=action.stun)]
        dealt = Damage(action.life, action.stun)
        taken = damage.soak(dealt, action.damage_type, target.sheet, steps)
        headline = step(
            "damaged",
            target=who(target),
            type=Term(action.damage_type),
            life=taken.life,
            stun=taken.stun,
        )
        outcome = _hurt(state, target, taken, headline, steps)
        state = outcome.state
        events += outcome.events
    return Outcome(state, tuple(events))


def _checked_weapon(attacker: Fighter, target: Fighter, action: Attack) -> Weapon:
    if target.id == attacker.id:
        raise IllegalAction("attack.self")
    if not target.present:
        raise IllegalAction("attack.gone", target=who(target))
    if action.weapon not in (attacker.weapon.key, UNARMED.key):
        raise IllegalAction("attack.not_in_hand", fighter=who(attacker))
    weapon = UNARMED if action.weapon == UNARMED.key else attacker.weapon
    if isinstance(weapon, Melee):
        if action.kind is not None and action.kind not in weapon.kinds:
            raise IllegalAction("attack.kind", weapon=weapon_name(weapon), kind=Term(action.kind))
    elif weapon.needs_crew and not action.crewed:
        raise IllegalAction("attack.crew", weapon=weapon_name(weapon))
    elif not 0 <= action.metres <= MAX_METRES:
        raise IllegalAction("distance.too_far", km=MAX_METRES // 1000)
    return weapon


def _attack_total(
    attacker: Fighter, weapon: Weapon, modifier: int, tables: Tables, dice: Dice, steps: list[Step]
) -> tuple[int, Roll]:
    if isinstance(weapon, Melee):
        key, value = "attack.melee", derived.vac(attacker.sheet, tables)
        own = derived.explain_vac(attacker.sheet, tables)
    else:
        key, value = "attack.ranged", derived.vad(attacker.sheet, tables)
        own = derived.explain_vad(attacker.sheet, tables)
    roll = dice.roll("attack", 3, by=attacker.id, total_will_do=True)
    total = roll.total + value
    own.append(step(key, Origin.TEXT, rolls=(roll,), roll=roll.total, value=value, total=total))
    if modifier:
        total += modifier
        own.append(step("attack.modifier", Origin.HOUSE, modifier=modifier, total=total))
    steps += _about(attacker, own)
    return total, roll


def _defence_total(
    target: Fighter, weapon: Weapon, metres: float, tables: Tables, dice: Dice, steps: list[Step]
) -> tuple[int, tuple[Roll, ...]]:
    if isinstance(weapon, Ranged):
        base, vdd = tables.ranges.at(metres), derived.vdd(target.sheet, tables)
        steps.append(step("range", Origin.TEXT, reveals=PUBLIC, metres=metres, base=base))
        summed = step("defence.ranged", Origin.TEXT, base=base, value=vdd, total=base + vdd)
        steps += _about(target, [*derived.explain_vdd(target.sheet, tables), summed])
        return base + vdd, ()
    roll = dice.roll("defence", 3, by=target.id, total_will_do=True)
    vdc = derived.vdc(target.sheet, tables)
    total = roll.total + vdc
    summed = step(
        "defence.melee", Origin.TEXT, rolls=(roll,), roll=roll.total, value=vdc, total=total
    )
    steps += _about(target, [*derived.explain_vdc(target.sheet, tables), summed])
    return total, (roll,)


def _remember(attacker: Fighter, weapon: Weapon, action: Attack) -> Fighter:
    attacker = replace(attacker, target=action.target, bare_handed=weapon is UNARMED)
    if isinstance(weapon, Ranged):
        return replace(attacker, metres=float(action.metres), crewed=action.crewed)
    return attacker if weapon is UNARMED else replace(attacker, kind=action.kind)


def _hurt(
    state: State, target: Fighter, taken: Damage, headline: Step, steps: list[Step]
) -> Outcome[State]:
    life, stun = max(target.life - taken.life, 0), max(target.stun - taken.stun, 0)
    hurt = replace(target, health=Health(target.sheet.life - life, target.sheet.stun - stun))
    left = step("left", Origin.HOUSE, fighter=who(target), life=life, stun=stun)
    event = Event(headline, (*steps, *_about(target, [left])))
    return Outcome(with_fighters(state, hurt), (event, *downfall(target, hurt)))


def _about(fighter: Fighter, steps: Iterable[Step]) -> list[Step]:
    return [replace(each, reveals=(fighter.id,)) for each in steps]
