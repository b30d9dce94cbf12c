"""What a fighter's conditions add to their rolls, and what they keep them from doing."""

from combat.rules.dice import SIDES
from combat.rules.pool.state import Fighter
from combat.rules.steps import Named, Origin, Step, step

EASIEST, HARDEST = 2, SIDES


def dice(fighter: Fighter) -> int:
    """Return the dice that their conditions add, which is usually negative."""
    return sum([each.dice for each in fighter.conditions]) if fighter.conditions else 0


def within_limits(threshold: int) -> int:
    """A 1 always fails and a 6 always succeeds."""
    return min(max(threshold, EASIEST), HARDEST)


def threshold(fighter: Fighter) -> int:
    return sum([each.threshold for each in fighter.conditions]) if fighter.conditions else 0


def explain_threshold(fighter: Fighter, needed: int) -> list[Step]:
    """Return a step for each condition that changes a threshold, which was `needed` before."""
    steps = []
    for each in fighter.conditions:
        if each.threshold:
            needed += each.threshold
            steps.append(
                step(
                    "threshold.condition",
                    Origin.HOUSE,
                    reveals=(fighter.id,),
                    name=Named(each.name),
                    change=each.threshold,
                    threshold=within_limits(needed),
                )
            )
    return steps


def holds_back(fighter: Fighter) -> bool:
    if fighter.surprised or fighter.busy or fighter.stunt:
        return True
    return bool(fighter.conditions) and any(each.holds_back for each in fighter.conditions)


def strikes_from_below(fighter: Fighter) -> bool:
    return bool(fighter.conditions) and any(each.from_below for each in fighter.conditions)


def can_go_all_in(fighter: Fighter) -> bool:
    return not any(each.cannot_go_all_in for each in fighter.conditions)


def can_move(fighter: Fighter) -> bool:
    if fighter.surprised or fighter.busy or fighter.grabbing:
        return False
    return not (fighter.conditions and any(each.cannot_move for each in fighter.conditions))
