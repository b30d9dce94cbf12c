"""What a fighter does when nobody chooses for them."""

from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.cover import Cover
from combat.rules.seam import find
from combat.rules.tactics import (
    BreakingPoint,
    Flee,
    Tactic,
    at_breaking_point,
    breaking_point_of,
    skirmish_move,
    tactic_of,
)
from combat.rules.three_d6 import attacks, blasts, effects, shots, tactics
from combat.rules.three_d6.actions import Action, Attack, ChangeWeapon, Pass, Reload, StandUp
from combat.rules.three_d6.sheet import UNARMED, Melee, Ranged, Weapon
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


def choose(state: State, fighter: Fighter, tables: Tables) -> Action | None:
    """Return what the fighter does next by their tactic, or None if they have no foe."""
    attack = chosen_attack(state, fighter, tables)
    if attack is None:
        return None
    if breaking_point_of(fighter) is not BreakingPoint.NEVER and fighter in breaking(state, tables):
        return Flee(fighter.id)
    skirmishes = tactic_of(fighter) is Tactic.SKIRMISH and isinstance(fighter.weapon, Ranged)
    if skirmishes and not effects.disabling(fighter):
        standing = [each for each in state.fighters if each.fighting]
        if move := skirmish_move(state, fighter, standing, effects.speed(fighter, tables)):
            return move
    return default_action(state, fighter, attack, tables)


def chosen_attack(state: State, fighter: Fighter, tables: Tables) -> Attack | None:
    """Return the attack that the fighter's tactic picks, or None if they have no foe."""
    if tactic_of(fighter) is Tactic.PLAIN:
        target = default_target(state, fighter)
        return default_attack(fighter, target.id) if target else None
    foes = _targets(state, fighter)
    foes = [foe for foe in foes if suits(state, fighter, foe, fighter.weapon, tables)] or foes
    foes = [foe for foe in foes if foe.id == fighter.aiming] or foes
    return tactics.best_attack(state, fighter, foes, tables) if foes else None


def breaking(state: State, tables: Tables) -> list[Fighter]:
    standing = [each for each in state.fighters if each.fighting]
    broken = at_breaking_point(state, standing, Fighter.is_badly_wounded, tables)
    return [each for each in broken if effects.speed(each, tables) and not effects.disabling(each)]


def _targets(state: State, fighter: Fighter) -> list[Fighter]:
    foes = [foe for foe in state.fighters if foe.side != fighter.side and foe.fighting]
    foes = [foe for foe in foes if not foe.unseen] or foes
    if isinstance(fighter.weapon, Ranged) and not fighter.bare_handed:
        foes = [foe for foe in foes if not _is_sheltered(state, fighter, foe)] or foes
    return foes


def default_target(state: State, fighter: Fighter) -> Fighter | None:
    """Return the last target if still standing, else the foe with fewest attackers.

    On a tie it is the foe who joined the fight first. Unseen foes count only if all are unseen,
    and for a shooter, those in total cover only if all are in it.
    """
    foes = _targets(state, fighter)
    for foe in foes:
        if foe.id == fighter.target:
            return foe
    attackers = tactics.attackers_beside(state, fighter)
    return min(foes, key=lambda foe: (attackers[foe.id], foe.id), default=None)


def default_attack(fighter: Fighter, target: int) -> Attack:
    """The fighter's last attack again, or a first one with the weapon in hand."""
    weapon = UNARMED if fighter.bare_handed else fighter.weapon
    if isinstance(weapon, Melee):
        kind = fighter.kind if fighter.kind in weapon.kinds else weapon.kinds[0]
        return Attack(fighter.id, target, weapon.key, kind)
    return Attack(fighter.id, target, weapon.key, metres=fighter.metres, crewed=fighter.crewed)


def default_action(state: State, fighter: Fighter, attack: Attack, tables: Tables) -> Action:
    """Return this attack, at the pair's distance, or else what the fighter has to do first.

    That is to stand up for melee, to reload, or to take up a weapon that they can use. A grenade
    is no use beyond their throw, or where a hit would catch a friend.
    """
    if effects.disabling(fighter):
        return Pass(fighter.id)
    weapon = fighter.sheet.weapon(attack.weapon)
    target: Fighter = find(state, attack.target)
    if not isinstance(weapon, Ranged):
        if fighter.is_out_of(fighter.in_hand) and (
            spare := _spare_weapon(state, fighter, target, tables)
        ):
            return ChangeWeapon(fighter.id, spare.key)
        if conditions.is_down(fighter):
            return StandUp(fighter.id)
        return Pass(fighter.id) if attacks.is_stranded(state, fighter, target, tables) else attack
    if shots.shots_left(fighter, weapon, tables) == 0:
        return Reload(fighter.id)
    if _is_sheltered(state, fighter, target):
        return Pass(fighter.id)
    if not suits(state, fighter, target, weapon, tables):
        spare = _spare_weapon(state, fighter, target, tables)
        if spare is None:
            bare = replace(attack, weapon=UNARMED.key, kind=UNARMED.kinds[0])
            return default_action(state, fighter, bare, tables)
        return ChangeWeapon(fighter.id, spare.key)
    return replace(attack, metres=shots.shot_between(state, fighter, target).metres)


def _is_sheltered(state: State, shooter: Fighter, target: Fighter) -> bool:
    return shots.shot_between(state, shooter, target).cover is Cover.TOTAL


def suits(state: State, fighter: Fighter, target: Fighter, weapon: Weapon, tables: Tables) -> bool:
    """Whether the weapon can get to this target, and would catch no friend."""
    if isinstance(weapon, Melee):
        return True
    if weapon.radius:
        caught = blasts.caught_in(state, Attack(fighter.id, target.id, weapon.key), weapon.radius)
        if any(each.side == fighter.side and not each.lurking for each in caught):
            return False
    metres = shots.shot_between(state, fighter, target).metres
    return not fighter.is_out_of(weapon.key) and shots.is_in_range(fighter, weapon, metres, tables)


def _spare_weapon(state: State, fighter: Fighter, target: Fighter, tables: Tables) -> Weapon | None:
    """Return the first other weapon that the fighter can use on this target without a crew."""
    usable = (
        weapon
        for weapon in fighter.sheet.weapons
        if suits(state, fighter, target, weapon, tables)
        and not (isinstance(weapon, Ranged) and weapon.needs_crew)
    )
    return next(usable, None)
