"""Opposed 3d6 rolls, with life and stun damage."""

from combat.rules.three_d6.defaults import breaking
from combat.rules.three_d6.movement import hindrance, speed
from combat.rules.three_d6.play import apply, choices, lane
from combat.rules.three_d6.recovery import is_dying, mend, stabilised
from combat.rules.three_d6.sheet import Health, Sheet
from combat.rules.three_d6.state import (
    State,
    consequences,
    correct,
    enter,
    is_standing,
    is_valid,
    refit,
    revive,
)
from combat.rules.three_d6.tables import STOCK, Condition, Tables
from combat.rules.three_d6.turns import settle, strike

__all__ = [
    "STOCK",
    "Condition",
    "Health",
    "Sheet",
    "State",
    "Tables",
    "apply",
    "breaking",
    "choices",
    "consequences",
    "correct",
    "enter",
    "hindrance",
    "is_dying",
    "is_standing",
    "is_valid",
    "lane",
    "mend",
    "refit",
    "revive",
    "settle",
    "speed",
    "stabilised",
    "strike",
]
