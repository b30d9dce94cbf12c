"""When a Megazoria fighter may move on the field, and how fast."""

from combat.rules import moving
from combat.rules.field import REACH
from combat.rules.pool import harm
from combat.rules.pool.state import Fighter, Phase, State
from combat.rules.pool.tables import Tables


def speed(fighter: Fighter, tables: Tables) -> float:
    lamed = harm.is_lame(fighter, tables)
    return moving.pace(fighter.sheet.speed, mounted=fighter.mounted, lamed=lamed)


def hindrance(state: State, fighter: Fighter, tables: Tables) -> str:
    if not harm.is_standing(fighter, tables):
        return "move.out"
    if not speed(fighter, tables):
        return "move.held"
    if state.phase is not Phase.DECLARE:
        return "move.not_now"
    return "move.engaged" if is_engaged(state, fighter) else ""


def is_engaged(state: State, fighter: Fighter) -> bool:
    """Whether they began the round within reach of their target, or of someone attacking them."""
    tokens = state.field.by_fighter if state.field else {}
    if fighter.id not in tokens:
        return False
    here = tokens[fighter.id].began(state.round)
    return any(
        here.metres_to(tokens[foe].began(state.round)) <= REACH
        for foe in state.engagements().get(fighter.id, ())
        if foe in tokens
    )
