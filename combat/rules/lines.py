"""Where fighters stand as they come onto a field: each side in a line, facing the centre."""

from collections.abc import Iterable
from itertools import count
from math import cos, radians, sin
from typing import Any

from msgspec.structs import replace

from combat.rules.field import Field, Point, Token, point
from combat.rules.scene import Reveal, Scene

# From the centre to each side's line, in degrees clockwise from east.
BEARINGS = (180, 0, 270, 90, 225, 45)
ROW_LENGTH = 12


def with_everyone_placed(scene: Scene[Any], ids: Iterable[int]) -> Scene[Any]:
    """Put these fighters on the first free spots of their side's line, if there is a field.

    Those who are hidden stand behind the line, and are never stepped around: a gap would tell.
    """
    field: Field | None = scene.state.field
    if field is None:
        return scene
    hidden = {role.id for role in scene.roles if role.reveal is Reveal.HIDDEN}
    sides = {fighter.id: fighter.side for fighter in scene.state.fighters}
    for id in sorted(ids):
        taken = {
            token.at
            for token in field.tokens
            if token.fighter != id and (id in hidden or token.fighter not in hidden)
        }
        spots = (_spot(field.apart, sides[id], number, id in hidden) for number in count())
        # Beyond the field's edge all spots are one, so the search has to end.
        tried = [next(spots) for _ in range(len(taken) + 1)]
        field = field.with_tokens(Token(id, next((s for s in tried if s not in taken), tried[0])))
    return replace(scene, state=replace(scene.state, field=field))


def _spot(apart: float, side: int, number: int, hidden: bool) -> Point:
    """The spots of a line go from its middle outwards, and then a row farther back."""
    gap = min(max(apart / 8, 1), 10)
    row, seat = divmod(number, ROW_LENGTH)
    across = gap * ((seat + 1) // 2) * (1 if seat % 2 else -1)
    back = apart / 2 + gap * (row + 2.5 * hidden)
    east, south = cos(radians(BEARINGS[side])), sin(radians(BEARINGS[side]))
    return point(east * back + abs(south) * across, south * back + abs(east) * across)
