"""The two totals of an attack, and all that is added to each. The odds use the same modifiers."""

from msgspec.structs import replace

from combat.rules import field
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.ranges import LineOfFire
from combat.rules.seam import find, with_fighters
from combat.rules.steps import PUBLIC, Origin, Roll, Step, step
from combat.rules.three_d6 import derived, effects
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.effects import Modifier
from combat.rules.three_d6.hurting import revealing
from combat.rules.three_d6.sheet import Melee, Ranged, Sheet, Weapon
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


def attack_modifiers(
    state: State, action: Attack, weapon: Weapon, tables: Tables
) -> list[Modifier]:
    attacker: Fighter = find(state, action.fighter)
    aimed = isinstance(weapon, Ranged) and attacker.aiming == action.target
    is_above = field.elevation(state.field, attacker.id, action.target) > 0
    every = [
        *effects.modifiers(attacker, "attack"),
        *effects.help_for(attacker, tables),
        Modifier("attack.aimed", tables.firefights.aim * aimed),
        Modifier("attack.high_ground", tables.firefights.high_ground * is_above),
        Modifier("attack.modifier", action.modifier),
    ]
    return [each for each in every if each.amount]


def without_help(state: State, id: int) -> State:
    """Use up the help that a fighter had for the roll that they have just made."""
    return with_fighters(state, replace(find(state, id), helpers=()))


def after_attack(state: State, id: int) -> State:
    """Use up what lasts a fighter for one attack: help, and surprise."""
    return with_fighters(state, replace(find(state, id), helpers=(), ambushing=False))


def surprise_modifier(target: Sheet, weapon: Weapon, tables: Tables) -> Modifier:
    """Return what being surprised adds to a defence. Against a shot, it takes VDD away."""
    if isinstance(weapon, Melee):
        return Modifier("defence.surprised", tables.surprise.melee_defence)
    return Modifier("defence.surprised", -derived.vdd(target, tables))


def defence_modifiers(
    state: State, action: Attack, weapon: Weapon, cover: Cover, tables: Tables
) -> list[Modifier]:
    target: Fighter = find(state, action.target)
    surprised = target.surprised or find(state, action.fighter).ambushing
    caught = [surprise_modifier(target.sheet, weapon, tables)] if surprised else []
    if isinstance(weapon, Melee):
        return caught + effects.modifiers(target, "melee_defence")
    bonus = tables.firefights.bonus_for(cover)
    sheltered = [Modifier(f"defence.cover.{cover}", bonus)] if bonus else []
    return caught + sheltered + effects.modifiers(target, "ranged_defence")


def with_attack_value(
    roll: Roll, sheet: Sheet, tables: Tables, *, ranged: bool
) -> tuple[int, list[Step]]:
    """Return a roll plus VAD or VAC, before any modifier, and the steps that explain it."""
    if ranged:
        key, value = "attack.ranged", derived.vad(sheet, tables)
        steps = derived.explain_vad(sheet, tables)
    else:
        key, value = "attack.melee", derived.vac(sheet, tables)
        steps = derived.explain_vac(sheet, tables)
    total = roll.total + value
    steps.append(step(key, Origin.TEXT, rolls=(roll,), roll=roll.total, value=value, total=total))
    return total, steps


def attack_total(
    state: State, action: Attack, weapon: Weapon, tables: Tables, dice: Dice, steps: list[Step]
) -> tuple[int, Roll]:
    attacker: Fighter = find(state, action.fighter)
    roll = dice.roll("attack", 3, by=attacker.id, total_will_do=True)
    total, own = with_attack_value(roll, attacker.sheet, tables, ranged=isinstance(weapon, Ranged))
    total = effects.modified(total, attack_modifiers(state, action, weapon, tables), own)
    steps += revealing(attacker, own) if dice.watched else ()
    return total, roll


def contest(
    state: State, action: Attack, weapon: Weapon, shot: LineOfFire, tables: Tables, dice: Dice
) -> tuple[int, tuple[Roll, ...], list[Step]]:
    """Roll an attack against its target's defence. Return the margin, the rolls and the steps."""
    steps: list[Step] = []
    total, thrown = attack_total(state, action, weapon, tables, dice, steps)
    target, rolls = find(state, action.target), [thrown]
    if isinstance(weapon, Ranged):
        base, vdd = range_base(shot.metres, tables, steps), derived.vdd(target.sheet, tables)
        against, own = base + vdd, derived.explain_vdd(target.sheet, tables)
        own.append(step("defence.ranged", Origin.TEXT, base=base, value=vdd, total=against))
    else:
        rolls.append(roll := dice.roll("defence", 3, by=target.id, total_will_do=True))
        vdc = derived.vdc(target.sheet, tables)
        against, own = roll.total + vdc, derived.explain_vdc(target.sheet, tables)
        own.append(
            step(
                "defence.melee",
                Origin.TEXT,
                rolls=(roll,),
                roll=roll.total,
                value=vdc,
                total=against,
            )
        )
    against = effects.modified(
        against, defence_modifiers(state, action, weapon, shot.cover, tables), own
    )
    steps += revealing(target, own) if dice.watched else ()
    return margin(total, against, steps), tuple(rolls), steps


def range_base(metres: float, tables: Tables, steps: list[Step]) -> int:
    base = tables.ranges.at(metres)
    steps.append(step("range", Origin.TEXT, reveals=PUBLIC, metres=metres, base=base))
    return base


def margin(total: int, against: int, steps: list[Step]) -> int:
    verdict = "margin.hit" if total > against else "margin.miss"
    steps.append(step(verdict, Origin.TEXT, total=total, against=against, margin=total - against))
    return total - against
