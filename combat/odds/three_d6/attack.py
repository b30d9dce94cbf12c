"""The exact odds of one attack. Those that tactics choose by are worked out with the rules."""

from combat.rules.three_d6.chances import (
    IMPOSSIBLE,
    NOTHING,
    OPPOSED_ROLL,
    ROLL,
    AttackOdds,
    attack_odds,
    odds_in,
)
from combat.rules.three_d6.defaults import default_attack
from combat.rules.three_d6.sheet import UNARMED, Melee, Sheet, Weapon
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Kind, Tables

__all__ = [
    "IMPOSSIBLE",
    "NOTHING",
    "OPPOSED_ROLL",
    "ROLL",
    "AttackOdds",
    "attack_odds",
    "compare_weapons",
    "default_odds",
    "odds_in",
]


def default_odds(attacker: Fighter, target: Fighter, tables: Tables) -> AttackOdds:
    """The odds of the attack that "Auto" would make on this target, by their sheets alone."""
    action = default_attack(attacker, target.id)
    weapon = attacker.sheet.weapon(action.weapon) or UNARMED
    return attack_odds(
        attacker.sheet, target.sheet, weapon, tables, kind=action.kind, metres=attacker.metres
    )


def compare_weapons(
    attacker: Sheet, defender: Sheet, tables: Tables, *, metres: float, modifier: int = 0
) -> list[tuple[Weapon, Kind | None, AttackOdds]]:
    """Every way to attack: each weapon carried and bare hands, with each of their kinds."""
    return [
        (
            weapon,
            kind,
            attack_odds(
                attacker, defender, weapon, tables, kind=kind, metres=metres, modifier=modifier
            ),
        )
        for weapon in (*attacker.weapons, UNARMED)
        for kind in (weapon.kinds if isinstance(weapon, Melee) else (None,))
    ]
