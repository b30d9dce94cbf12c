"""The state of an encounter: sides, roles and conditions, plus the rule system's own state."""

from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.steps import IllegalAction, Value

MAX_FIGHTERS = 100
MAX_SIDES = 6
MAX_CONDITIONS = 12
MAX_CONDITION_ROUNDS = 1000
MAX_NOTE = 500
MAX_FIGHTER_NAME = 80
MAX_STEP = 3
MAX_CUE = 99

# How much tougher than their sheet a fighter is in one encounter. Below 0, they are weaker.
Toughness = Annotated[int, Meta(ge=-MAX_STEP, le=MAX_STEP)]

S = TypeVar("S")


class Phase(StrEnum):
    """Whether an encounter is being prepared, is being fought, or is over."""

    PREPARED = "prepared"
    RUNNING = "running"
    CLOSED = "closed"


class Casting(StrEnum):
    """What a fighter is: a player's character, a named NPC, or a copy of a template."""

    PLAYER = "player"
    NPC = "npc"
    COPY = "template"


class Reveal(StrEnum):
    """How much the players can see of a fighter."""

    HIDDEN = "hidden"
    NAME = "name"
    HEALTH = "health"
    FULL = "full"


class Reminder(Value, frozen=True):
    """A reminder on a fighter. With no `last_round` it stays until it is removed."""

    name: str
    last_round: int | None = None


class Cue(Value, frozen=True):
    """The round in which a lurker `strikes` from hiding, or else arrives in the open."""

    round: Annotated[int, Meta(ge=1, le=MAX_CUE)]
    strikes: bool = False


class Role(Value, frozen=True):
    """Who a fighter is in the campaign. `number` tells the copies of a template apart.

    `name` replaces the sheet's in this encounter. The name and number of a fighter who has lurked
    from the start are `provisional`: they give way to those of anyone whom the players can see.
    """

    id: Annotated[int, Meta(ge=1, lt=2**31)]
    character: str
    casting: Casting = Casting.COPY
    number: int = 0
    reveal: Reveal = Reveal.NAME
    conditions: Annotated[tuple[Reminder, ...], Meta(max_length=MAX_CONDITIONS)] = ()
    name: str = ""
    provisional: bool = False
    # The only copy that there seems to be, which goes without its number.
    alone: bool = False


class Scene(Value, Generic[S], frozen=True):
    """An encounter at one moment. `tables` and `state` belong to its rule system."""

    sides: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_SIDES)]
    tables: Any
    state: S
    roles: Annotated[tuple[Role, ...], Meta(max_length=MAX_FIGHTERS)] = ()
    phase: Phase = Phase.PREPARED
    # The side that is to be taken by surprise as the fight begins.
    surprised: Annotated[int, Meta(ge=0, lt=MAX_SIDES)] | None = None

    def role(self, fighter_id: int) -> Role:
        for role in self.roles:
            if role.id == fighter_id:
                return role
        raise IllegalAction("fighter.unknown")

    def with_role(self, role: Role) -> "Scene[S]":
        roles = tuple([role if old.id == role.id else old for old in self.roles])
        return replace(self, roles=roles)
