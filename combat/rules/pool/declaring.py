"""Declaring a melee attack, a shot, or neither."""

from msgspec.structs import replace

from combat.rules import field, ranges, rollers
from combat.rules.moving import ARMS_LENGTH, reach_ruling
from combat.rules.pool import defaults, exchange, fighters, harm, movement, shots
from combat.rules.pool.actions import Declare
from combat.rules.pool.state import Fighter, Readiness, Shot, State
from combat.rules.pool.tables import Tables
from combat.rules.rollers import Roller
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import Arg, Event, IllegalAction, Origin, Step


def declare(state: State, action: Declare, tables: Tables) -> Outcome[State]:
    old: Fighter = find(state, action.fighter)
    if not harm.is_standing(old, tables):
        raise IllegalAction("declare.out", fighter=who(old))
    if old.lurking:
        raise IllegalAction("lurking", fighter=who(old))
    if action.readiness not in (Readiness.DECIDING, old.when_ready):
        old = replace(old, roller=Roller.PLAYER if old.roller is Roller.APP else Roller.APP)
    usual = defaults.declaration(old, tables)
    old = replace(old, walks=action.walks)
    if replace(action, readiness=usual.readiness, walks=usual.walks) == usual:
        # Keep the stored skill, so that a forbidden speciality returns when the GM allows it.
        return Outcome(with_fighters(state, replace(old, readiness=action.readiness)))

    named = [] if action.target is None else [action.target, *(action.others or ())]
    foes = [_foe(state, old, id, tables) for id in dict.fromkeys(named)]
    fighter = replace(old, holding=not foes, readiness=action.readiness)
    if action.shooting:
        state = _shoot(state, fighter, foes, action, tables)
    else:
        state = _strike(state, fighter, foes, action, tables)
    told: dict[str, Arg] = {
        "fighter": who(fighter),
        "characteristic": tables.name_of_characteristic(action.characteristic),
        "skill": tables.name_of_skill(action.skill),
        "weapon": find(state, old.id).weapon(tables).named,
    }
    key, origin = ("shot.declared", Origin.HOUSE) if action.shooting else ("declared", Origin.TEXT)
    if not foes:
        key, origin = "holds_back", Origin.TEXT
    said = [told | {"foe": who(foe)} for foe in foes] or [told]
    events = [Event(Step(key, origin, args, reveals=(old.id,))) for args in said]
    if find(state, old.id).reaches not in (None, old.reaches):
        events.append(reach_ruling(fighter, foes[0]))
    return Outcome(state, tuple(events))


def set_roller(state: State, action: rollers.SetRoller) -> Outcome[State]:
    """Say who rolls for a fighter, who stays ready if they were."""
    changed = rollers.set_roller(state, action)
    fighter: Fighter = find(changed.state, action.fighter)
    if fighter.readiness is not Readiness.DECIDING:
        fighter = replace(fighter, readiness=fighter.when_ready)
    return Outcome(with_fighters(changed.state, fighter), changed.events)


def _foe(state: State, fighter: Fighter, id: int, tables: Tables) -> Fighter:
    foe: Fighter = find(state, id)
    if foe.side == fighter.side or not harm.is_standing(foe, tables):
        raise IllegalAction("declare.no_foe")
    if foe.lurking:
        raise IllegalAction("lurking", fighter=who(foe))
    return foe


def _strike(
    state: State, fighter: Fighter, foes: list[Fighter], action: Declare, tables: Tables
) -> State:
    most = fighter.sheet.attacks
    if len(foes) > most:
        raise IllegalAction("declare.too_many", fighter=who(fighter), most=most)
    if any(foe.unseen for foe in foes[1:]):
        raise IllegalAction("declare.no_foe")
    could = [
        each
        for each in state.fighters
        if each.side != fighter.side and harm.is_fighting(each, tables) and not each.unseen
    ]
    if action.others is not None:
        fewer = len(foes) < min(most, len(could))
        others = tuple([foe.id for foe in foes[1:]])
        fighter = replace(fighter, others=others, most_targets=len(foes) * fewer)
    fighter = replace(
        fighter,
        target=action.target,
        characteristic=action.characteristic,
        skill=action.skill,
        in_hand=action.weapon,
        shot=None,
        reaches=action.target if action.within_reach else None,
    )
    _require_style(fighter, tables)
    state = with_fighters(state, fighter)
    if foes and not movement.in_reach(state, fighter, foes[0], tables):
        _require_free(state, fighter, "declare.pinned", tables)
    return state


def _shoot(
    state: State, fighter: Fighter, foes: list[Fighter], action: Declare, tables: Tables
) -> State:
    _require_shot(fighter, action, tables)
    was_shooting, metres = fighter.shot is not None, action.metres
    if not was_shooting and state.round > 1:
        # Taking up a bow doesn't put metres between them and those they were fighting.
        for foe in movement.pinned_by(state, fighter, tables):
            state = ranges.with_range(state, fighter.id, foe.id, ARMS_LENGTH)
    is_measured = foes and field.metres_between(state.field, fighter.id, foes[0].id) is not None
    if foes and metres is not None and not is_measured:
        state, metres = ranges.with_range(state, fighter.id, foes[0].id, metres), None
    shot = Shot(action.weapon, action.skill, action.characteristic, action.target)
    shot = replace(shot, metres=metres, cover=action.cover, unaware=action.unaware)
    fighter = fighters.wield(fighter, action.weapon, tables)
    fighter = replace(fighter, shot=shot, target=None, others=(), reaches=None)
    state = with_fighters(state, fighter)
    if not was_shooting:
        _require_free(state, fighter, "shot.engaged", tables)
    if foes and (obstacle := shots.obstacle(state, fighter, foes[0], tables)):
        far = shots.declared(fighter)[1].far
        raise IllegalAction(obstacle, foe=who(foes[0]), metres=far)
    return state


def _require_free(state: State, fighter: Fighter, refusal: str, tables: Tables) -> None:
    if movement.pinned_by(state, fighter, tables):
        raise IllegalAction(refusal, fighter=who(fighter))


def _require_shot(fighter: Fighter, action: Declare, tables: Tables) -> None:
    if not shots.can_shoot(fighter, action.weapon, tables):
        raise IllegalAction("shot.nothing", fighter=who(fighter))
    if action.skill not in fighters.shooting_skills(fighter.sheet, action.weapon, tables):
        raise IllegalAction("declare.untrained", fighter=who(fighter))
    if not exchange.has_characteristic(fighter.sheet, action.characteristic, tables):
        raise IllegalAction("characteristic.lacking", fighter=who(fighter))
    if action.others:
        raise IllegalAction("declare.too_many", fighter=who(fighter), most=1)
    if action.metres is not None and not 0 <= action.metres <= ranges.MAX_METRES:
        raise IllegalAction("number.out_of_range", low=0, high=ranges.MAX_METRES)


def _require_style(fighter: Fighter, tables: Tables) -> None:
    if not fighter.can_wield(fighter.in_hand):
        raise IllegalAction("declare.weapon", fighter=who(fighter))
    if not exchange.has_characteristic(fighter.sheet, fighter.characteristic, tables):
        raise IllegalAction("characteristic.lacking", fighter=who(fighter))
    if not exchange.knows(fighter.sheet, fighter.skill, tables):
        raise IllegalAction("declare.untrained", fighter=who(fighter))
    weapon = fighter.weapon(tables)
    if not exchange.suits(fighter.skill, weapon, fighter.ruling):
        key = "declare.unsuited" if fighter.ruling.speciality is None else "declare.forbidden"
        raise IllegalAction(key, skill=tables.name_of_skill(fighter.skill), weapon=weapon.named)
