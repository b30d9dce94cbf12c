"""Megazoria: both fighters roll a pool of d6 at once, and the winner spends the difference."""

from combat.rules.pool.defaults import breaking, choices
from combat.rules.pool.fighters import consequences, correct, enter, refit, revive
from combat.rules.pool.harm import is_standing
from combat.rules.pool.movement import hindrance, speed
from combat.rules.pool.play import apply, lane
from combat.rules.pool.recovery import is_dying, mend, stabilised
from combat.rules.pool.revising import strike
from combat.rules.pool.rounds import is_valid, settle
from combat.rules.pool.sheet import Health, Sheet
from combat.rules.pool.state import State
from combat.rules.pool.stock import STOCK
from combat.rules.pool.tables import Condition, Tables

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
