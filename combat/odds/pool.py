"""Forecasts in the Megazoria system."""

from functools import partial

from combat.odds import comparing
from combat.odds.engine import Engine
from combat.rules.pool import State, Tables

__all__ = ["ENGINE", "covers", "forecast", "threats"]

ENGINE = Engine("combat.rules.pool")
forecast = ENGINE.forecast
threats = partial(comparing.threats, ENGINE)


def covers(state: State, tables: Tables) -> bool:
    """Whether a forecast can do without the engine, which in this system it never can."""
    return False
