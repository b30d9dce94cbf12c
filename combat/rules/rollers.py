"""Who rolls each fighter's dice: the app, the GM or their player."""

from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import IllegalAction, Value, notice


class Roller(StrEnum):
    APP = "app"
    GM = "gm"
    PLAYER = "player"


class SetRoller(Value, frozen=True, tag="set_roller"):
    """Say who rolls for a fighter. It lasts until it is changed, and takes no turn."""

    fighter: int
    roller: Roller


class OwnDice(IllegalAction):
    """The app would have rolled for fighters whose dice are reserved. `rolls` are by name."""

    def __init__(self, state: Any, rolls: dict[str, int]) -> None:
        self.rolls, self.fighters = list(rolls), list(dict.fromkeys(rolls.values()))
        super().__init__("dice.own", names=tuple([who(find(state, id)) for id in self.fighters]))


def set_roller(state: Any, action: SetRoller) -> Outcome[Any]:
    fighter = find(state, action.fighter)
    if fighter.roller is action.roller:
        raise IllegalAction("unchanged")
    told = notice(f"roller.{action.roller}", fighter=who(fighter))
    return Outcome(with_fighters(state, replace(fighter, roller=action.roller)), (told,))
