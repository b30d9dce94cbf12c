"""How many of a party's heroes one foe is a match for.

The foe climbs a ladder of line-ups, from five against one hero to one against them all: up after a
win, and down after a defeat. Its measure is where it hovers, which is where it wins half the time.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from statistics import geometric_mean
from typing import Any

from msgspec.structs import replace

from combat.lib.background import Run
from combat.lib.caches import familiar
from combat.odds.engine import SEED, Check, Engine, quick_dice
from combat.rules.seam import Entrant

FIGHTS = 60
# These first fights only find the right part of the ladder.
_UNCOUNTED = 6
# So many defeats at the bottom, or wins at the top, leave nothing more to learn.
_DECISIVE = 10
# By then it is a stand-off, and the foe stays where it is.
_ROUNDS = 30
_CROWDS = (5, 3, 2)
_GROUPS = (1, 2, 3, 4, 6, 9, 14, 20)


def measures(
    engine: Engine, party: Sequence[Entrant], foes: Mapping[str, Entrant], tables: Any, run: Run
) -> Iterator[dict[str, float]]:
    """Yield the measures so far, by the foes' keys. The foes are measured in order."""
    known = _known(engine, tuple(party), tables)
    new = [foe for foe in dict.fromkeys(foes.values()) if foe not in known]
    figures = run(partial(measure, engine, party, foe, tables) for foe in new)

    def so_far() -> dict[str, float]:
        return {key: known[foe] for key, foe in foes.items() if foe in known}

    yield so_far()
    for foe, figure in zip(new, figures, strict=True):
        known[foe] = figure
        yield so_far()


# A search, or one new foe, would otherwise have the whole list measured again.
@lru_cache(maxsize=32)
def _known(engine: Engine, party: tuple[Entrant, ...], tables: Any) -> dict[Entrant, float]:
    return {}


def measure(
    engine: Engine, party: Sequence[Entrant], foe: Entrant, tables: Any, check: Check
) -> float:
    rules, tables, dice, order = engine.rules, familiar(tables), quick_dice(SEED), Random(SEED)

    def entered(entrant: Entrant, id: int, side: int) -> Any:
        return engine.entering(rules.enter(replace(entrant, id=id, side=side), tables))

    heroes = [entered(each, id, 0) for id, each in enumerate(party, 1)]
    copies = [entered(foe, len(party) + n + 1, 1) for n in range(max(_CROWDS))]
    groups = [*(size for size in _GROUPS if size < len(party)), len(party)]
    ladder = [*((1, crowd) for crowd in _CROWDS), *((size, 1) for size in groups)]
    rung, worth = len(_CROWDS), []
    for _ in range(_UNCOUNTED + FIGHTS):
        size, crowd = ladder[rung]
        state = rules.State(fighters=(*order.sample(heroes, size), *copies[:crowd]), round=1)
        end, _ = engine.play_out(state, tables, dice, check, _ROUNDS)
        sides = {each.side for each in end.fighters if rules.is_standing(each, tables)}
        move = (1 in sides) - (0 in sides)
        # A win at the top counts for more than that rung, and a defeat at the bottom for less.
        is_off = rung + move not in range(len(ladder))
        worth.append(size / crowd * 1.5 ** (move * is_off))
        rung += move * (not is_off)
        if len(worth) == _UNCOUNTED + _DECISIVE and is_off and len(set(worth[_UNCOUNTED:])) == 1:
            break
    return geometric_mean(worth[_UNCOUNTED:])
