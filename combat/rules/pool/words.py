"""The fixed vocabulary of the game."""

from enum import StrEnum

FIGHT = "fight"
STRENGTH = "strength"
ENDURANCE = "endurance"
REFLEXES = "reflexes"
DEXTERITY = "dexterity"
SHOOT, THROW = "shoot", "throw"
HUMAN = "human"
# Everyone has these; a campaign may add others that only some creatures have.
COMMON_CHARACTERISTICS = ("agility", STRENGTH, DEXTERITY, REFLEXES, ENDURANCE, "will", "charisma")


class Distance(StrEnum):
    GRAPPLE = "grapple"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def rank(self) -> int:
        return DISTANCES.index(self)

    def moved(self, steps: int) -> "Distance":
        return DISTANCES[min(max(self.rank + steps, 0), len(DISTANCES) - 1)]


DISTANCES = tuple(Distance)


class Kind(StrEnum):
    """The kind of damage that a blow deals."""

    PUNCTURE = "puncture"
    SLASH = "slash"
    BLUNT = "blunt"


class Zone(StrEnum):
    """The zones of the human body. Another body's have keys such as "serpent.tail"."""

    HEAD = "head"
    NECK = "neck"
    TRUNK = "trunk"
    WEAPON_ARM = "weapon_arm"
    OFF_ARM = "off_arm"
    BELLY = "belly"
    LEAD_LEG = "lead_leg"
    REAR_LEG = "rear_leg"


_HUMAN_ZONES: dict[str, Zone] = {zone: zone for zone in Zone}


def is_human(zone: str) -> bool:
    return zone in _HUMAN_ZONES


def zone_key(key: str) -> str:
    """Return a human zone's key as a `Zone`, and any other as it is."""
    return _HUMAN_ZONES.get(key, key)


class Design(StrEnum):
    """How a piece of armour is built, which decides how easily a blow gets past it."""

    SOLID = "solid"
    LAMINAR = "laminar"
    PLATES = "plates"
    SCALES = "scales"
    MAIL = "mail"


class Severity(StrEnum):
    LIGHT = "light"
    SERIOUS = "serious"
    CRITICAL = "critical"
    MORTAL = "mortal"

    @property
    def rank(self) -> int:
        return SEVERITIES.index(self)


SEVERITIES = tuple(Severity)


class Consequence(StrEnum):
    """What a critical wound does besides its points."""

    NOTHING = "nothing"
    OUT = "out"
    DROPS_WEAPON = "drops_weapon"
    LOSES_SHIELD = "loses_shield"
    LAMED = "lamed"
    GROUNDED = "grounded"


class Height(StrEnum):
    """Where a blow comes from."""

    LEVEL = "level"
    ABOVE = "above"
    BELOW = "below"


class RangeBand(StrEnum):
    """How far a shot is, for its weapon."""

    NEAR = "near"
    MIDDLE = "middle"
    FAR = "far"
