"""What can be done in a Megazoria fight."""

from combat.rules import stunts
from combat.rules.cover import Cover
from combat.rules.deeds import Attempt
from combat.rules.moving import Move
from combat.rules.pool.plans import Plan, Trial
from combat.rules.pool.state import Readiness, Ruling
from combat.rules.pool.tables import Amount, Condition
from combat.rules.pool.words import Distance, Height, Kind
from combat.rules.rollers import SetRoller
from combat.rules.steps import Value
from combat.rules.tactics import Flee


class Declare(Value, frozen=True, tag="declare"):
    """Choose a target and how to fight. With no `target`, the fighter only defends.

    `others` are the further targets of someone with several attacks; None leaves them to the
    default. The fields after `shooting` are for a shot, and None leaves those as they are measured.
    """

    fighter: int
    target: int | None
    characteristic: str
    skill: str
    weapon: str
    readiness: Readiness = Readiness.READY
    others: tuple[int, ...] | None = None
    shooting: bool = False
    metres: float | None = None
    cover: Cover | None = None
    unaware: bool = False
    # For melee: the GM's ruling that the target is within reach this round, however far they are.
    within_reach: bool = False
    # For a skirmisher's shot: whether they first walk to cover, or away from a foe who is near.
    walks: bool | None = None


class CallForRolls(Value, frozen=True, tag="call_for_rolls"):
    """End the declarations and start the rolling. Whoever hasn't declared keeps their last one."""


class RollPool(Value, frozen=True, tag="roll_pool"):
    fighter: int


class Evade(Value, frozen=True, tag="evade"):
    """Roll a fighter's evasion of the shots aimed at them, ahead of those shots."""

    fighter: int


class RollAll(Value, frozen=True, tag="roll_all"):
    """End the declarations, and roll for everyone who hasn't rolled.

    Fighters whose dice are reserved are skipped unless those were typed in, and so are the shots
    that they have yet to evade. With `sparing`, that goes for everyone who rolls their own.
    """

    sparing: bool = False


class MendRoll(Value, frozen=True, tag="mend_roll"):
    """Replace a fighter's roll of this round. Other rolls stay, as do legal spends."""

    fighter: int


class MendEvasion(Value, frozen=True, tag="mend_evasion"):
    """Replace the roll with which this fighter's shot was evaded."""

    fighter: int


class RollInitiative(Value, frozen=True, tag="roll_initiative"):
    """Settle one of `State.doubts`: the two who tied roll for the initiative."""

    fighter: int
    foe: int


class AllIn(Value, frozen=True, tag="all_in"):
    """Turn a tie into `successes` for both fighters to spend. 0 leaves it a tie."""

    fighter: int
    successes: int


class Spend(Value, frozen=True, tag="spend"):
    """Say how a winner spends their successes. With `revising`, the GM replaces their plan.

    Of several claims, it is the one against `target`, or else the first that has no plan.
    """

    fighter: int
    plan: Plan
    revising: bool = False
    target: int | None = None


class TypeBlowDice(Value, frozen=True, tag="type_blow_dice"):
    """Hand in real dice for a spend that is declared. They are used when the round is resolved."""

    fighter: int
    dice: tuple[tuple[str, str], ...]


class Resolve(Value, frozen=True, tag="resolve"):
    """Carry out every plan and end the round. A winner with no plan uses the default one."""


class Rule(Value, frozen=True, tag="rule"):
    """The GM's ruling on one fighter. `rearm` gives back every dropped or broken weapon."""

    fighter: int
    ruling: Ruling
    mounted: bool
    fatigue: int
    rearm: bool = False


class ImposeOnAll(Value, frozen=True, tag="impose_on_all"):
    """Make everyone fight with one characteristic. An empty one lets them choose again."""

    characteristic: str


class SetPair(Value, frozen=True, tag="place"):
    """The GM sets the distance, advantage and initiative between two fighters."""

    fighter: int
    foe: int
    distance: Distance
    advantage: int | None = None
    initiative: int | None = None
    roll_initiative: bool = False


class OpenHostilities(Value, frozen=True, tag="open_hostilities"):
    """Name the side that attacked first, which holds the initiative until a foe wins it."""

    side: int


class DirectBlow(Value, frozen=True, tag="direct_blow"):
    """A blow that the GM deals outside an exchange, such as a fall or a trap."""

    target: int
    kind: Kind
    potency: int
    height: Height = Height.LEVEL
    past_armour: bool = False


class Check(Value, frozen=True, tag="check"):
    fighter: int
    trial: Trial


class Stunt(stunts.Stunt, frozen=True, tag="stunt"):
    """A ruling on a stunt. Its harm is a blow of this `kind` and `potency` on each victim."""

    check: Trial | None = None
    potency: Amount = 0
    kind: Kind = Kind.BLUNT
    condition: Condition | None = None


Action = (
    Declare
    | CallForRolls
    | RollPool
    | RollAll
    | MendRoll
    | MendEvasion
    | RollInitiative
    | TypeBlowDice
    | AllIn
    | Spend
    | Resolve
    | Rule
    | ImposeOnAll
    | SetPair
    | OpenHostilities
    | DirectBlow
    | Check
    | Move
    | Flee
    | SetRoller
    | Evade
    | Attempt
    | stunts.ProposeStunt
    | Stunt
)
