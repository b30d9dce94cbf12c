"""Taking damage off a fighter, whether it comes from a weapon, a condition or the GM."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import Event, IllegalAction, Named, Origin, Step, Term, step
from combat.rules.three_d6 import damage
from combat.rules.three_d6.actions import DirectDamage
from combat.rules.three_d6.damage import Damage
from combat.rules.three_d6.sheet import Weapon
from combat.rules.three_d6.state import Fighter, State, downfall
from combat.rules.three_d6.tables import Condition, Tables


def hurt(state: State, id: int, taken: Damage, headline: Step, steps: list[Step]) -> Outcome[State]:
    target: Fighter = find(state, id)
    life, stun = max(target.life - taken.life, 0), max(target.stun - taken.stun, 0)
    after = replace(target, health=target.health_at(life, stun))
    left = step("left", Origin.HOUSE, fighter=who(target), life=life, stun=stun)
    event = Event(headline, (*steps, *revealing(target, [left])))
    return Outcome(with_fighters(state, after), (event, *downfall(target, after)))


def afflict(so_far: Outcome[State], id: int, weapon: Weapon, tables: Tables) -> Outcome[State]:
    """Go on to put the weapon's condition on a fighter, if it carries one."""
    condition = conditions.listed(tables.conditions, weapon.condition)
    return so_far.then(conditions.inflict(so_far.state, id, condition))


def direct_damage(state: State, action: DirectDamage) -> Outcome[State]:
    if not action.targets:
        raise IllegalAction("damage.no_targets")
    if min(action.life, action.stun) < 0 or not (action.life or action.stun):
        raise IllegalAction("damage.none")
    done, dealt = Outcome(state), Damage(action.life, action.stun)
    for target in [find(state, id) for id in dict.fromkeys(action.targets)]:
        steps = [step("damage.direct", Origin.HOUSE, life=action.life, stun=action.stun)]
        taken = damage.soak(dealt, action.damage_type, target.sheet, steps, action.soak)
        told: dict[str, Any] = {"target": who(target), "type": Term(action.damage_type)}
        headline = Step("damaged", None, told | taken._asdict())
        done = done.then(hurt(done.state, target.id, taken, headline, steps))
    return done


def suffer(state: State, id: int, condition: Condition) -> Outcome[State]:
    """Deal one turn of a condition's harm to its bearer."""
    bearer, name = find(state, id), Named(condition.name)
    dealt = Damage(condition.life, condition.stun)
    steps = [step("damage.condition", Origin.HOUSE, name=name, life=dealt.life, stun=dealt.stun)]
    taken = damage.soak(dealt, condition.damage_type, bearer.sheet, steps, condition.soak)
    headline = step("suffers", target=who(bearer), name=name, life=taken.life, stun=taken.stun)
    return hurt(state, id, taken, headline, steps)


def revealing(fighter: Fighter, steps: Iterable[Step]) -> list[Step]:
    """Mark steps as giving away the statistics of this fighter alone."""
    return [replace(each, reveals=(fighter.id,)) for each in steps]
