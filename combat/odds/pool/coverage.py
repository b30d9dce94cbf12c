"""Which fights the array simulator can play. The engine plays the rest."""

from combat.odds.coverage import uses_only
from combat.rules.pool.state import Fighter, State
from combat.rules.pool.tables import Tables

_STATE = "fighters round phase opener pairs claims ties"
_FIGHTER = """id name side sheet health status fatigue mounted dropped broken target holding
    characteristic skill in_hand ruling imposed readiness throw roller"""
# Speed, ammunition and a weapon's `missile` matter only on a field, or to someone who shoots.
_SHEET = """characteristics skills weapons shield armour characteristic skill wielded mounted
    speed ammunition"""
_WEAPON = "key name specialities nearest farthest faces two_handed grip sturdiness missile"


def covers(state: State, tables: Tables) -> bool:
    """Whether it is a melee between people with the Plain tactic, and nothing more."""
    return uses_only(state, _STATE) and all(map(_is_plain, state.fighters))


def _is_plain(fighter: Fighter) -> bool:
    return (
        uses_only(fighter, _FIGHTER)
        and uses_only(fighter.sheet, _SHEET)
        and all(uses_only(weapon, _WEAPON) for weapon in fighter.sheet.weapons)
    )
