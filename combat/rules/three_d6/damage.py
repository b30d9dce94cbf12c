"""Work out the damage of a hit from its margin.

Each function appends its explanation to `steps` when given a list. The odds pass none.
"""

from typing import NamedTuple

from combat.rules.cover import Cover
from combat.rules.steps import Origin, Step, Term, step
from combat.rules.three_d6.sheet import Melee, Ranged, Sheet, Weapon, weapon_name
from combat.rules.three_d6.tables import DamageType, Kind, Size, Soak, Tables

Steps = list[Step] | None


class Damage(NamedTuple):
    life: int
    stun: int


def of_hit(
    margin: int,
    attacker: Sheet,
    defender: Sheet,
    weapon: Weapon,
    kind: Kind | None,
    tables: Tables,
    steps: Steps = None,
) -> Damage:
    """What a hit by this margin takes off the defender, after soak."""
    if isinstance(weapon, Ranged):
        return soak(ranged(margin, weapon, tables, steps), weapon.damage_type, defender, steps)
    dealt = melee(margin, attacker, defender, weapon, kind or weapon.kinds[0], tables, steps)
    return soak(dealt, DamageType.PHYSICAL, defender, steps)


def of_blast(
    margin: int, victim: Sheet, weapon: Ranged, cover: Cover, tables: Tables, steps: Steps = None
) -> Damage:
    """What a blast takes off someone caught in it, after cover and soak. It may have missed."""
    told: list[Step] = [] if steps is None else steps
    if cover is Cover.TOTAL:
        told.append(step("blast.sheltered", Origin.HOUSE))
        return Damage(0, 0)
    if margin > 0:
        dealt = ranged(margin, weapon, tables, steps)
    else:
        dealt = Damage(weapon.life, weapon.stun)
        told.append(step("blast.alone", Origin.HOUSE, life=dealt.life, stun=dealt.stun))
    if bonus := tables.firefights.bonus_for(cover):
        life, stun = dealt = Damage(max(dealt.life - bonus, 0), max(dealt.stun - bonus, 0))
        told.append(
            step("blast.cover", Origin.HOUSE, cover=cover.term, bonus=-bonus, life=life, stun=stun)
        )
    return soak(dealt, weapon.damage_type, victim, steps)


def from_margin(margin: int, tables: Tables, steps: Steps = None) -> Damage:
    life, stun = tables.margin_life.at(margin), tables.margin_stun.at(margin)
    if steps is not None:
        steps.append(step("damage.margin", Origin.TEXT, margin=margin, life=life, stun=stun))
    return Damage(life, stun)


def physique_bonus(attacker: Sheet, defender: Sheet, tables: Tables) -> int:
    difference = attacker.physique - defender.physique
    amount = tables.physique.at(abs(difference))
    return -amount if difference < 0 else amount


def melee(
    margin: int,
    attacker: Sheet,
    defender: Sheet,
    weapon: Melee,
    kind: Kind,
    tables: Tables,
    steps: Steps = None,
) -> Damage:
    base = from_margin(margin, tables, steps)
    physique = physique_bonus(attacker, defender, tables)
    size: int = getattr(tables.sizes, weapon.size)
    raw = Damage(base.life + physique + size, base.stun + physique + size)
    life, stun = max(raw.life, 0), max(raw.stun, 0)
    factor = getattr(tables.multipliers, kind)
    dealt = Damage(tables.scaled(life, factor.life), tables.scaled(stun, factor.stun))
    if steps is None:
        return dealt

    steps += [
        step(
            "damage.physique",
            Origin.TEXT,
            own=attacker.physique,
            other=defender.physique,
            bonus=physique,
            life=base.life + physique,
            stun=base.stun + physique,
        ),
        step(
            "damage.size",
            Origin.HOUSE if weapon.size is Size.UNARMED else Origin.TEXT,
            size=Term(weapon.size),
            bonus=size,
            life=raw.life,
            stun=raw.stun,
        ),
    ]
    if raw != (life, stun):
        steps.append(step("damage.floor", Origin.RULING, life=life, stun=stun))
    exact = round(life * factor.life, 4), round(stun * factor.stun, 4)
    steps.append(
        step(
            "damage.kind",
            Origin.TEXT,
            kind=Term(kind),
            life_factor=factor.life,
            stun_factor=factor.stun,
            life=exact[0],
            stun=exact[1],
        )
    )
    if exact != dealt:
        steps.append(step("damage.rounded", Origin.RULING, life=dealt.life, stun=dealt.stun))
    return dealt


def ranged(margin: int, weapon: Ranged, tables: Tables, steps: Steps = None) -> Damage:
    base = from_margin(margin, tables, steps)
    dealt = Damage(base.life + weapon.life, base.stun + weapon.stun)
    if steps is not None:
        steps.append(
            step(
                "damage.weapon",
                Origin.RULING,
                weapon=weapon_name(weapon),
                weapon_life=weapon.life,
                weapon_stun=weapon.stun,
                life=dealt.life,
                stun=dealt.stun,
            )
        )
    return dealt


def soak(
    dealt: Damage,
    damage_type: DamageType,
    target: Sheet,
    steps: Steps = None,
    how: Soak = Soak.USUAL,
) -> Damage:
    if how is not Soak.USUAL and steps is not None:
        steps.append(step(how.value, Origin.HOUSE))
    if how is Soak.UNSOAKED:
        return dealt
    armour = target.armour.protection.against(damage_type) if how is Soak.USUAL else 0
    natural = target.natural.against(damage_type)
    life, stun = dealt.life - armour, dealt.stun - armour - natural
    taken = Damage(max(life, 0), max(stun, 0))
    if steps is not None:
        steps.append(
            step(
                "soak",
                Origin.TEXT,
                type=Term(damage_type),
                armour=armour,
                natural=natural,
                dealt_life=dealt.life,
                dealt_stun=dealt.stun,
                life=life,
                stun=stun,
            )
        )
        if taken != (life, stun):
            steps.append(step("soak.floor", Origin.RULING, life=taken.life, stun=taken.stun))
    return taken
