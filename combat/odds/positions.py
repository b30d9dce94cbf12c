"""The state that a scene's forecast starts from."""

from typing import Any

from combat.rules.scene import Scene
from combat.rules.seam import Rules, with_everyone_revealed, with_fighters
from combat.rules.staging import taken_by_surprise


def position(rules: Rules, scene: Scene[Any]) -> Any:
    """Return the state with the surprise that is planned, and with lurkers in unless on a cue."""
    state = with_fighters(scene.state, *taken_by_surprise(scene, scene.surprised, rules))
    return with_everyone_revealed(rules, state, scene.tables)
