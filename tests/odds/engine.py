"""Ground truth from the rules engine itself: every way the dice can fall, or whole fights."""

from collections import Counter
from math import sqrt
from random import Random

from msgspec.structs import replace

from combat.odds.forecast import Forecast
from combat.rules.dice import Dice
from combat.rules.seam import standing_sides


class _NeedsADie(Exception):
    pass


def every_roll(play):
    """The exact chance of each result of `play(dice)`, from all the ways its dice can fall."""
    chances, pending = Counter(), [()]
    while pending:
        faces = pending.pop()
        left = list(faces)

        def d6(left=left):
            if not left:
                raise _NeedsADie
            return left.pop(0)

        try:
            chances[play(Dice(d6))] += 6 ** -len(faces)
        except _NeedsADie:
            pending += [(*faces, face) for face in range(1, 7)]
    return dict(chances)


def play_fights(rules, state, tables, fights, *, is_dying, seed=0, rounds=200):
    """What comes of pressing "Auto" until the fight is over, many times."""
    dice = Dice.random(Random(seed))
    wins, endings, down, dying = Counter(), Counter(), Counter(), Counter()
    for _ in range(fights):
        now = state if state.round else rules.settle(replace(state, round=1), tables, dice).state
        first = last = now.round
        while now.round - first < rounds and (action := rules.choices(now, tables).default):
            last = now.round
            now = rules.apply(now, action, tables, dice).state
        sides = standing_sides(rules, now, tables)
        if len(sides) <= 1:
            wins.update(sides)
            endings[last - first + 1] += 1
        down.update(each.id for each in now.fighters if not rules.is_standing(each, tables))
        dying.update(each.id for each in now.fighters if is_dying(each))
    return Forecast(
        fights,
        wins={each.side: wins[each.side] / fights for each in state.fighters},
        endings=tuple(endings[n] / fights for n in range(max(endings, default=-1) + 1)),
        down={each.id: down[each.id] / fights for each in state.fighters},
        dying={each.id: dying[each.id] / fights for each in state.fighters},
    )


def disagreements(ours, theirs, sigmas=4):
    """The figures of two forecasts that differ by more than sampling can explain."""
    pairs = {
        (figure, key): (chance, getattr(theirs, figure)[key])
        for figure in ("wins", "down", "dying")
        for key, chance in getattr(ours, figure).items()
    }
    for rounds in range(1, max(len(ours.endings), len(theirs.endings)) + 1):
        pairs["over before", rounds] = sum(ours.endings[:rounds]), sum(theirs.endings[:rounds])
    noise = sum(1 / each.fights for each in (ours, theirs) if each.fights)
    return {
        name: (one, other)
        for name, (one, other) in pairs.items()
        # The last term allows for a few stray fights where a chance is close to 0 or 1.
        if abs(one - other) > sigmas * sqrt(abs(one * (1 - one)) * noise) + 3 * noise
    }
