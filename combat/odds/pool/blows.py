"""The odds of one blow. The code is with the rules, because tactics choose by it."""

from combat.rules.pool.chances.blows import Anatomy, Blows, Injury

__all__ = ["Anatomy", "Blows", "Injury"]
