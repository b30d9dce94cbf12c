"""Rolling a blow, from the weapon's face to the wound, with every step explained."""

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.pool import blows, fighters, harm
from combat.rules.pool.plans import Hit
from combat.rules.pool.sheet import Weapon, Wound
from combat.rules.pool.state import Fighter
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import Height, Kind, is_human
from combat.rules.seam import Outcome, who
from combat.rules.steps import (
    PUBLIC,
    Arg,
    Event,
    Named,
    Origin,
    Roll,
    Step,
    Term,
    Value,
    notice,
    step,
)

DIRECT = "direct"
# The companion chapter gives the locations for these totals. The rest are house rules.
COMPANION_TOTALS = range(7, 13)


def hit_name(fighter_id: int | str, index: int) -> str:
    """Return the prefix of the names under which a blow's dice are typed in."""
    return f"hit-{fighter_id}-{index}"


def die_name(blow: str, part: str, layer: int | None = None) -> str:
    """Return the name under which one of a blow's rolls is typed in.

    `part` is face, location, shield or armour. `layer` is an index into the sheet's armour.
    """
    return f"{blow}-{part}" if layer is None else f"{blow}-{part}-{layer}"


class Blow(Value, frozen=True):
    """A blow before shield and armour. `by` is the striker's id, or 0 if the GM dealt it.

    One that goes `past_armour` ignores the shield and the hide too.
    """

    name: str
    by: int
    kind: Kind
    potency: int
    height: Height
    hit: Hit = Hit()
    past_armour: bool = False


class Landing(Value, frozen=True):
    """Where a blow landed, the wound that it caused, and the steps that explain both."""

    zone: str
    wound: Wound | None
    steps: list[Step]


def swing(
    name: str,
    striker: Fighter,
    weapon: Weapon,
    hit: Hit,
    height: Height,
    tables: Tables,
    dice: Dice,
) -> tuple[Blow, list[Step]]:
    """Work out a blow's kind of damage and its potency."""
    rolls: tuple[Roll, ...] = ()
    if len(weapon.faces) == 1:
        key, face = "face", weapon.faces[0]
    elif hit.face is not None:
        key, face = "face.chosen", weapon.faces[hit.face]
    else:
        rolls = (dice.roll(die_name(name, "face"), 1, by=striker.id),)
        key, face = "face", blows.face_at(weapon.faces, rolls[0].total)
    strength = blows.strength_bonus(striker.sheet, tables)
    potency = face.potency + strength + hit.power
    blow, own = Blow(name, striker.id, face.kind, potency, height, hit), (striker.id,)
    if not dice.watched:
        return blow, []
    steps = [
        step(
            key, Origin.HOUSE, rolls=rolls, reveals=own, weapon=weapon.named, kind=Term(face.kind)
        ),
        step(
            "potency",
            Origin.HOUSE,
            reveals=own,
            face=face.potency,
            strength=strength,
            power=hit.power,
            potency=potency,
        ),
    ]
    return blow, steps


def fly(name: str, shooter: Fighter, hit: Hit, height: Height) -> tuple[Blow, list[Step]]:
    """Return the blow of the shot that a fighter has rolled."""
    shot = shooter.loosed
    assert shot
    told = step(
        "shot.blow", Origin.HOUSE, reveals=(shooter.id,), kind=Term(shot.kind), potency=shot.potency
    )
    return Blow(name, shooter.id, shot.kind, shot.potency, height, hit), [told]


def land(blow: Blow, target: Fighter, tables: Tables, dice: Dice) -> Landing:
    """Roll a blow's location, shield and armour, and work out its wound."""
    steps: list[Step] = []
    zone = _locate(blow, target.sheet.body, tables, dice, steps)
    left, size = blow.potency, target.sheet.size
    if blow.past_armour:
        steps.append(step("armour.ignored", Origin.HOUSE, reveals=PUBLIC))
    elif left > 0:
        left = _past_guard(blow, zone, target, tables, dice, steps)
    wound = blows.wound(left, zone, tables, size)
    if not dice.watched:
        return Landing(zone, wound, [])
    if wound is None:
        return Landing(zone, None, [*steps, step("wound.none", Origin.HOUSE, potency=left)])
    rule = tables.zone(zone)
    total = blows.less_size(left + rule.modifier, size, tables)
    capped = rule.limb and total >= tables.wounds.mortal.starts_at
    told: dict[str, Arg] = {"potency": left, "zone": tables.name_of_zone(zone)}
    told |= {"modifier": rule.modifier, "total": total, "severity": Term(wound.severity)}
    if size:
        told["change"] = total - left - rule.modifier
    steps.append(Step("wound" + ".sized" * bool(size) + ".limb" * capped, Origin.HOUSE, told))
    return Landing(zone, wound, steps)


def deal(blow: Blow, cause: Step, target: Fighter, tables: Tables, dice: Dice) -> Outcome[Fighter]:
    """Land a blow that no fighter strikes. `cause` is the step that says what dealt it."""
    landing = land(blow, target, tables, dice)
    return suffer(target, replace(landing, steps=[cause, *landing.steps]), None, tables)


def _locate(blow: Blow, body: str, tables: Tables, dice: Dice, steps: list[Step]) -> str:
    count = blows.location_dice(blow.hit.location, blow.height)
    roll = dice.roll(die_name(blow.name, "location"), count, by=blow.by)
    kept = blows.kept_pair(roll.faces, blow.hit.zone, blow.height, tables, body)
    total = roll.faces[kept[0]] + roll.faces[kept[1]]
    zone = blows.zone_at(total, tables, body)
    if not dice.watched:
        return zone
    if blow.height is not Height.LEVEL:
        steps.append(step(f"location.{blow.height}", Origin.COMPANION, reveals=PUBLIC))
    if count > 2:
        aim = tables.name_of_zone(blows.aimed_at(blow.hit.zone, tables, body))
        steps.append(step("location.aimed", Origin.HOUSE, reveals=PUBLIC, zone=aim))
        roll = replace(roll, total=total, marked=kept)
    origin = Origin.COMPANION if total in COMPANION_TOTALS and is_human(zone) else Origin.HOUSE
    name = tables.name_of_zone(zone)
    steps.append(step("location", origin, rolls=(roll,), reveals=PUBLIC, total=total, zone=name))
    return zone


def _past_shield(blow: Blow, target: Fighter, tables: Tables, dice: Dice, steps: list[Step]) -> int:
    shield = harm.shield_in_use(target, tables)
    if shield is None:
        return blow.potency
    roll = _best_of(die_name(blow.name, "shield"), 1 + blow.hit.shield, blow.by, dice)
    blocked = roll.total <= shield.block
    left = blow.potency - shield.absorption * blocked
    if not dice.watched:
        return left
    steps.append(
        step(
            "shield.blocks" if blocked else "shield.missed",
            Origin.HOUSE,
            rolls=(roll,),
            shield=Named(shield.name),
            block=shield.block,
            absorbed=shield.absorption,
            potency=left,
        )
    )
    return left


def _past_guard(
    blow: Blow, zone: str, target: Fighter, tables: Tables, dice: Dice, steps: list[Step]
) -> int:
    """Return the potency that is left after the target's shield and then their armour."""
    left = _past_shield(blow, target, tables, dice, steps)
    for index, layer in enumerate(target.sheet.layers):
        if left <= 0 or not layer.protects(zone):
            continue
        name, kind = Named(layer.name), Term(blow.kind)
        needed = blows.bypassed_on(layer, blow.kind, tables)
        if needed is None:
            steps.append(step("armour.always", Origin.COMPANION, armour=name, kind=kind))
        else:
            roll = _best_of(
                die_name(blow.name, "armour", index), 1 + blow.hit.armour, blow.by, dice
            )
            key = "armour.bypassed" if roll.total >= needed else "armour.holds"
            steps.append(step(key, Origin.COMPANION, rolls=(roll,), armour=name, needed=needed))
            if roll.total >= needed:
                continue
        absorbed = layer.absorbs(blow.kind)
        left -= absorbed
        steps.append(
            step("armour.absorbs", Origin.HOUSE, armour=name, absorbed=absorbed, potency=left)
        )
    return left


def _best_of(name: str, count: int, by: int, dice: Dice) -> Roll:
    roll = dice.roll(name, count, by=by)
    best = max(roll.faces)
    return replace(roll, total=best, marked=(roll.faces.index(best),) if count > 1 else None)


def wounded(target: Fighter, wound: Wound, tables: Tables) -> Fighter:
    hurt = replace(target, health=harm.with_wound(target.health, wound))
    drops = harm.makes_drop(harm.consequence(wound, tables), target.weapon(tables))
    return fighters.lose(hurt, hurt.in_hand, tables) if drops else hurt


def suffer(
    target: Fighter, landing: Landing, striker: Fighter | None, tables: Tables
) -> Outcome[Fighter]:
    """Apply a blow's wound to the target, with events for the blow and its consequences."""
    key, wound = "blow" if striker else "direct", landing.wound
    args: dict[str, Arg] = {"target": who(target), "zone": tables.name_of_zone(landing.zone)}
    args |= {"fighter": who(striker)} if striker else {}
    if wound is None:
        headline = Step(f"{key}.harmless", args=args, reveals=(target.id,))
        return Outcome(target, (Event(headline, tuple(landing.steps)),))

    hurt = wounded(target, wound, tables)
    total = harm.wound_points(hurt.health, tables)
    tally = step(
        "wound.points",
        Origin.HOUSE,
        reveals=(target.id,),
        points=harm.points(wound, tables),
        total=total,
        limit=harm.out_at(target.sheet, tables),
        dice=harm.dice_lost_to_wounds(total, tables),
    )
    headline = Step(key, args=args | {"severity": Term(wound.severity)}, reveals=(target.id,))
    after = fighters.consequences(target, tables, hurt, tables)
    if hurt.in_hand != target.in_hand:
        after = notice("drops_weapon", Origin.HOUSE, fighter=who(target)), *after
    return Outcome(hurt, (Event(headline, (*landing.steps, tally)), *after))
