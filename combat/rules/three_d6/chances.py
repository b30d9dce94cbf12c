"""The exact odds of one attack."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from combat.rules.cover import Cover
from combat.rules.dice import SIDES
from combat.rules.seam import find
from combat.rules.three_d6 import attacks, blasts, damage, derived, shots, totals
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.damage import Damage
from combat.rules.three_d6.distance import DEFAULT_METRES
from combat.rules.three_d6.effects import modified
from combat.rules.three_d6.sheet import UNARMED, Melee, Ranged, Sheet, Weapon
from combat.rules.three_d6.state import State
from combat.rules.three_d6.tables import Kind, Tables

NOTHING = Damage(0, 0)
# The ways to roll each total of 3d6, and each difference between two such rolls.
ROLL = Counter(map(sum, product(range(1, SIDES + 1), repeat=3)))
OPPOSED_ROLL = Counter(
    {
        lead: sum(ways * ROLL[total - lead] for total, ways in ROLL.items())
        for lead in range(min(ROLL) - max(ROLL), max(ROLL) - min(ROLL) + 1)
    }
)


@dataclass(frozen=True)
class AttackOdds:
    """Counts of dice rolls: all the `ways`, the `hits`, and those giving each damage after soak."""

    ways: int
    hits: int
    damage: dict[Damage, int]

    @property
    def hit(self) -> float:
        return self.hits / self.ways

    @property
    def hurt(self) -> float:
        return 1 - self.damage.get(NOTHING, 0) / self.ways

    @property
    def outcomes(self) -> dict[Damage, float]:
        return {taken: ways / self.ways for taken, ways in sorted(self.damage.items())}

    def drop(self, life: int, stun: int) -> float:
        """The chance to put out a target who has this much left."""
        enough = (n for taken, n in self.damage.items() if taken.life >= life or taken.stun >= stun)
        return sum(enough) / self.ways

    def spread(self, track: str) -> dict[int, float]:
        """The chance of each loss of "life" or of "stun"."""
        losses: Counter[int] = Counter()
        for taken, ways in self.damage.items():
            losses[getattr(taken, track)] += ways
        return {loss: ways / self.ways for loss, ways in sorted(losses.items())}

    @property
    def mean_life(self) -> float:
        return sum(taken.life * ways for taken, ways in self.damage.items()) / self.ways

    @property
    def mean_stun(self) -> float:
        return sum(taken.stun * ways for taken, ways in self.damage.items()) / self.ways


IMPOSSIBLE = AttackOdds(1, 0, {NOTHING: 1})


# Saves a third of an action.
@lru_cache(maxsize=2048)
def attack_odds(
    attacker: Sheet,
    defender: Sheet,
    weapon: Weapon,
    tables: Tables,
    *,
    kind: Kind | None = None,
    metres: float = DEFAULT_METRES,
    modifier: int = 0,
    cover: Cover = Cover.NONE,
) -> AttackOdds:
    """Return the exact odds of one attack between two sheets.

    `modifier` is all that is added to the margin, besides the target's `cover`.
    """
    if isinstance(weapon, Melee):
        rolls, lead = OPPOSED_ROLL, derived.vac(attacker, tables) - derived.vdc(defender, tables)
    else:
        rolls, lead = ROLL, derived.vad(attacker, tables) - tables.ranges.at(metres)
        if not weapon.radius:
            if cover is Cover.TOTAL:
                return IMPOSSIBLE
            lead -= derived.vdd(defender, tables) + tables.firefights.bonus_for(cover)
    hits = 0
    outcomes: Counter[Damage] = Counter()
    for roll, ways in rolls.items():
        margin, taken = roll + lead + modifier, NOTHING
        if isinstance(weapon, Ranged) and weapon.radius:
            # A near miss still catches the fighter whom a blast is aimed at.
            if blasts.scatter(margin, metres, tables) <= weapon.radius:
                taken = damage.of_blast(margin, defender, weapon, cover, tables)
        elif margin > 0:
            taken = damage.of_hit(margin, attacker, defender, weapon, kind, tables)
        hits += ways * (margin > 0)
        outcomes[taken] += ways
    return AttackOdds(rolls.total(), hits, dict(outcomes))


def chance_of(rolls: Counter[int], needed: int) -> float:
    """The chance that `ROLL` or `OPPOSED_ROLL` comes to `needed` or more."""
    return sum(ways for roll, ways in rolls.items() if roll >= needed) / rolls.total()


def odds_in(state: State, action: Attack, tables: Tables) -> AttackOdds:
    """The odds of an attack on a fighter as the fight stands, with any weapon that is carried.

    They count conditions, cover, aim, ammunition and the field.
    """
    attacker, target = find(state, action.fighter), find(state, action.target)
    weapon = attacker.sheet.weapon(action.weapon) or UNARMED
    line = shots.shot_between(state, attacker, target, action.metres, action.cover, weapon)
    metres, cover = line.metres, line.cover
    if isinstance(weapon, Melee):
        state = attacks.close_in(state, action, tables).state
        is_possible = attacks.reaches(state, action, tables)
    else:
        is_loaded = shots.shots_left(attacker, weapon, tables) != 0
        is_in_range = shots.is_in_range(attacker, weapon, metres, tables)
        is_possible = is_loaded and is_in_range and cover is not Cover.TOTAL
    if not is_possible:
        return IMPOSSIBLE
    lead = modified(0, totals.attack_modifiers(state, action, weapon, tables))
    if not (isinstance(weapon, Ranged) and weapon.radius):
        lead -= modified(0, totals.defence_modifiers(state, action, weapon, Cover.NONE, tables))
        # Only the range band matters, so that alike foes all over a field share a cached answer.
        if isinstance(weapon, Ranged):
            lead -= tables.ranges.at(metres) - tables.ranges.at(DEFAULT_METRES)
        metres = DEFAULT_METRES
    return attack_odds(
        attacker.sheet,
        target.sheet,
        weapon,
        tables,
        kind=action.kind,
        metres=metres,
        modifier=lead,
        cover=cover,
    )


def melee_lead(state: State, action: Attack, tables: Tables) -> int:
    """The margin of an unarmed attack if both fighters roll the same."""
    attacker, target = find(state, action.fighter), find(state, action.target)
    ours = totals.attack_modifiers(state, action, UNARMED, tables)
    theirs = totals.defence_modifiers(state, action, UNARMED, Cover.NONE, tables)
    attack, defence = derived.vac(attacker.sheet, tables), derived.vdc(target.sheet, tables)
    return modified(attack, ours) - modified(defence, theirs)


def chance_on_the_mark(state: State, action: Attack, metres: float, tables: Tables) -> float:
    """The chance that a blast lands on a point so many metres away."""
    attacker = find(state, action.fighter)
    modifiers = totals.attack_modifiers(state, action, attacker.weapon, tables)
    lead = modified(derived.vad(attacker.sheet, tables), modifiers) - tables.ranges.at(metres)
    return chance_of(ROLL, 1 - lead)
