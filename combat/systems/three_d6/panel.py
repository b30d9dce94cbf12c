"""The 3d6 board's action panel."""

from collections.abc import Mapping
from typing import Any

import msgspec

from combat.forms.actions import DICE_PREFIX
from combat.models import Entry
from combat.rules.dice import as_typed
from combat.rules.steps import Step, Term
from combat.rules.three_d6 import derived
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.play import default_attack, default_target
from combat.rules.three_d6.sheet import UNARMED, Ranged
from combat.rules.three_d6.state import State
from combat.systems.three_d6.actions import way, ways_to_attack
from combat.systems.three_d6.types import VisibleFight

ROLLS = ("attack", "defence")


def context(visible: VisibleFight, posted: Mapping[str, str]) -> dict[str, Any]:
    actor = visible.state.current
    if actor is None or not visible.sees(actor.id):
        return {}
    if not visible.controls(actor.id):
        return {"actor": actor}
    others = [each for each in visible.fighters.values() if each is not actor and each.present]
    foes = [each for each in others if each.side != actor.side and each.standing]
    # Among those the viewer sees, so that the default gives nobody away.
    target = default_target(State(tuple(visible.fighters.values())), actor)
    default = default_attack(actor, target.id if target else 0)
    posted_target = next((each.id for each in others if str(each.id) == posted.get("target")), None)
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
        "typed": {roll: posted.get(DICE_PREFIX + roll, "") for roll in ROLLS},
        "ranged": ranged,
        "metres": _written(actor.metres),
        "attack_value": (derived.vad if ranged else derived.vac)(actor.sheet, visible.tables),
    }


def refill(visible: VisibleFight, undone: list[Step]) -> dict[str, str]:
    """An attack that was just undone, whose real dice are still lying on the table."""
    fight, actor = visible.fight, visible.state.current
    has_form = actor is not None and visible.controls(actor.id)
    if not has_form or fight.head.kind != Entry.Kind.UNDO or fight.head.subject is None:
        return {}
    try:
        attack = msgspec.convert(fight.encounter.entries.get(seq=fight.head.subject).action, Attack)
    except msgspec.ValidationError:
        return {}
    rolls = zip(ROLLS, fight.events[0].headline.rolls, strict=False)
    return {
        "target": str(attack.target),
        "weapon": way(attack.weapon, attack.kind),
        "metres": _written(attack.metres),
        "modifier": str(attack.modifier or ""),
        "crewed": "on" * attack.crewed,
        **{DICE_PREFIX + name: as_typed(roll) for name, roll in rolls if roll.typed},
    }


def _written(metres: float) -> str:
    return f"{metres:.2f}".rstrip("0").rstrip(".")
