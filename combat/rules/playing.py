"""Play an action on a scene, or let the default choices play for a while."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from combat.rules.cues import take_cues
from combat.rules.dice import Dice
from combat.rules.moving import Move
from combat.rules.placing import Put
from combat.rules.rollers import OwnDice
from combat.rules.scene import Casting, Phase, Scene
from combat.rules.seam import Choices, Rules, only_lurkers_left
from combat.rules.staging import Direction, Remark, expire_reminders, require_running
from combat.rules.steps import Event, IllegalAction, Value

NOBODYS_LANE = 0


class Span(StrEnum):
    """How long `Auto` plays: one step, until it needs a player, or to the end of the round."""

    STEP = "step"
    NPCS = "npcs"
    ROUND = "round"


class Auto(Value, frozen=True, tag="auto"):
    """Play the default choices for the given span."""

    span: Span = Span.STEP


class Several(Value, frozen=True, tag="several"):
    """Play these actions in order, as one that a single Undo takes back.

    Those that would change nothing are skipped, unless all would. An `Auto` among them counts its
    rounds from the one that the first action was played in.
    """

    actions: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Played:
    """A scene, and the events of the actions that led to it."""

    scene: Scene[Any]
    events: tuple[Event, ...] = ()

    def then(self, action: Any, rules: Rules, dice: Dice) -> "Played":
        """Play one more action, or raise `IllegalAction`."""
        scene = self.scene
        if scene.phase is Phase.CLOSED:
            raise IllegalAction("phase.closed")
        if isinstance(action, Several):
            return _several(self, parts(action), rules, dice)
        if isinstance(action, Auto):
            return _auto(self, action.span, scene.state.round, rules, dice)
        if isinstance(action, Direction):
            staged = action.stage(scene, rules, dice)
            scene, events = staged.state, staged.events
        else:
            require_running(scene)
            outcome = rules.apply(scene.state, action, scene.tables, dice)
            scene, events = replace(scene, state=outcome.state), outcome.events
        if overridden := dice.end_action():
            raise OwnDice(scene.state, overridden)
        cued = take_cues(scene, rules, dice)
        # The app rolls for whoever comes in: to ask for their dice would give them away.
        dice.end_action()
        expired = cued.then(expire_reminders(cued.state))
        return Played(expired.state, self.events + events + expired.events)


def parts(action: Any) -> list[Any]:
    """Return the actions in a `Several`, however deep, or else the action alone."""
    if isinstance(action, Several):
        return [part for each in action.actions for part in parts(each)]
    return [action]


def choices(scene: Scene[Any], rules: Rules) -> Choices:
    """Return what may happen next. There are no choices unless the fight is running."""
    return rules.choices(scene.state, scene.tables) if scene.phase is Phase.RUNNING else Choices()


def lane(action: Any, rules: Rules) -> int | None:
    """Return the action's lane, or None if it must be played on the very latest scene.

    Actions in different lanes don't affect each other, so they can be sent at the same time. A lane
    is a fighter's id, or `NOBODYS_LANE` for a `Remark`.
    """
    if isinstance(action, Several):
        lanes = {lane(part, rules) for part in action.actions}
        return lanes.pop() if len(lanes) == 1 else None
    if isinstance(action, Put):
        return action.fighter
    if isinstance(action, Remark):
        return NOBODYS_LANE
    return None if isinstance(action, Direction | Auto) else rules.lane(action)


def next_npc_action(scene: Scene[Any], waiting: dict[int, Any]) -> Any:
    """Return the default action of the first waiting fighter who isn't a player's character."""
    players = {role.id for role in scene.roles if role.casting is Casting.PLAYER}
    return next((action for actor, action in waiting.items() if actor not in players), None)


def _several(start: Played, actions: list[Any], rules: Rules, dice: Dice) -> Played:
    played, first_round = start, max(start.scene.state.round, 1)
    for action in actions:
        try:
            if isinstance(action, Auto):
                played = _auto(played, action.span, first_round, rules, dice)
            else:
                played = played.then(action, rules, dice)
        except IllegalAction as refusal:
            key = refusal.reason.key
            # The earlier actions may have left Auto nothing to do.
            is_done = key.startswith("auto.") or (isinstance(action, Auto) and key == "dice.own")
            if key != "unchanged" and (played is start or not is_done):
                raise
    if played is start:
        raise IllegalAction("unchanged")
    return played


def _auto(start: Played, span: Span, first_round: int, rules: Rules, dice: Dice) -> Played:
    require_running(start.scene)
    # NPCs may play into the next round to reach a player's turn, but no further.
    last_round = first_round + (span is Span.NPCS)
    if span is Span.STEP:
        last_round = start.scene.state.round
    played = start
    while played.scene.state.round <= last_round:
        options = choices(played.scene, rules)
        if options.default is None and played is start:
            lurkers = only_lurkers_left(rules, start.scene.state, start.scene.tables)
            raise IllegalAction("auto.lurkers" if lurkers else "auto.over")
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
            break  # The GM has to decide this one. Keep what was played so far.
        # A skirmisher's walk is part of the step that it leads to.
        if span is Span.STEP and not isinstance(action, Move):
            break
    if played is start:
        raise IllegalAction("auto.no_npcs")
    return played
