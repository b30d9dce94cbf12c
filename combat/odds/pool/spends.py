"""The odds of a whole spend. The code is with the rules, because tactics choose by it."""

from combat.rules.pool.chances.spends import (
    Dominance,
    Effect,
    Grip,
    SpendOdds,
    Spends,
    disarm_chance,
    fatigue_to_spare,
    points_to_spare,
    puts_out,
)

__all__ = [
    "Dominance",
    "Effect",
    "Grip",
    "SpendOdds",
    "Spends",
    "disarm_chance",
    "fatigue_to_spare",
    "points_to_spare",
    "puts_out",
]
