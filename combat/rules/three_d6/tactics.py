"""The attack that each tactic but Plain chooses, by its exact odds."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from combat.rules import field
from combat.rules.moving import turns_away
from combat.rules.tactics import Attackers, Tactic, tactic_of
from combat.rules.three_d6 import shots
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.chances import odds_in
from combat.rules.three_d6.sheet import UNARMED, Melee
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables


class ExpectedHarm(NamedTuple):
    """What an attack may do. `harm` is the larger share that it takes of either track."""

    drop: float
    harm: float
    stun_for_life: float
    attack: Attack


def best_attack(state: State, fighter: Fighter, foes: list[Fighter], tables: Tables) -> Attack:
    """Choose among these foes, and among the ways to attack with what is in hand.

    It goes for the least crowded of those whom it can soonest harm, though anyone badly wounded is
    worth finishing. Between equals it keeps the last target, or else goes by distance and then by
    name, so that the order of joining makes no difference.
    """
    tactic = tactic_of(fighter)
    lines = {foe.id: shots.shot_between(state, fighter, foe) for foe in foes}
    foes = sorted(foes, key=lambda foe: (foe.id != fighter.target, lines[foe.id].metres, foe.name))
    if tactic is Tactic.SKIRMISH:
        nearest = min(line.metres for line in lines.values())
        foes = [foe for foe in foes if lines[foe.id].metres == nearest]
    attackers = attackers_beside(state, fighter)
    drawbacks = {
        foe.id: (
            turns_to_reach(state, fighter, foe),
            0 if foe.is_badly_wounded(tables) else attackers[foe.id],
        )
        for foe in foes
    }
    # Copies of a template are mostly alike, and the first stands for the rest.
    unlike: dict[Hashable, Fighter] = {}
    for foe in foes:
        where = lines[foe.id], field.elevation(state.field, fighter.id, foe.id)
        alike = foe.sheet, foe.step, foe.health, foe.conditions, foe.surprised, where
        unlike.setdefault((alike, drawbacks[foe.id]), foe)
    prospects: list[ExpectedHarm] = []
    # Those with greater drawbacks matter only if none with fewer can be harmed.
    for drawback in sorted({drawbacks[foe.id] for foe in unlike.values()}):
        prospects += [
            _expected_harm(state, attack, foe, tables)
            for foe in unlike.values()
            if drawbacks[foe.id] == drawback
            for attack in ways(fighter, foe)
        ]
        if any(each.harm for each in prospects):
            break
    best = min(prospects, key=lambda e: (not e.harm, drawbacks[e.attack.target], -e.drop, -e.harm))
    if tactic is not Tactic.SUBDUE:
        return best.attack
    on_them = [each for each in prospects if each.attack.target == best.attack.target]
    return max(on_them, key=lambda each: each.stun_for_life).attack


def attackers_beside(state: State, fighter: Fighter) -> Attackers:
    allies = [each for each in state.fighters if each.side == fighter.side and each.fighting]
    return Counter([each.target for each in allies if each.id != fighter.id])


def turns_to_reach(state: State, fighter: Fighter, foe: Fighter) -> int:
    """The turns of running before the fighter can attack this foe with what is in hand."""
    metres = field.metres_between(state.field, fighter.id, foe.id) or 0
    return turns_away(metres, fighter.sheet.speed) if isinstance(fighter.weapon, Melee) else 0


def ways(fighter: Fighter, foe: Fighter) -> Iterator[Attack]:
    """Yield the attacks that a tactic chooses among.

    Someone with a gun in hand shoots it. In melee, bare hands are one more way.
    """
    weapon = fighter.weapon
    if not isinstance(weapon, Melee):
        yield Attack(fighter.id, foe.id, weapon.key, metres=None, crewed=fighter.crewed)
        return
    for each in dict.fromkeys((weapon, UNARMED)):
        for kind in each.kinds:
            yield Attack(fighter.id, foe.id, each.key, kind)


def _expected_harm(state: State, attack: Attack, foe: Fighter, tables: Tables) -> ExpectedHarm:
    odds = odds_in(state, attack, tables)
    life, stun = odds.mean_life, odds.mean_stun
    harm = max(life / foe.life, stun / foe.stun)
    return ExpectedHarm(odds.drop(foe.life, foe.stun), harm, stun / (1 + life), attack)
