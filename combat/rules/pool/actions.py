"""What can be done in a Megazoria fight."""

from combat.rules.pool.plans import Plan, Trial
from combat.rules.pool.state import Readiness, Ruling
from combat.rules.pool.words import Distance, Height, Kind
from combat.rules.steps import Value


class Declare(Value, frozen=True, tag="declare"):
    """With no `target`, the fighter holds back and only defends."""

    fighter: int
    target: int | None
    characteristic: str
    skill: str
    weapon: str
    readiness: Readiness = Readiness.READY


class CallForRolls(Value, frozen=True, tag="call_for_rolls"):
    """Close the declarations as they stand."""


class RollPool(Value, frozen=True, tag="roll_pool"):
    fighter: int


class RollAll(Value, frozen=True, tag="roll_all"):
    """Close the declarations, and roll for everyone who hasn't.

    `sparing` leaves out those who mean to roll for themselves, unless their dice are typed in.
    """

    sparing: bool = False


class AllIn(Value, frozen=True, tag="all_in"):
    """For 0 `successes`, the tie is left as it is."""

    fighter: int
    successes: int


class Spend(Value, frozen=True, tag="spend"):
    """`revising` is the GM's leave to replace a plan, for instance to ask for a check."""

    fighter: int
    plan: Plan
    revising: bool = False


class Resolve(Value, frozen=True, tag="resolve"):
    """Carry out every plan, with the default for whoever has none, and end the round."""


class Rule(Value, frozen=True, tag="rule"):
    """The GM's say on one fighter. `rearm` gives back every dropped or broken weapon."""

    fighter: int
    ruling: Ruling
    mounted: bool
    fatigue: int
    rearm: bool = False


class ImposeOnAll(Value, frozen=True, tag="impose_on_all"):
    """An empty `characteristic` lets everyone choose again."""

    characteristic: str


class Place(Value, frozen=True, tag="place"):
    """The GM's say on what lies between two fighters."""

    fighter: int
    foe: int
    distance: Distance
    advantage: int | None = None
    initiative: int | None = None
    roll_initiative: bool = False


class OpenHostilities(Value, frozen=True, tag="open_hostilities"):
    side: int


class DirectBlow(Value, frozen=True, tag="direct_blow"):
    """An arrow or a fall."""

    target: int
    kind: Kind
    potency: int
    height: Height = Height.LEVEL


class Check(Value, frozen=True, tag="check"):
    fighter: int
    trial: Trial


Action = (
    Declare
    | CallForRolls
    | RollPool
    | RollAll
    | AllIn
    | Spend
    | Resolve
    | Rule
    | ImposeOnAll
    | Place
    | OpenHostilities
    | DirectBlow
    | Check
)
