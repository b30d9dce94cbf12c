"""What can be done in a 3d6 fight."""

from typing import Annotated

from msgspec import Meta

from combat.rules import stunts
from combat.rules.bands import Amount
from combat.rules.cover import Cover
from combat.rules.deeds import Attempt
from combat.rules.field import Point
from combat.rules.moving import Move
from combat.rules.rollers import SetRoller
from combat.rules.steps import Value
from combat.rules.tactics import Flee
from combat.rules.three_d6.distance import DEFAULT_METRES
from combat.rules.three_d6.sheet import Characteristic
from combat.rules.three_d6.tables import Condition, DamageType, Kind, Soak


class Attack(Value, frozen=True, tag="attack"):
    """Attack with the weapon in hand or bare hands. `kind` is for melee, and the rest for shots.

    With None for `metres`, `cover` or `caught`, the fight's own are used. `caught` are those whom a
    blast catches besides its target. A blast thrown `at` a point of the field has no `target`.
    """

    fighter: int
    target: int
    weapon: str
    kind: Kind | None = None
    metres: float | None = DEFAULT_METRES
    modifier: int = 0
    crewed: bool = False
    cover: Cover | None = None
    caught: tuple[int, ...] | None = None
    at: Point | None = None
    # Whether someone entered the `metres`. Then they are the pair's, even if they are no change.
    typed: bool = False
    # The GM's ruling that a blow reaches its target, whatever the field measures.
    within_reach: bool = False


class Aim(Value, frozen=True, tag="aim"):
    """Spend the turn aiming. `metres`, if given, are remembered for the shot."""

    fighter: int
    target: int
    metres: float | None = None


class Reload(Value, frozen=True, tag="reload"):
    fighter: int


class StandUp(Value, frozen=True, tag="stand_up"):
    fighter: int


class ChangeWeapon(Value, frozen=True, tag="change_weapon"):
    """Take up another weapon. With `free`, the GM lets it happen without spending the turn."""

    fighter: int
    weapon: str
    free: bool = False


class Check(Value, frozen=True, tag="check"):
    """Check the named skill, or the `characteristic` alone if no skill is named."""

    fighter: int
    difficulty: int
    skill: str = ""
    characteristic: Characteristic = Characteristic.AGILITY
    free: bool = False


class Pass(Value, frozen=True, tag="pass"):
    fighter: int


class DirectDamage(Value, frozen=True, tag="direct_damage"):
    targets: tuple[int, ...]
    life: int
    stun: int
    damage_type: DamageType
    soak: Soak = Soak.USUAL


class Reorder(Value, frozen=True, tag="reorder"):
    """Move a fighter to a `position` in the turn order, counting from 1."""

    fighter: int
    position: int


class Trial(Value, frozen=True):
    """What a check tests, whoever rolls it. Someone who lacks its `skill` rolls it at level 0."""

    characteristic: Characteristic
    difficulty: Amount
    skill: Annotated[str, Meta(max_length=200)] = ""
    social: bool = False


class Stunt(stunts.Stunt, frozen=True, tag="stunt"):
    """A ruling on a stunt, which spends the fighter's turn if it is theirs."""

    check: Trial | None = None
    life: Amount = 0
    stun: Amount = 0
    damage_type: DamageType = DamageType.PHYSICAL
    condition: Condition | None = None


Action = (
    Attack
    | ChangeWeapon
    | Check
    | Pass
    | DirectDamage
    | Reorder
    | Move
    | Aim
    | Reload
    | StandUp
    | Flee
    | Attempt
    | stunts.ProposeStunt
    | Stunt
    | SetRoller
)
