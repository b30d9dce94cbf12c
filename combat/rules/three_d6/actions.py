"""What can be done in a 3d6 fight."""

from combat.rules.moving import Move
from combat.rules.steps import Value
from combat.rules.three_d6.distance import DEFAULT_METRES
from combat.rules.three_d6.sheet import Characteristic
from combat.rules.three_d6.tables import DamageType, Kind


class Attack(Value, frozen=True, tag="attack"):
    """Attack with the weapon in hand or bare hands. `kind` is for melee, `metres` for shots."""

    fighter: int
    target: int
    weapon: str
    kind: Kind | None = None
    metres: float = DEFAULT_METRES
    modifier: int = 0
    crewed: bool = False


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


class Reorder(Value, frozen=True, tag="reorder"):
    """Move a fighter to a `position` in the turn order, counting from 1."""

    fighter: int
    position: int


Action = Attack | ChangeWeapon | Check | Pass | DirectDamage | Reorder | Move
