"""What a fighter's conditions add to their rolls, and what they keep them from doing."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from combat.rules.steps import Named, Origin, Step
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Condition, Tables

# Surprise takes a turn away as a condition does, but lasts for the round.
_SURPRISED = Condition("", "Surprised", loses_turn=True)


class Modifier(NamedTuple):
    """Something added to a total: its step's key, how much, and the name of its condition."""

    key: str
    amount: int
    name: str = ""


def modifiers(
    fighter: Fighter, roll: Literal["attack", "melee_defence", "ranged_defence", "checks"]
) -> list[Modifier]:
    """Return what the fighter's step and each of their conditions add to one of their totals."""
    found = [
        Modifier("condition.modifier", amount, each.name)
        for each in fighter.conditions
        if (amount := getattr(each, roll))
    ]
    if fighter.step and roll in ("attack", "melee_defence"):
        found.insert(
            0, Modifier("total.tougher" if fighter.step > 0 else "total.weaker", fighter.step)
        )
    return found


def help_for(fighter: Fighter, tables: Tables) -> list[Modifier]:
    """Return what each of their helpers adds to their next attack or check."""
    return [Modifier("helped", tables.deeds.help)] * len(fighter.helpers)


def modified(total: int, by: Iterable[Modifier], steps: list[Step] | None = None) -> int:
    """Add the modifiers to a total, with a step for each."""
    for each in by:
        total += each.amount
        if steps is not None:
            named = {"name": Named(each.name)} if each.name else {}
            steps.append(
                Step(each.key, Origin.HOUSE, {"modifier": each.amount, "total": total, **named})
            )
    return total


def disabling(fighter: Fighter) -> Condition | None:
    """Return the condition that makes the fighter lose their turn, if any does."""
    otherwise = _SURPRISED if fighter.surprised else None
    return next((each for each in fighter.conditions if each.loses_turn), otherwise)


def speed(fighter: Fighter, tables: Tables) -> float:
    is_held = any(each.cannot_move or each.loses_turn for each in fighter.conditions)
    return 0 if is_held or fighter.surprised or fighter.grabbing else fighter.sheet.speed


def hindrance(state: State, fighter: Fighter, tables: Tables) -> str:
    if not fighter.standing:
        return "move.out"
    if not speed(fighter, tables):
        return "move.held"
    return "" if fighter is state.current else "turn.not_theirs"
