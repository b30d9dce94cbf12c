"""What can be done in a 3d6 fight."""

from combat.rules.steps import Value
from combat.rules.three_d6.distance import DEFAULT_METRES
from combat.rules.three_d6.sheet import Characteristic
from combat.rules.three_d6.tables import DamageType, Kind


class Attack(Value, frozen=True, tag="attack"):
    """With the weapon in hand, or with bare hands. `kind` is for melee, `metres` for shots."""

    fighter: int
    target: int
    weapon: str
    kind: Kind | None = None
    metres: float = DEFAULT_METRES
    modifier: int = 0
    crewed: bool = False


class ChangeWeapon(Value, frozen=True, tag="change_weapon"):
    """`free` is the GM's leave to do it without spending the turn."""

    fighter: int
    weapon: str
    free: bool = False


class Check(Value, frozen=True, tag="check"):
    """Of a skill on the sheet, by name, or else of a bare characteristic."""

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
    """`position` counts from 1."""

    fighter: int
    position: int


Action = Attack | ChangeWeapon | Check | Pass | DirectDamage | Reorder
