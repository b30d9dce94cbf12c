"""What a shot needs besides its roll: distance, cover, aim and ammunition."""

from msgspec.structs import replace

from combat.rules import field, ranges
from combat.rules.cover import Cover
from combat.rules.ranges import MAX_METRES, LineOfFire
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import IllegalAction, Origin, notice
from combat.rules.three_d6.actions import Aim, Reload
from combat.rules.three_d6.sheet import Ranged, Weapon, is_grenade, weapon_name
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


def shot_between(
    state: State,
    shooter: Fighter,
    target: Fighter,
    metres: float | None = None,
    cover: Cover | None = None,
    weapon: Weapon | None = None,
) -> LineOfFire:
    """Return how far a shot flies and its target's cover, unless `metres` or `cover` overrules it.

    The field gives both when the two stand on it. Otherwise the cover is the one that the GM set,
    and the metres are those last typed for the pair, or else those of the shooter's last shot.
    The `weapon` is the one in hand, unless another is given.
    """
    weapon = weapon or shooter.weapon
    if isinstance(weapon, Ranged) and weapon.ignores_cover:
        cover = cover or Cover.NONE
    cover = cover or field.cover_against(state.field, target.id, shooter.id)
    if metres is None:
        metres = ranges.distance(state, shooter.id, target.id)
    return LineOfFire(shooter.metres if metres is None else metres, cover or target.cover)


def throwing_range(fighter: Fighter, tables: Tables) -> int:
    return fighter.sheet.strength * tables.firefights.throw


def is_in_range(shooter: Fighter, weapon: Ranged, metres: float, tables: Tables) -> bool:
    if weapon.reach and metres > weapon.reach:
        return False
    return not weapon.thrown or metres <= throwing_range(shooter, tables)


def shots_left(fighter: Fighter, weapon: Ranged, tables: Tables) -> int | None:
    """Return what is left in a weapon, or None if it isn't counted. Thrown ones always are."""
    if weapon.thrown or (weapon.shots and tables.options.count_ammunition):
        return fighter.left_of(weapon)
    return None


def require_possible(
    shooter: Fighter, weapon: Ranged, metres: float, crewed: bool, tables: Tables
) -> None:
    if weapon.needs_crew and not crewed:
        raise IllegalAction("attack.crew", weapon=weapon_name(weapon))
    _require_distance(metres)
    if weapon.reach and metres > weapon.reach:
        raise IllegalAction("attack.too_far", weapon=weapon_name(weapon), metres=weapon.reach)
    if not is_in_range(shooter, weapon, metres, tables):
        most = throwing_range(shooter, tables)
        raise IllegalAction("throw.too_far", fighter=who(shooter), metres=most)
    if shots_left(shooter, weapon, tables) == 0:
        raise IllegalAction("attack.empty", weapon=weapon_name(weapon))


def fire(fighter: Fighter, weapon: Ranged, tables: Tables) -> Fighter:
    """Spend one shot, if the weapon's are counted."""
    if shots_left(fighter, weapon, tables) is None:
        return fighter
    one_more = {weapon.key: fighter.fired_from(weapon) + 1}
    if is_grenade(weapon):
        exploded = sorted((dict(fighter.health.exploded) | one_more).items())
        return replace(fighter, health=replace(fighter.health, exploded=tuple(exploded)))
    return replace(fighter, fired=tuple((dict(fighter.fired) | one_more).items()))


def can_reload(fighter: Fighter, tables: Tables) -> bool:
    gun = fighter.weapon
    if not isinstance(gun, Ranged) or gun.thrown:
        return False
    return shots_left(fighter, gun, tables) not in (None, gun.shots)


def reload(state: State, action: Reload, tables: Tables) -> Outcome[State]:
    fighter: Fighter = find(state, action.fighter)
    if not can_reload(fighter, tables):
        raise IllegalAction("reload.needless", fighter=who(fighter))
    fired = tuple([each for each in fighter.fired if each[0] != fighter.in_hand])
    told = notice("reloads", Origin.HOUSE, fighter=who(fighter))
    return Outcome(with_fighters(state, replace(fighter, fired=fired)), (told,))


def aim(state: State, action: Aim) -> Outcome[State]:
    fighter, target = find(state, action.fighter), find(state, action.target)
    require_target(fighter, target)
    if not isinstance(fighter.weapon, Ranged):
        raise IllegalAction("aim.no_weapon", fighter=who(fighter))
    told = notice("aims", Origin.HOUSE, fighter=who(fighter), target=who(target))
    aiming = replace(fighter, aiming=target.id, target=target.id, bare_handed=False)
    if action.metres is not None:
        _require_distance(action.metres)
        state = ranges.remember(state, fighter.id, target.id, action.metres)
    return Outcome(with_fighters(state, aiming), (told,))


def require_target(attacker: Fighter, target: Fighter) -> None:
    if target.id == attacker.id:
        raise IllegalAction("attack.self")
    if not target.present:
        raise IllegalAction("attack.gone", target=who(target))


def _require_distance(metres: float) -> None:
    if not 0 <= metres <= MAX_METRES:
        raise IllegalAction("distance.too_far", km=MAX_METRES // 1000)
