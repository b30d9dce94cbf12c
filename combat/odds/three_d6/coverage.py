"""Which fights the array simulator and the exact duel can work out. The engine plays the rest."""

from typing import Any

from msgspec.structs import fields

from combat.odds.three_d6 import conditions
from combat.rules.conditions import comparable
from combat.rules.cover import Cover
from combat.rules.scene import MAX_CONDITIONS
from combat.rules.three_d6 import shots
from combat.rules.three_d6.sheet import Ranged
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables

_STATE = "fighters round ranges"
_FIGHTER = """id name side sheet health status in_hand initiative acted target kind metres
    bare_handed crewed moved cover fired roller"""
_SHEET = """physique strength agility endurance intuition life stun natural skills weapons wielded
    armour speed"""
_WEAPON = "key name size kinds life stun damage_type needs_crew shots"


def uses_only(value: Any, known: str) -> bool:
    """Whether every field but the `known` ones, which spaces separate, has its default.

    So a field that is added for a new rule sends the fights that use it to the engine.
    """
    others = [each for each in fields(value) if each.name not in known.split()]
    return all(getattr(value, each.name) == each.default for each in others)


def covers(state: State, tables: Tables) -> bool:
    """Whether the simulator can play it: nobody lurks, aims, throws or is off the field."""
    standing = [each for each in state.fighters if each.standing]
    kinds = conditions.possible(state.fighters, tables)
    names = [comparable(each.name) for each in kinds]
    keys = [each.key for each in kinds if each.key]
    return (
        uses_only(state, f"{_STATE} field")
        and all(_is_tactical(state, each) for each in standing)
        # One condition then never replaces another, and there is room for all.
        and (len(set(names)), len(set(keys))) == (len(names), len(keys))
        and len(kinds) <= MAX_CONDITIONS
    )


def _is_tactical(state: State, fighter: Fighter) -> bool:
    return (
        uses_only(fighter, f"{_FIGHTER} conditions tactic breaking_point step surprised")
        and uses_only(fighter.sheet, f"{_SHEET} tactic breaking_point")
        and uses_only(fighter.weapon, f"{_WEAPON} condition")
        and not fighter.is_out_of(fighter.in_hand)
        and not (fighter.bare_handed and isinstance(fighter.weapon, Ranged))
        and (state.field is None or fighter.id in state.field.by_fighter)
    )


def is_plain(state: State, tables: Tables) -> bool:
    """Whether everyone can repeat one attack for ever, and nothing but its target changes it."""
    standing = [each for each in state.fighters if each.standing]
    return uses_only(state, _STATE) and all(_is_plain(state, each, tables) for each in standing)


def _is_plain(state: State, fighter: Fighter, tables: Tables) -> bool:
    weapon = fighter.weapon
    known = (fighter, _FIGHTER), (fighter.sheet, _SHEET), (weapon, _WEAPON)
    if not all(uses_only(*each) for each in known) or fighter.is_out_of(fighter.in_hand):
        return False
    if not isinstance(weapon, Ranged):
        return True
    if shots.shots_left(fighter, weapon, tables) is not None:
        return False
    foes = [each for each in state.fighters if each.standing and each.side != fighter.side]
    base = tables.ranges.at(fighter.metres)
    return all(
        shot.cover is Cover.NONE and tables.ranges.at(shot.metres) == base
        for shot in (shots.shot_between(state, fighter, foe) for foe in foes)
    )
