"""Lurkers who strike or arrive by themselves, in the round that the GM has set."""

from typing import Any

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.scene import Casting, Phase, Reveal, Scene
from combat.rules.seam import Outcome, Rules, only_lurkers_left, with_fighters
from combat.rules.staging import Disclose, Staged, Strike


def take_cues(scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
    """Bring in those whose round has come, show those who have struck, and drop spent cues."""
    staged = Outcome(scene)
    for each in scene.state.fighters:
        if each.cue and each.unseen and not each.ambushing:
            staged = staged.then(_showing(scene, each.id).stage(staged.state, rules, dice))
    scene = staged.state
    while scene.phase is Phase.RUNNING and (lurkers := due(rules, scene.state, scene.tables)):
        for each in lurkers:
            entrance = Strike(each.id) if each.cue.strikes else _showing(scene, each.id)
            staged = staged.then(entrance.stage(staged.state, rules, dice))
        scene = staged.state
    shown = (each for each in scene.state.fighters if not (each.lurking or each.unseen))
    if spent := [replace(each, cue=None) for each in shown if each.cue]:
        scene = replace(scene, state=with_fighters(scene.state, *spent))
    return Outcome(scene, staged.events)


def _showing(scene: Scene[Any], id: int) -> Disclose:
    return Disclose(id, Reveal.FULL if scene.role(id).casting is Casting.PLAYER else Reveal.NAME)


def due(rules: Rules, state: Any, tables: Any) -> list[Any]:
    """List who comes in now. Nobody waits for a round that the fight would never reach."""
    waiting = [e for e in state.fighters if e.cue and e.lurking and rules.is_standing(e, tables)]
    now = state.round
    if waiting and only_lurkers_left(rules, state, tables):
        now = max(now, min(each.cue.round for each in waiting))
    return [each for each in waiting if each.cue.round <= now]
