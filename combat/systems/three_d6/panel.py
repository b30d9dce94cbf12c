"""The 3d6 board's action panel."""

from functools import reduce
from typing import Any

from msgspec.structs import replace

from combat.board.entered import Entered
from combat.campaign.narration import number
from combat.rules import conditions, field, ranges
from combat.rules.cover import Cover
from combat.rules.ranges import LineOfFire
from combat.rules.steps import Arg, Term
from combat.rules.tactics import Tactic, least
from combat.rules.three_d6 import derived, effects, shots, tactics
from combat.rules.three_d6.actions import Attack, ChangeWeapon
from combat.rules.three_d6.defaults import chosen_attack, default_action, default_attack, suits
from combat.rules.three_d6.sheet import UNARMED, Ranged
from combat.rules.three_d6.state import Fighter, State
from combat.systems.three_d6.actions import AttackForm, places_to_aim_at, way, ways_to_attack
from combat.systems.three_d6.types import VisibleFight
from combat.web.numbers import as_typed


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
    state = known_state(visible)
    lines = {each.id: shots.shot_between(state, actor, each) for each in others}
    default = _preselected(visible, state, actor, foes) or default_attack(actor, 0)
    usual = {
        "target": str(default.target),
        "weapon": way(default.weapon, default.kind),
        "crewed": "on" * actor.crewed,
    }
    ways, weapon = ways_to_attack(actor), actor.weapon
    gun = weapon if isinstance(weapon, Ranged) else None
    shooting, unarmed = "throw" if gun and gun.thrown else "shot", actor.sheet.unarmed
    again = entered.get(AttackForm.subject_for(visible, actor.id), {})
    values = usual | {name: texts[-1] for name, texts in again.items()}
    if values["target"] not in [str(each.id) for each in others]:
        values["target"] = usual["target"]
    metres = {id: as_typed(shot.metres) for id, shot in lines.items()}
    # Metres that Undo hands back are those of the target whom they were typed for.
    if again.get("metres", [""])[-1] and again.get("target", [""])[-1] == values["target"]:
        metres[int(values["target"])] = again["metres"][-1]
    values["metres"] = metres.get(int(values["target"]), as_typed(actor.metres))
    first = default_action(state, actor, default, visible.tables) if default.target else None
    spare = first.weapon if isinstance(first, ChangeWeapon) and gun is None else ""
    if values["weapon"] not in ways:
        values["weapon"] = usual["weapon"]
    modifiers = effects.modifiers(actor, "attack") + effects.help_for(actor, visible.tables)
    return {
        "actor": actor,
        "in_control": True,
        "foes": sorted(foes, key=lambda foe: foe.id),
        "bystanders": [each for each in others if each not in foes],
        "ways": [
            (value, unarmed if weapon is UNARMED else Term(kind or shooting), kind is None)
            for value, (weapon, kind) in ways.items()
        ],
        "values": values,
        "handed_back": bool(again),
        "ranged": gun is not None,
        "metres": metres,
        "spare": actor.sheet.weapon(spare) if spare and not again else None,
        "notes": {each.id: _notes(state, actor, each, lines[each.id]) for each in others},
        "left": gun and shots.shots_left(actor, gun, visible.tables),
        "can_reload": shots.can_reload(actor, visible.tables),
        "is_down": conditions.is_down(actor),
        "disabling": effects.disabling(actor),
        "caught": again.get("caught", ()),
        "places": places_to_aim_at(visible, actor),
        "is_placed": field.position(state.field, actor.id) is not None,
        "any_beyond_reach": any(field.out_of_reach(state.field, actor.id, id) for id in lines),
        "vac": effects.modified(derived.vac(actor.sheet, visible.tables), modifiers),
        "vad": effects.modified(derived.vad(actor.sheet, visible.tables), modifiers),
    }


def up_next(visible: VisibleFight) -> int:
    fighting = [each for each in visible.fighters.values() if each.fighting]
    order = [each for each in fighting if not each.acted] + fighting
    # The turn of someone unseen is over as far as the viewer can tell.
    later = (each.id for each in order if each is not visible.state.current)
    return next(later, 0) if visible.choices.default else 0


def _preselected(
    visible: VisibleFight, state: State, actor: Fighter, foes: list[Fighter]
) -> Attack | None:
    if visible.is_gm and isinstance(usual := visible.choices.default, Attack):
        return usual
    # A tactic weighs the foes' statistics, so whoever doesn't know those gets the plain choice.
    if not visible.knows(*(foe.id for foe in foes)):
        actor = replace(actor, tactic=Tactic.PLAIN)
    if not visible.is_gm:
        # That choice is blind to distance and to blasts, and a player's run costs them their turn.
        safe = [e for e in foes if suits(state, actor, e, actor.weapon, visible.tables)] or foes
        near = least(safe, lambda foe: tactics.turns_to_reach(state, actor, foe))
        near += [foe for foe in safe if foe.id == actor.target]
        far = {foe.id for foe in foes} - {foe.id for foe in near}
        state = replace(
            state,
            fighters=tuple([each for each in state.fighters if each.id not in far]),
            field=state.field and reduce(field.Field.without_token, far, state.field),
        )
    return chosen_attack(state, actor, visible.tables)


def known_state(visible: VisibleFight) -> State:
    """Return the fight without the fighters and the places that the viewer doesn't see."""
    state = visible.state
    if visible.is_gm:
        return state
    return replace(state, fighters=tuple(visible.fighters.values()), field=visible.field)


def _notes(state: State, actor: Fighter, target: Fighter, shot: LineOfFire) -> list[Arg]:
    """Return what bears on attacking this target: the metres, any cover, and an aim."""
    is_shooter, notes = isinstance(actor.weapon, Ranged), list[Arg]()
    is_measured = field.metres_between(state.field, actor.id, target.id) is not None
    is_typed = ranges.metres_between(state, actor.id, target.id) is not None
    if is_measured or (is_shooter and is_typed):
        notes.append(f"{number(shot.metres)}\N{NO-BREAK SPACE}m")
    elif is_shooter and target.id != actor.target:
        notes.append(Term("unmeasured"))
    if is_shooter and shot.cover is not Cover.NONE:
        notes.append(shot.cover.term)
    if actor.aiming == target.id:
        notes.append(Term("aimed_at"))
    return notes
