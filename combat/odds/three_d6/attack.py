"""The exact odds of the attack that a fighter makes by default."""

from combat.rules.three_d6.chances import (
    AttackOdds,
    attack_odds,
)
from combat.rules.three_d6.defaults import default_attack
from combat.rules.three_d6.sheet import UNARMED
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Tables


def default_odds(attacker: Fighter, target: Fighter, tables: Tables) -> AttackOdds:
    """The odds of the attack that "Auto" would make on this target, by their sheets alone."""
    action = default_attack(attacker, target.id)
    weapon = attacker.sheet.weapon(action.weapon) or UNARMED
    return attack_odds(
        attacker.sheet, target.sheet, weapon, tables, kind=action.kind, metres=attacker.metres
    )
