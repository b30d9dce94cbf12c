"""What each piece of Megazoria's equipment is good for."""

from django.utils.translation import gettext as _
from msgspec.structs import astuple, replace

from combat.campaign.appraisal import Appraisal, Figure, Quality, blows, protection
from combat.campaign.emblems import emblem_named
from combat.campaign.grids import inflicts
from combat.campaign.systems import SYSTEMS
from combat.models.pool import DESIGNS, ZONES, reach
from combat.models.pool_faces import KINDS, write_faces
from combat.rules.dice import SIDES
from combat.rules.pool import fighters, harm
from combat.rules.pool.sheet import Armour, Missile, Shield, Weapon
from combat.rules.pool.state import Fighter
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import FIGHT, SHOOT, THROW, Distance, Kind, Zone
from combat.systems.pool.sheets import attack_of
from combat.systems.pool.terms import SYSTEM_KEY, in_words, named


def appraise(item: Weapon | Armour | Shield, fighter: Fighter | None, tables: Tables) -> Appraisal:
    if isinstance(item, Weapon):
        return _weapon(item, fighter, tables)
    return _armour(item, tables) if isinstance(item, Armour) else _shield(item, fighter, tables)


def _weapon(weapon: Weapon, fighter: Fighter | None, tables: Tables) -> Appraisal:
    uses, figures = _shot(weapon.missile) if weapon.missile else _blow(weapon)
    uses += [
        _("Takes both hands.") * weapon.two_handed,
        inflicts(SYSTEMS[SYSTEM_KEY], tables, weapon.condition),
    ]
    sturdy = {_("grip"): weapon.grip, _("sturdiness"): weapon.sturdiness}
    figures += [Figure(label, value, value) for label, value in sturdy.items() if value]
    keys = [weapon.missile.speciality] if weapon.missile else weapon.specialities
    if skills := [name for key, name in named(tables.skills).items() if key in keys]:
        figures.append(Figure(_("Speciality"), ", ".join(skills)))
    state = ""
    if fighter:
        figures.insert(0, _dice(weapon, fighter, tables))
        state = _("Weapon broken") * (weapon.key in fighter.broken)
        state = state or _("Weapon on the ground") * (weapon.key in fighter.dropped)
    emblem = emblem_named(f"{weapon.key} {weapon.name}") or "sword"
    return Appraisal(
        emblem, frozenset({"shot" if weapon.missile else "melee"}), uses, figures, state
    )


def _dice(weapon: Weapon, fighter: Fighter, tables: Tables) -> Figure:
    """What the fighter would roll with this weapon in hand."""
    sheet = replace(fighter.sheet, weapons=(weapon,))
    armed = fighters.wield(replace(fighter, sheet=sheet, dropped=(), broken=()), weapon.key, tables)
    armed = replace(armed, shot=fighters.usual_shot(armed, weapon.key, tables))
    attack = attack_of(armed, tables)
    dice = attack.pool.size()
    skill = in_words(tables.name_of_skill(attack.skill))
    # Against an equal, a speciality's dice succeed 3 times in 6, and a general skill's twice.
    successes = dice * (2 if attack.skill in (FIGHT, SHOOT, THROW) else 3)
    return Figure(_("Dice"), f"{dice} ({skill})", successes, Quality.SKILL)


def _blow(weapon: Weapon) -> tuple[list[str], list[Figure]]:
    rolled = (next(f for f in weapon.faces if roll < f.up_to) for roll in range(SIDES))
    potency = sum(face.potency for face in rolled) / SIDES
    uses = [
        blows(potency, 1.5, 2.5),
        _("Works in a grapple.") * (weapon.nearest is Distance.GRAPPLE),
        _("Leaves a hand for a shield.") * bool(weapon.grip and not weapon.two_handed),
        _("Strikes from afar.") * (weapon.farthest is Distance.LONG),
    ]
    return uses, [
        Figure(_("potency"), write_faces(weapon.faces), potency, Quality.HARM),
        Figure(_("distances"), reach(weapon)),
    ]


def _shot(missile: Missile) -> tuple[list[str], list[Figure]]:
    how = _("Thrown up to %(metres)s m.") if missile.thrown else _("Shoots up to %(metres)s m.")
    uses = [how % {"metres": missile.far}, blows(missile.potency, 2, 4)]
    potency = f"{KINDS[missile.kind]} {missile.potency}"
    bands = f"{missile.near}/{missile.middle}/{missile.far} m"
    return [*uses, _("Slow to reload.") * bool(missile.reload)], [
        Figure(_("potency"), potency, missile.potency, Quality.HARM),
        Figure(_("range"), bands, missile.far, Quality.RANGE),
        Figure(_("rounds to reload"), missile.reload, -missile.reload, Quality.RELOADING),
    ]


def _armour(armour: Armour, tables: Tables) -> Appraisal:
    zones = ", ".join(str(ZONES[zone]) for zone in armour.covers)
    zones = _("whole body") if len(armour.covers) == len(Zone) else zones
    uses = [
        protection(sum(map(armour.absorbs, Kind)), 5, 9),
        _("Covers: %(zones)s.") % {"zones": zones},
        _("A blow can find its gaps.") * any(astuple(getattr(tables.designs, armour.design))),
    ]
    absorbed = {KINDS[kind]: armour.absorbs(kind) for kind in Kind}
    figures = [
        *(Figure(label, each, each, Quality.PROTECTION) for label, each in absorbed.items()),
        Figure(_("zones covered"), len(armour.covers), len(armour.covers), Quality.COVER),
        Figure(_("design"), DESIGNS[armour.design]),
    ]
    by_zone = {Zone.TRUNK: "armour", Zone.HEAD: "helmet", Zone.LEAD_LEG: "boot"}
    emblem = next((by_zone[zone] for zone in by_zone if zone in armour.covers), "armour")
    return Appraisal(emblem, frozenset(armour.covers), uses, figures)


def _shield(shield: Shield, fighter: Fighter | None, tables: Tables) -> Appraisal:
    odds = _("%(block)s in 6") % {"block": shield.block}
    figures = [
        Figure(_("block"), odds, shield.block, Quality.COVER),
        Figure(_("absorption"), shield.absorption, shield.absorption, Quality.PROTECTION),
    ]
    is_idle = fighter and not harm.shield_in_use(fighter, tables)
    uses = [_("Catches blows: %(odds)s.") % {"odds": odds}, _("Needs a free hand.")]
    state = _("Can't be used now") if is_idle else ""
    return Appraisal("shield", frozenset({"shield"}), uses, figures, state)
