"""A duel, solved exactly.

Wounds never weaken an attack, so the number of attacks that each fighter can take does not
depend on what happens to the other. The duel is a race between two independent counts.
"""

from collections.abc import Iterator

import numpy as np

from combat.odds.forecast import ROUND_LIMIT, Forecast, Progress, unwatched
from combat.odds.three_d6.attack import NOTHING, OPPOSED_ROLL, AttackOdds, default_odds
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables
from combat.rules.three_d6.turns import rank

# Less than a float can add to a chance near 1.
_NEGLIGIBLE = 1e-17


def is_duel(state: State) -> bool:
    standing = [fighter for fighter in state.fighters if fighter.standing]
    return len(standing) == 2 and standing[0].side != standing[1].side


def solve_duel(state: State, tables: Tables, progress: Progress = unwatched) -> Forecast:
    a, b = (fighter for fighter in state.fighters if fighter.standing)
    a_first = 1.0 if state.round else _wins_initiative(a, b)
    fates = [_fate(a, b, tables), _fate(b, a, tables)]

    a_up = b_up = 1.0
    down, dying = np.zeros(2), np.zeros(2)
    endings = [0.0]
    while a_up * b_up > _NEGLIGIBLE and len(endings) <= ROUND_LIMIT:
        progress(1 - a_up * b_up)
        (a_falls, a_dies, a_stays), (b_falls, b_dies, b_stays) = map(next, fates)
        # A blow lands only if whoever strikes it is still up when their turn comes.
        strikes = np.array([b_stays + b_falls * (1 - a_first), a_stays + a_falls * a_first])
        felled = strikes * (a_falls, b_falls)
        down += felled
        dying += strikes * (a_dies, b_dies)
        endings.append(float(felled.sum()))
        a_up, b_up = a_stays, b_stays

    return Forecast(
        fights=0,
        wins={fighter.side: 0.0 for fighter in state.fighters}
        | {a.side: float(down[1]), b.side: float(down[0])},
        endings=tuple(np.trim_zeros(endings, "b")),
        down={each.id: 1.0 for each in state.fighters}
        | {a.id: float(down[0]), b.id: float(down[1])},
        dying={each.id: float(not each.life) for each in state.fighters}
        | {a.id: float(dying[0]), b.id: float(dying[1])},
    )


def _wins_initiative(a: Fighter, b: Fighter) -> float:
    ahead = (
        ways
        for lead, ways in OPPOSED_ROLL.items()
        if rank(a, lead + a.sheet.agility) > rank(b, b.sheet.agility)
    )
    return sum(ahead) / OPPOSED_ROLL.total()


def _fate(target: Fighter, foe: Fighter, tables: Tables) -> Iterator[tuple[float, float, float]]:
    """Round by round, the chances that the target falls, falls dying, and is still up after it."""
    if foe.acted:
        yield 0.0, 0.0, 1.0
    odds = default_odds(foe, target, tables)
    # The chance of still standing, by life lost (rows) and stun lost (columns).
    standing = np.ones((1, 1))
    while True:
        standing, falls, dies = _attacked(standing, odds, target.life, target.stun)
        yield falls, dies, float(standing.sum())


def _attacked(
    before: np.ndarray, odds: AttackOdds, life: int, stun: int
) -> tuple[np.ndarray, float, float]:
    worst_life, worst_stun = map(max, zip(NOTHING, *odds.damage, strict=True))
    rows, columns = before.shape
    after = np.zeros((min(rows + worst_life, life), min(columns + worst_stun, stun)))
    dies = faints = 0.0
    for taken, ways in odds.damage.items():
        chance = ways / odds.ways
        alive, awake = max(life - taken.life, 0), max(stun - taken.stun, 0)
        survivors = before[:alive, :awake]
        rows, columns = survivors.shape
        after[taken.life : taken.life + rows, taken.stun : taken.stun + columns] += (
            chance * survivors
        )
        if taken != NOTHING:
            dies += chance * before[alive:].sum()
            faints += chance * before[:alive, awake:].sum()
    return after, float(dies + faints), float(dies)
