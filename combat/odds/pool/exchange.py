"""The odds of one exchange. The code is with the rules, because tactics choose by it."""

from combat.rules.pool.chances.exchange import (
    FACES,
    ExchangeOdds,
    compare_styles,
    exchange_odds,
    odds_against_target,
    odds_of_shot,
    shot_odds,
    successes,
)

__all__ = [
    "FACES",
    "ExchangeOdds",
    "compare_styles",
    "exchange_odds",
    "odds_against_target",
    "odds_of_shot",
    "shot_odds",
    "successes",
]
