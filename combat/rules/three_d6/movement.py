"""When a 3d6 fighter may move on the field, and how fast."""

from combat.rules.three_d6.effects import can_move
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


def speed(fighter: Fighter, tables: Tables) -> float:
    return fighter.sheet.speed if can_move(fighter, tables) else 0


def hindrance(state: State, fighter: Fighter, tables: Tables) -> str:
    if not fighter.standing:
        return "move.out"
    if not speed(fighter, tables):
        return "move.held"
    return "" if fighter is state.current else "turn.not_theirs"
