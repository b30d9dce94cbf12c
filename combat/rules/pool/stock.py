"""The tables and equipment that a new campaign starts with."""

from msgspec.structs import replace

from combat.rules.pool.sheet import Armour, Face, Missile, Shield, Weapon
from combat.rules.pool.tables import (
    Bypass,
    Characteristic,
    Designs,
    ExchangeRules,
    Fatigue,
    Grade,
    Harm,
    Location,
    Skill,
    Tables,
    Unarmed,
    Wounds,
    ZoneRule,
    Zones,
)
from combat.rules.pool.words import (
    COMMON_CHARACTERISTICS,
    DISTANCES,
    FIGHT,
    SHOOT,
    THROW,
    Consequence,
    Design,
    Distance,
    Kind,
    Zone,
)

GRAPPLE, SHORT, MEDIUM, LONG = DISTANCES
PUNCTURE, SLASH, BLUNT = Kind.PUNCTURE, Kind.SLASH, Kind.BLUNT
NATURAL = "natural"


def _skills(*keys: str, speciality: bool = True, unarmed: bool = False) -> list[Skill]:
    return [Skill(key, key.title(), speciality, unarmed) for key in keys]


STOCK = Tables(
    characteristics=tuple(Characteristic(key, key.title()) for key in COMMON_CHARACTERISTICS),
    skills=(
        Skill(FIGHT, "Fight", speciality=False, unarmed=False),
        *_skills("wrestling", "boxing", unarmed=True),
        *_skills("staff", "sword", "axe", "mace", "spear", "knife"),
        Skill(NATURAL, "Natural weapons", speciality=True, unarmed=False),
        *_skills(SHOOT, THROW, speciality=False),
        *_skills("bow", "crossbow", "sling", "javelin", "harpoon"),
    ),
    exchange=ExchangeRules(
        starting_distance=MEDIUM,
        advantage_dice=1,
        dice_per_extra_foe=1,
        initiative_difficulty=4,
        endurance_after_round=10,
    ),
    unarmed=Unarmed(GRAPPLE, SHORT, BLUNT, potency=0),
    locations=(
        Location(2, Zone.REAR_LEG),
        Location(4, Zone.LEAD_LEG),
        Location(5, Zone.BELLY),
        Location(6, Zone.OFF_ARM),
        Location(8, Zone.WEAPON_ARM),
        Location(9, Zone.TRUNK),
        Location(10, Zone.NECK),
        Location(12, Zone.HEAD),
    ),
    zones=Zones(
        head=ZoneRule(1, limb=False, critical=Consequence.OUT),
        neck=ZoneRule(2, limb=False, critical=Consequence.OUT),
        trunk=ZoneRule(1, limb=False, critical=Consequence.OUT),
        weapon_arm=ZoneRule(0, limb=True, critical=Consequence.DROPS_WEAPON),
        off_arm=ZoneRule(0, limb=True, critical=Consequence.LOSES_SHIELD),
        belly=ZoneRule(1, limb=False, critical=Consequence.OUT),
        lead_leg=ZoneRule(0, limb=True, critical=Consequence.LAMED),
        rear_leg=ZoneRule(0, limb=True, critical=Consequence.LAMED),
    ),
    designs=Designs(
        solid=Bypass(None, None, None),
        laminar=Bypass(5, 6, None),
        plates=Bypass(4, 5, None),
        scales=Bypass(5, 5, None),
        mail=Bypass(None, None, None),
    ),
    wounds=Wounds(light=Grade(1, 1), serious=Grade(3, 2), critical=Grade(5, 4), mortal=Grade(7, 4)),
    harm=Harm(strength_divisor=2, points_per_die=2, out_per_endurance=2, out_plus=2),
    fatigue=Fatigue(per_round=1, die_per_endurance=2, spent_per_endurance=10, tiring=2),
)


def key_of(name: str) -> str:
    return name.lower().replace(" ", "_")


def _weapon(
    name: str,
    specialities: str,
    reach: tuple[Distance, Distance],
    hands: int,
    faces: list[tuple[int, Kind, int]],
    grip: int | None = None,
    sturdiness: int | None = None,
    missile: Missile | None = None,
) -> Weapon:
    suited, parts = tuple(specialities.split()), tuple(Face(*face) for face in faces)
    return Weapon(key_of(name), name, suited, *reach, parts, hands == 2, grip, sturdiness, missile)


WEAPONS = (
    _weapon(
        "Knife", "knife wrestling", (GRAPPLE, SHORT), 1, [(3, SLASH, 0), (6, PUNCTURE, 1)], 5, 7
    ),
    _weapon("Sword", "sword", (SHORT, MEDIUM), 1, [(4, SLASH, 2), (6, PUNCTURE, 2)], 5, 7),
    _weapon("Greatsword", "sword", (MEDIUM, LONG), 2, [(5, SLASH, 3), (6, PUNCTURE, 2)], 6, 8),
    _weapon("Axe", "axe", (SHORT, MEDIUM), 1, [(5, SLASH, 3), (6, BLUNT, 2)], 5, 6),
    _weapon("Great axe", "axe", (MEDIUM, MEDIUM), 2, [(5, SLASH, 4), (6, BLUNT, 2)], 6, 6),
    _weapon("Spiked mace", "mace", (SHORT, MEDIUM), 1, [(4, BLUNT, 2), (6, PUNCTURE, 2)], 5, 8),
    _weapon("Spear", "spear", (MEDIUM, LONG), 2, [(5, PUNCTURE, 3), (6, BLUNT, 1)], 6, 6),
    _weapon("Staff", "staff", (MEDIUM, LONG), 2, [(6, BLUNT, 1)], 6, 6),
)

NATURAL_WEAPONS = (
    _weapon("Bite", NATURAL, (GRAPPLE, MEDIUM), 1, [(6, PUNCTURE, 2)]),
    _weapon("Claws", NATURAL, (GRAPPLE, MEDIUM), 1, [(4, SLASH, 2), (6, PUNCTURE, 1)]),
    _weapon("Horns", NATURAL, (SHORT, MEDIUM), 1, [(4, PUNCTURE, 3), (6, BLUNT, 2)]),
    _weapon("Coils", NATURAL, (GRAPPLE, SHORT), 1, [(6, BLUNT, 3)]),
)
VENOMOUS_BITE = replace(
    NATURAL_WEAPONS[0], key="venomous_bite", name="Venomous bite", condition="envenomed"
)


def _launcher(name: str, hands: int, missile: Missile) -> Weapon:
    """Make a bow or a sling, which in melee is no better than a fist."""
    return _weapon(name, "", (SHORT, MEDIUM), hands, [(6, BLUNT, 0)], 5, 5, missile)


def _thrown(name: str, missile: Missile) -> Weapon:
    """Make a thrown weapon, which in melee is a light spear."""
    return _weapon(name, "spear", (SHORT, MEDIUM), 1, [(6, PUNCTURE, 2)], 5, 5, missile)


MISSILE_WEAPONS = (
    _launcher("Simple bow", 2, Missile(SHOOT, "bow", 15, 40, 100, PUNCTURE, 3)),
    _launcher("Composite bow", 2, Missile(SHOOT, "bow", 20, 60, 150, PUNCTURE, 4)),
    _launcher("Crossbow", 2, Missile(SHOOT, "crossbow", 20, 50, 120, PUNCTURE, 5, reload=2)),
    _launcher("Sling", 1, Missile(SHOOT, "sling", 10, 30, 80, BLUNT, 3, reload=1)),
    _thrown("Javelin", Missile(THROW, "javelin", 5, 12, 25, PUNCTURE, 2)),
    _thrown("Harpoon", Missile(THROW, "harpoon", 3, 6, 10, PUNCTURE, 3)),
)

_TORSO = (Zone.TRUNK, Zone.BELLY)
_TORSO_AND_ARMS = (Zone.TRUNK, Zone.WEAPON_ARM, Zone.OFF_ARM, Zone.BELLY)
ARMOURS = (
    Armour("Leather cuirass", Design.SOLID, _TORSO, 1, 1, 1),
    Armour("Mail shirt", Design.MAIL, _TORSO_AND_ARMS, 2, 3, 1),
    Armour("Scale coat", Design.SCALES, _TORSO, 3, 3, 2),
    Armour("Laminar cuirass", Design.LAMINAR, _TORSO, 3, 4, 2),
    Armour("Plate harness", Design.PLATES, tuple(Zone), 4, 4, 3),
    Armour("Helmet", Design.SOLID, (Zone.HEAD,), 3, 3, 2),
    Armour("Greaves", Design.SOLID, (Zone.LEAD_LEG, Zone.REAR_LEG), 2, 2, 2),
)

SHIELDS = (Shield("Buckler", 1, 3), Shield("Round shield", 2, 3), Shield("Great shield", 3, 3))
