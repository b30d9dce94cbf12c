"""What each piece of 3d6 equipment is good for."""

from django.utils.translation import gettext as _

from combat.campaign.appraisal import Appraisal, Figure, Quality, blows, protection
from combat.campaign.emblems import emblem_named
from combat.campaign.grids import inflicts
from combat.campaign.systems import SYSTEMS
from combat.rules.three_d6 import derived, shots
from combat.rules.three_d6.sheet import Armour, Melee, Ranged, Sheet, Weapon
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import DamageType, Kind, Tables
from combat.systems.three_d6.messages import TERMS


def appraise(item: Weapon | Armour, fighter: Fighter | None, tables: Tables) -> Appraisal:
    if isinstance(item, Armour):
        return _armour(item, tables)
    found = _melee(item, tables) if isinstance(item, Melee) else _ranged(item, fighter, tables)
    effect = inflicts(SYSTEMS["3d6"], tables, item.condition)
    emblem = emblem_named(f"{item.key} {item.name}") or found.emblem
    return found._replace(emblem=emblem, uses=[*found.uses, effect])


def _melee(weapon: Melee, tables: Tables) -> Appraisal:
    bonus = getattr(tables.sizes, weapon.size)
    ways = {
        Kind.PIERCING: _("Stabs to kill."),
        Kind.CUTTING: _("Its cuts wound and stun alike."),
        Kind.BLUNT: _("Good for knocking out."),
    }
    figures = [
        Figure(_("damage"), f"{bonus:+} ({TERMS[weapon.size]})", bonus, Quality.HARM),
        Figure(_("ways to strike"), ", ".join(str(TERMS[k]) for k in weapon.kinds)),
    ]
    uses = [blows(bonus, 3, 4), *(ways[kind] for kind in weapon.kinds)]
    return Appraisal("sword", frozenset({"melee"}), uses, figures)


def _ranged(weapon: Ranged, fighter: Fighter | None, tables: Tables) -> Appraisal:
    life, stun, kind = weapon.life, weapon.stun, weapon.damage_type
    uses = [blows(life + stun, 8, 15)] if life + stun and not weapon.radius else []
    if life != stun:
        uses.append(_("Shoots to kill.") if life > stun else _("Good for knocking out."))
    uses += [
        _("Only protection from energy stops it.") * (kind is DamageType.ENERGY),
        _("Strikes the mind.") * (kind is DamageType.MENTAL),
        _("Cover is no help against it.") * weapon.ignores_cover,
        _("Catches everyone near, friends too.") * bool(weapon.radius),
        _("Needs a tripod and a crew.") * weapon.needs_crew,
    ]
    figures = [
        Figure(_("life damage"), life, life, Quality.HARM),
        Figure(_("stun damage"), stun, stun, Quality.HARM),
        Figure(_("damage type"), TERMS[kind]),
    ]
    optional = {
        _("shots"): weapon.shots,
        _("blast radius (m)"): weapon.radius,
        _("greatest range (m)"): weapon.reach,
    }
    figures += [Figure(label, value, value) for label, value in optional.items() if value]
    left = shots.shots_left(fighter, weapon, tables) if fighter else None
    is_used = left is not None and left != (weapon.shots or 1)
    state = _("left: %(count)s") % {"count": left} if is_used else ""
    slots = frozenset({"thrown" if weapon.thrown else "gun"})
    return Appraisal("rifle", slots, uses, figures, state)


def _armour(armour: Armour, tables: Tables) -> Appraisal:
    worn, burden = armour.protection, derived.encumbrance(Sheet(armour=armour), tables)
    uses = [
        protection(worn.physical + worn.energy, 4, 8),
        _("Best against blades and bullets.") * (worn.physical > worn.energy),
        _("Best against energy weapons.") * (worn.physical < worn.energy),
        _("Hampers physical skills.") * bool(burden),
    ]
    labels = _("physical protection"), _("energy protection"), _("mental protection")
    amounts = zip(labels, map(worn.against, DamageType), strict=True)
    figures = [Figure(label, each, each, Quality.PROTECTION) for label, each in amounts]
    figures.append(Figure(_("Encumbrance"), burden, -burden, Quality.BURDEN))
    return Appraisal("armour", frozenset({"armour"}), uses, figures)
