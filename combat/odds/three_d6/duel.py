"""The exact odds of a fight between two.

Wounds never weaken an attack, so the number of attacks that it takes to put one fighter out doesn't
depend on what happens to the other. The two numbers are worked out apart, then compared.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from combat.odds.arrays import Floats
from combat.odds.forecast import ROUND_LIMIT, Forecast, unwatched
from combat.rules.three_d6.chances import OPPOSED_ROLL, AttackOdds, attack_odds
from combat.rules.three_d6.defaults import default_attack
from combat.rules.three_d6.sheet import UNARMED
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables
from combat.rules.three_d6.turns import rank

# Far less than a float can add to a chance near 1.
_NEGLIGIBLE = 1e-20


def is_duel(state: State) -> bool:
    standing = [fighter for fighter in state.fighters if fighter.standing]
    return len(standing) == 2 and standing[0].side != standing[1].side


def solve_duel(state: State, tables: Tables, check: Callable[[], None] = unwatched) -> Forecast:
    a, b = (fighter for fighter in state.fighters if fighter.standing)
    a_first = 1.0 if state.round else _wins_initiative(a, b)
    a_falls, a_dies = _chances_of_falling(a, b, tables, check)
    b_falls, b_dies = _chances_of_falling(b, a, tables, check)

    # A blow lands only if whoever strikes it is still up when their turn comes.
    a_strikes = np.maximum(1 - a_falls.cumsum() + a_falls * a_first, 0)
    b_strikes = np.maximum(1 - b_falls.cumsum() + b_falls * (1 - a_first), 0)
    endings = a_strikes * b_falls + b_strikes * a_falls
    a_wins, b_wins = float(a_strikes @ b_falls), float(b_strikes @ a_falls)
    last = np.flatnonzero(endings > _NEGLIGIBLE).max(initial=0)

    return Forecast(
        fights=0,
        wins={each.side: 0.0 for each in state.fighters} | {a.side: a_wins, b.side: b_wins},
        endings=tuple(endings[: last + 1].tolist()),
        down={each.id: 1.0 for each in state.fighters} | {a.id: b_wins, b.id: a_wins},
        dying={each.id: float(not each.life) for each in state.fighters}
        | {a.id: float(b_strikes @ a_dies), b.id: float(a_strikes @ b_dies)},
        losses={each.side: 0.0 for each in state.fighters} | {a.side: b_wins, b.side: a_wins},
        already_down=tuple(each.id for each in state.fighters if not each.standing),
    )


def default_odds(attacker: Fighter, target: Fighter, tables: Tables) -> AttackOdds:
    """The odds of the attack that "Auto" would make on this target, by their sheets alone."""
    action = default_attack(attacker, target.id)
    weapon = attacker.sheet.weapon(action.weapon) or UNARMED
    return attack_odds(
        attacker.sheet, target.sheet, weapon, tables, kind=action.kind, metres=attacker.metres
    )


def _wins_initiative(a: Fighter, b: Fighter) -> float:
    ahead = (
        ways
        for lead, ways in OPPOSED_ROLL.items()
        if rank(a, lead + a.sheet.agility) > rank(b, b.sheet.agility)
    )
    return sum(ahead) / OPPOSED_ROLL.total()


def _chances_of_falling(
    target: Fighter, foe: Fighter, tables: Tables, check: Callable[[], None]
) -> Floats:
    """Return two rows by round: the chances that the target is put out, and that they are dying."""
    odds = default_odds(foe, target, tables)
    fate = np.zeros((2, ROUND_LIMIT + 1))
    by_attack = fate[:, 1:] if foe.acted else fate
    for wounds, ends in enumerate(islice(_wounded(target, odds), ROUND_LIMIT - foe.acted), 1):
        check()
        if ends[0]:
            waits = _chances_of_misses(wounds, odds.hurt, by_attack.shape[1] - wounds)
            by_attack[:, wounds:] += np.outer(ends, waits)
    return fate


def _chances_of_misses(wounds: int, chance: float, count: int) -> Floats:
    """Return the chances that 0, 1, 2... attacks do no harm before this many have wounded."""
    fruitless = np.arange(1, count)
    ratios = (1 - chance) * (fruitless + wounds - 1) / fruitless
    return np.concatenate(([chance**wounds], ratios)).cumprod(dtype=np.float64)


def _wounded(target: Fighter, odds: AttackOdds) -> Iterator[tuple[float, float]]:
    """Yield, for each successive wound, the chances that it puts the target out, and dying."""
    wounds = {taken: chance / odds.hurt for taken, chance in odds.outcomes.items() if any(taken)}
    if not wounds:
        return
    worst_life, worst_stun = map(max, zip(*wounds, strict=True))
    # `before[i, j]` is the chance of standing with `life - i` and `stun - j` left.
    before, life, stun = np.ones((1, 1)), target.life, target.stun
    while True:
        height, width = before.shape
        after = np.zeros((min(height + worst_life, life), min(width + worst_stun, stun)))
        dies = faints = 0.0
        for (down, across), chance in wounds.items():
            alive, awake = max(life - down, 0), max(stun - across, 0)
            survivors = before[:alive, :awake]
            height, width = survivors.shape
            after[down : down + height, across : across + width] += chance * survivors
            dies += chance * before[alive:].sum()
            faints += chance * before[:alive, awake:].sum()
        yield dies + faints, dies
        # Cropping to what can still matter keeps a duel of giants quick.
        rows, columns = (after > _NEGLIGIBLE).nonzero()
        if not len(rows):
            return
        top, left = rows.min(), columns.min()
        before = after[top : rows.max() + 1, left : columns.max() + 1]
        life, stun = life - top, stun - left
