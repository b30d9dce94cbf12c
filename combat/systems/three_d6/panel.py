"""The 3d6 board's action panel."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from combat.forms.actions import DICE_PREFIX
from combat.models import Entry
from combat.rules.steps import Term
from combat.rules.three_d6 import derived
from combat.rules.three_d6.play import default_attack, default_target
from combat.rules.three_d6.sheet import UNARMED, Ranged
from combat.rules.three_d6.state import State
from combat.systems.three_d6.actions import way, ways_to_attack

if TYPE_CHECKING:
    from combat.visibility import Sight

ROLLS = ("attack", "defence")


def context(sight: "Sight", posted: Mapping[str, str]) -> dict[str, Any]:
    actor = sight.state.current
    if actor is None or not sight.sees(actor.id):
        return {}
    if not sight.controls(actor.id):
        return {"actor": actor}
    others = [each for each in sight.fighters.values() if each is not actor and each.present]
    foes = [each for each in others if each.side != actor.side and each.standing]
    # Among those the viewer sees, so that the default gives nobody away.
    target = default_target(State(tuple(sight.fighters.values())), actor)
    default = default_attack(actor, target.id if target else 0)
    posted_target = next((each.id for each in others if str(each.id) == posted.get("target")), None)
    undone = _typed_and_undone(sight) if sight.is_gm else {}
    ranged = isinstance(actor.weapon, Ranged)
    return {
        "actor": actor,
        "in_control": True,
        "foes": sorted(foes, key=lambda foe: foe.id),
        "bystanders": [each for each in others if each not in foes],
        "chosen_target": posted_target or default.target,
        "ways": [
            (value, Term("bare_hands" if weapon is UNARMED else kind or "shot"))
            for value, (weapon, kind) in ways_to_attack(actor).items()
        ],
        "chosen_way": posted.get("weapon", way(default.weapon, default.kind)),
        "typed": {roll: posted.get(DICE_PREFIX + roll, undone.get(roll, "")) for roll in ROLLS},
        "ranged": ranged,
        "metres": f"{actor.metres:.2f}".rstrip("0").rstrip("."),
        "attack_value": (derived.vad if ranged else derived.vac)(actor.sheet, sight.tables),
    }


def _typed_and_undone(sight: "Sight") -> dict[str, str]:
    """The real dice of an attack that was just undone: they are still lying on the table."""
    events = sight.fight.events if sight.fight.head.kind == Entry.Kind.UNDO else ()
    return {
        name: " ".join(map(str, roll.faces or [roll.total]))
        for event in events
        if "attacker" in event.headline.args
        for name, roll in zip(ROLLS, event.headline.rolls, strict=False)
        if roll.typed
    }
