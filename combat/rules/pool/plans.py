"""What a winner may do with their successes."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from combat.rules.pool.tables import Difficulty, ZoneKey
from combat.rules.pool.words import Zone, zone_key
from combat.rules.steps import Value

MAX_SUCCESSES = 100
MAX_WORDS = 200
Successes = Annotated[int, Meta(ge=0, le=MAX_SUCCESSES)]


class Hit(Value, frozen=True):
    """One blow, and the successes spent on it.

    `location`, `shield` and `armour` buy precision: extra dice on that roll. `face` buys weapon
    control: it is an index into the weapon's faces. Aiming at a `zone` is free.
    """

    power: Successes = 0
    location: Successes = 0
    shield: Successes = 0
    armour: Successes = 0
    face: Annotated[int, Meta(ge=0, le=5)] | None = None
    zone: ZoneKey = Zone.HEAD

    def __post_init__(self) -> None:
        force_setattr(self, "zone", zone_key(self.zone))

    @property
    def precision(self) -> int:
        return self.location + self.shield + self.armour

    @property
    def cost(self) -> int:
        return 1 + self.power + self.precision + (self.face is not None)


class Disarm(Value, frozen=True):
    """An attempt to take or break the foe's weapon. Each improvement adds 1 to the roll."""

    breaking: bool = False
    improvements: Successes = 0

    @property
    def cost(self) -> int:
        return 1 + self.improvements


class Manoeuvre(StrEnum):
    """A way of dominating a foe."""

    CLOSE_IN = "close_in"
    BACK_OFF = "back_off"
    POSITION = "position"
    IMPOSE = "impose"
    SPOOK = "spook"
    TIRE = "tire"
    PICK_UP = "pick_up"
    STAND_UP = "stand_up"
    BREAK_AWAY = "break_away"
    OTHER = "other"
    GRAB = "grab"
    KNOCK_DOWN = "knock_down"
    BREAK_FREE = "break_free"


class Trial(Value, frozen=True):
    """What a general check tests: a characteristic, perhaps with a skill, against a difficulty."""

    characteristic: str
    difficulty: Difficulty
    skill: str = ""


class Domination(Value, frozen=True):
    """One manoeuvre, which fails if it has a `check` and the check fails.

    `detail` is the characteristic imposed, the weapon picked up, or the winner's own words.
    """

    move: Manoeuvre
    detail: Annotated[str, Meta(max_length=MAX_WORDS)] = ""
    check: Trial | None = None

    @property
    def cost(self) -> int:
        return 2 if self.move is Manoeuvre.KNOCK_DOWN else 1


class Plan(Value, frozen=True):
    """Everything that a winner spends their successes on, in the order it is carried out."""

    dominations: tuple[Domination, ...] = ()
    disarms: tuple[Disarm, ...] = ()
    hits: tuple[Hit, ...] = ()

    @property
    def cost(self) -> int:
        return sum([each.cost for each in self.dominations + self.disarms + self.hits])
