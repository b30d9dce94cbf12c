"""The arithmetic of a shot: whether there is one, its dice, and the dice that evade it."""

from msgspec.structs import replace

from combat.rules import field
from combat.rules.cover import Cover
from combat.rules.pool import blows, effects, exchange, movement
from combat.rules.pool.exchange import Pool
from combat.rules.pool.plans import MAX_SUCCESSES
from combat.rules.pool.sheet import Missile
from combat.rules.pool.state import Fighter, Reading, Shot, State
from combat.rules.pool.tables import BandRule, Tables
from combat.rules.pool.words import RangeBand
from combat.rules.ranges import LineOfFire
from combat.rules.steps import Value


class PossibleShot(Value, frozen=True):
    """A shot that can be rolled. `raised` has what each circumstance adds to its threshold."""

    line: LineOfFire
    missile: Missile
    band: RangeBand
    pool: Pool
    plain: int
    raised: tuple[tuple[str, int], ...]
    reading: Reading
    unaware: bool
    evasion: int
    # The target's successes, if they have already rolled those dice.
    evaded: int | None = None


def shot_between(
    state: State,
    shooter: Fighter,
    target: Fighter,
    tables: Tables,
    metres: float | None = None,
    cover: Cover | None = None,
) -> LineOfFire:
    """Measure a shot: on the field if both stand on it. `metres` and `cover` overrule that."""
    if metres is None:
        metres = movement.metres_between(state, shooter, target, tables)
    measured = field.cover_against(state.field, target.id, shooter.id)
    return LineOfFire(metres, cover or measured or target.cover)


def line_to(state: State, shooter: Fighter, target: Fighter, tables: Tables) -> LineOfFire:
    """Measure a shot, with whatever the shooter's declaration overrules for this target."""
    if shooter.shot and shooter.shot.target == target.id:
        return shot_between(state, shooter, target, tables, shooter.shot.metres, shooter.shot.cover)
    return shot_between(state, shooter, target, tables)


def declared(shooter: Fighter) -> tuple[Shot, Missile]:
    shot = shooter.shot
    weapon = shooter.sheet.weapon(shot.weapon) if shot else None
    assert shot
    assert weapon
    assert weapon.missile
    return shot, weapon.missile


def yet_to_shoot(state: State) -> list[Fighter]:
    return [each for each in state.fighters if each.shot and not each.throw and each.shooting_at]


def ammunition_left(fighter: Fighter, tables: Tables) -> int | None:
    """Return their arrows and stones, or None if the campaign doesn't count them."""
    left = max(fighter.sheet.ammunition - fighter.ammunition_used, 0)
    return left if tables.shots.count_ammunition else None


def can_shoot(fighter: Fighter, key: str, tables: Tables) -> bool:
    """Whether they have this weapon to shoot or throw, and something to load it with."""
    weapon = fighter.sheet.weapon(key)
    if weapon is None or weapon.missile is None or not fighter.can_wield(key):
        return False
    return weapon.missile.thrown or ammunition_left(fighter, tables) != 0


def rounds_to_reload(shooter: Fighter) -> int:
    return dict(shooter.unloaded).get(shooter.shot.weapon, 0) if shooter.shot else 0


def obstacle(state: State, shooter: Fighter, target: Fighter, tables: Tables) -> str:
    """Return the key of the reason why this target can't be shot at, or "" if it can."""
    return obstacle_in(line_to(state, shooter, target, tables), declared(shooter)[1])


def obstacle_in(line: LineOfFire, missile: Missile) -> str:
    if line.metres > missile.far:
        return "shot.too_far"
    return "shot.covered" if line.cover is Cover.TOTAL else ""


def band_rule(band: RangeBand, tables: Tables) -> BandRule:
    rule: BandRule = getattr(tables.ranges, band)
    return rule


def plain_threshold(band: RangeBand, speciality: bool, tables: Tables) -> int:
    rule = band_rule(band, tables)
    return rule.speciality if speciality else rule.general


def raised_by(mounted: bool, target_in_melee: bool, tables: Tables) -> dict[str, int]:
    return {
        "shot.mounted": tables.shots.mounted * mounted,
        "shot.into_melee": tables.shots.target_in_melee * target_in_melee,
    }


def cover_dice(cover: Cover, tables: Tables) -> int:
    dice: int = getattr(tables.shots, cover, 0)
    return dice


def reflex_dice(target: Fighter, tables: Tables) -> int:
    """Return the target's reflexes, less their lost dice."""
    return max(exchange.reflex_pool(target, tables).unfloored(), 0)


def potency(shooter: Fighter, missile: Missile, band: RangeBand, tables: Tables) -> int:
    thrown = blows.strength_bonus(shooter.sheet, tables) * missile.thrown
    return max(missile.potency + thrown - band_rule(band, tables).potency_lost, 0)


def characteristic_in_use(shooter: Fighter, shot: Shot, tables: Tables) -> str:
    return exchange.characteristic_imposed(shooter, tables) or shot.characteristic


def shooting_pool(shooter: Fighter, shot: Shot, tables: Tables) -> exchange.Pool:
    characteristic = characteristic_in_use(shooter, shot, tables)
    pool = exchange.check_pool(shooter, characteristic, shot.skill, tables)
    return replace(pool, modifier=shooter.ruling.dice)


def possible_shot(state: State, shooter: Fighter, target: Fighter, tables: Tables) -> PossibleShot:
    """Work out the declared shot at a target to whom there is no `obstacle`."""
    shot, missile = declared(shooter)
    line = line_to(state, shooter, target, tables)
    band = missile.band(line.metres)
    assert band is not None
    pool = shooting_pool(shooter, shot, tables)
    plain = plain_threshold(band, shot.skill != missile.skill, tables)
    in_melee = bool(target.attacking) or any(
        target.id in e.attacking for e in state.fighters if e.target
    )
    raised = raised_by(shooter.mounted, in_melee, tables)
    raised["threshold.ruled"] = int(bool(shooter.ruling.raised))
    needed = effects.within_limits(plain + sum(raised.values()) + effects.threshold(shooter))
    reading = Reading(target.id, min(pool.size(), MAX_SUCCESSES), needed)
    unaware = shot.unaware or shooter.unseen or shooter.ambushing or target.surprised
    evasion = cover_dice(line.cover, tables) + (0 if unaware else reflex_dice(target, tables))
    evasion = min(evasion, MAX_SUCCESSES)
    return PossibleShot(
        line, missile, band, pool, plain, (*raised.items(),), reading, unaware, evasion, shot.evaded
    )
