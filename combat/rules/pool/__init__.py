"""Megazoria: both fighters roll a pool of d6 at once, and the winner spends the difference."""

from combat.rules.cover import Cover
from combat.rules.deeds import Attempt, Deed
from combat.rules.field import Point
from combat.rules.moving import Move
from combat.rules.pool.actions import (
    Action,
    AllIn,
    CallForRolls,
    Check,
    Declare,
    DirectBlow,
    Evade,
    ImposeOnAll,
    MendEvasion,
    MendRoll,
    OpenHostilities,
    Resolve,
    RollAll,
    RollInitiative,
    RollPool,
    Rule,
    SetPair,
    Spend,
    Stunt,
    TypeBlowDice,
)
from combat.rules.pool.defaults import breaking, choices
from combat.rules.pool.fighters import consequences, correct, enter, refit, revive
from combat.rules.pool.harm import is_standing
from combat.rules.pool.movement import hindrance, speed
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan, Trial
from combat.rules.pool.play import apply, lane, play_on, preview
from combat.rules.pool.recovery import is_dying, mend, stabilised
from combat.rules.pool.revising import strike
from combat.rules.pool.rounds import is_valid, settle
from combat.rules.pool.sheet import (
    Armour,
    Face,
    Health,
    Missile,
    Rating,
    Sheet,
    Shield,
    Weapon,
    Wound,
)
from combat.rules.pool.state import Fighter, Ruling, Shot, State
from combat.rules.pool.stock import (
    ARMOURS,
    MISSILE_WEAPONS,
    NATURAL_WEAPONS,
    SHIELDS,
    STOCK,
    WEAPONS,
)
from combat.rules.pool.tables import Condition, Tables
from combat.rules.pool.words import Design, Distance, Kind, Severity, Zone
from combat.rules.rollers import Roller, SetRoller
from combat.rules.stunts import ProposeStunt
from combat.rules.tactics import Flee, Tactic
