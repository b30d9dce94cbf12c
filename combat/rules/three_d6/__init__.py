"""Opposed 3d6 rolls, with life and stun damage."""

from combat.rules.cover import Cover
from combat.rules.deeds import Attempt, Deed
from combat.rules.field import Point
from combat.rules.moving import Move
from combat.rules.rollers import Roller, SetRoller
from combat.rules.stunts import ProposeStunt
from combat.rules.tactics import Flee, Tactic
from combat.rules.three_d6.actions import (
    Action,
    Aim,
    Attack,
    ChangeWeapon,
    Check,
    DirectDamage,
    Pass,
    Reload,
    Reorder,
    StandUp,
    Stunt,
    Trial,
)
from combat.rules.three_d6.defaults import breaking
from combat.rules.three_d6.effects import hindrance, speed
from combat.rules.three_d6.play import apply, choices, lane, play_on
from combat.rules.three_d6.recovery import is_dying, mend, stabilised
from combat.rules.three_d6.sheet import (
    UNARMED,
    Armour,
    Characteristic,
    Health,
    Melee,
    Protection,
    Ranged,
    Sheet,
    Skill,
)
from combat.rules.three_d6.state import (
    Fighter,
    State,
    consequences,
    correct,
    enter,
    is_standing,
    is_valid,
    refit,
    revive,
)
from combat.rules.three_d6.tables import STOCK, Condition, DamageType, Kind, Size, Soak, Tables
from combat.rules.three_d6.turns import settle, strike
