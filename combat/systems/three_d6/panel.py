"""The 3d6 board's action panel."""

from typing import Any

from combat.display.entered import Entered
from combat.rules.steps import Term
from combat.rules.three_d6 import derived
from combat.rules.three_d6.play import default_attack, default_target
from combat.rules.three_d6.sheet import UNARMED, Ranged
from combat.rules.three_d6.state import State
from combat.systems.three_d6.actions import AttackForm, way, ways_to_attack
from combat.systems.three_d6.types import VisibleFight


def context(visible: VisibleFight, entered: Entered) -> dict[str, Any]:
    actor = visible.state.current
    if actor is None or not visible.sees(actor.id):
        return {}
    if not visible.controls(actor.id):
        return {"actor": actor}
    others = [each for each in visible.fighters.values() if each is not actor and each.present]
    foes = [
        each for each in others if each.side != actor.side and each.standing and not each.lurking
    ]
    # Among those the viewer sees, so that the default gives nobody away.
    target = default_target(State(tuple(visible.fighters.values())), actor)
    default = default_attack(actor, target.id if target else 0)
    usual = {
        "target": str(default.target),
        "weapon": way(default.weapon, default.kind),
        "metres": f"{actor.metres:.2f}".rstrip("0").rstrip("."),
        "crewed": "on" * actor.crewed,
    }
    ways = ways_to_attack(actor)
    again = entered.get(AttackForm.subject_for(visible, actor.id), {})
    values = usual | {name: texts[-1] for name, texts in again.items()}
    if values["target"] not in [str(each.id) for each in others]:
        values["target"] = usual["target"]
    if values["weapon"] not in ways:
        values["weapon"] = usual["weapon"]
    return {
        "actor": actor,
        "in_control": True,
        "foes": sorted(foes, key=lambda foe: foe.id),
        "bystanders": [each for each in others if each not in foes],
        "ways": [
            (value, Term("bare_hands" if weapon is UNARMED else kind or "shot"), kind is None)
            for value, (weapon, kind) in ways.items()
        ],
        "values": values,
        "handed_back": bool(again),
        "ranged": isinstance(actor.weapon, Ranged),
        "vac": derived.vac(actor.sheet, visible.tables),
        "vad": derived.vad(actor.sheet, visible.tables),
    }
