"""What pages ask about a fight. No question waits: a page asks again until the answer is done.

`asker` is anything that tells one page from another. Its newer question of a kind overtakes its
older one.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from msgspec.structs import replace

from combat.lib import background
from combat.lib.background import Answer
from combat.odds import balancing, comparing, measuring
from combat.odds.engine import Engine, position
from combat.odds.forecast import Forecast
from combat.odds.verdicts import Verdict
from combat.rules.scene import Scene
from combat.rules.seam import Entrant

# Seconds for a forecast of a set number of fights, as long as someone keeps asking for it.
LONGEST = 600


class HasEngine(Protocol):
    @property
    def engine(self) -> Engine: ...


def forecast(
    odds: HasEngine, scene: Scene[Any], asker: Hashable, fights: int | None = None
) -> Answer[Forecast]:
    """How the fight will go. It needs two sides with someone standing."""
    state = position(odds.engine.rules, scene)
    job = partial(odds.engine.refining, state, scene.tables, fights=fights)
    question = "forecast", state, scene.tables, fights
    seconds = LONGEST if fights else background.TIME_LIMIT
    return background.ask(question, job, ("forecast", asker), seconds=seconds)


def measures(
    odds: HasEngine,
    party: Sequence[Entrant],
    foes: Mapping[str, Entrant],
    tables: Any,
    asker: Hashable,
) -> Answer[dict[str, float]]:
    """How many of the party's heroes each foe is a match for, by key. It needs a hero."""
    party = tuple([replace(each, id=0, side=0) for each in party])
    foes = {key: replace(each, id=0, side=0) for key, each in foes.items()}
    job = partial(measuring.measures, odds.engine, party, foes, tables)
    question = "measures", party, tuple(foes.items()), tables
    return background.ask(question, job, ("measures", asker), seconds=LONGEST, patient=True)


def balance(
    odds: HasEngine,
    scene: Scene[Any],
    side: int,
    kinds: Sequence[balancing.Kind],
    aim: Verdict,
    asker: Hashable,
) -> Answer[balancing.Balance]:
    """The counts and steps of these kinds of foe that give this side the verdict `aim`."""
    job = partial(balancing.balance, odds.engine, scene, side, tuple(kinds), aim)
    # A GM who changes the fight meanwhile stops asking, and then needs the workers for a verdict.
    return background.ask(("balance", *job.args), job, ("balance", asker), seconds=60, attention=3)


def comparison(
    odds: HasEngine, states: Mapping[str, Any], tables: Any, asker: Hashable
) -> Answer[comparing.Comparison]:
    """The chance that side 0 wins each of these fights, by key."""
    job = partial(comparing.compare, odds.engine, states, tables, 0)
    return background.ask(("compare", *states.items(), tables), job, ("compare", asker))
