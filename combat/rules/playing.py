"""Moving a scene on: by a chosen action, or by default choices."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.scene import Casting, Phase, Scene
from combat.rules.seam import Choices, Rules
from combat.rules.staging import Direction, Remark, expire_conditions, require_running
from combat.rules.steps import Event, IllegalAction, Value

NOBODYS_LANE = 0


class Span(StrEnum):
    STEP = "step"
    NPCS = "npcs"
    ROUND = "round"


class Auto(Value, frozen=True, tag="auto"):
    """Default choices: for one step, until only players are awaited, or to the round's end."""

    span: Span = Span.STEP


@dataclass(frozen=True, slots=True)
class Played:
    scene: Scene[Any]
    events: tuple[Event, ...] = ()

    def then(self, action: Any, rules: Rules, dice: Dice) -> "Played":
        scene = self.scene
        if scene.phase is Phase.CLOSED:
            raise IllegalAction("phase.closed")
        if isinstance(action, Auto):
            return _auto(self, action.span, rules, dice)
        if isinstance(action, Direction):
            staged = action.stage(scene, rules, dice)
            scene, events = staged.state, staged.events
        else:
            require_running(scene)
            outcome = rules.apply(scene.state, action, scene.tables, dice)
            scene, events = replace(scene, state=outcome.state), outcome.events
        expired = expire_conditions(scene)
        return Played(expired.state, self.events + events + expired.events)


def choices(scene: Scene[Any], rules: Rules) -> Choices:
    return rules.choices(scene.state, scene.tables) if scene.phase is Phase.RUNNING else Choices()


def lane(action: Any, rules: Rules) -> int | None:
    if isinstance(action, Remark):
        return NOBODYS_LANE
    return None if isinstance(action, Direction | Auto) else rules.lane(action)


def next_npc_action(scene: Scene[Any], waiting: dict[int, Any]) -> Any:
    players = {role.id for role in scene.roles if role.casting is Casting.PLAYER}
    return next((action for actor, action in waiting.items() if actor not in players), None)


def _auto(start: Played, span: Span, rules: Rules, dice: Dice) -> Played:
    require_running(start.scene)
    # NPCs play on into the next round to reach a player, but never fight on alone.
    last_round = start.scene.state.round + (span is Span.NPCS)
    played = start
    while played.scene.state.round <= last_round:
        options = choices(played.scene, rules)
        if options.default is None and played is start:
            raise IllegalAction("auto.over")
        action = (
            next_npc_action(played.scene, options.waiting) if span is Span.NPCS else options.default
        )
        if action is None:
            break
        try:
            played = played.then(action, rules, dice)
        except IllegalAction:
            if played is start:
                raise
            break  # The GM has something to decide; what came before it stands.
        if span is Span.STEP:
            break
    if played is start:
        raise IllegalAction("auto.no_npcs")
    return played
