"""The adviser. The code is with the rules, because tactics choose by it."""

from combat.rules.pool.chances.adviser import EXHAUSTIVE_UP_TO, Advice, Goal, Mix, Part, advise

__all__ = ["EXHAUSTIVE_UP_TO", "Advice", "Goal", "Mix", "Part", "advise"]
