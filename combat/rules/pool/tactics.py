"""The target and the spend that each tactic but Plain chooses, by their exact odds.

The same few questions come up round after round, so each answer is cached by what it depends on.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from combat.lib.caches import lru_cache_by
from combat.rules import conditions
from combat.rules.dice import SIDES
from combat.rules.field import REACH
from combat.rules.moving import turns_away
from combat.rules.pool import effects, exchange, fighters, harm, movement, shots
from combat.rules.pool.chances.adviser import Goal, best_for
from combat.rules.pool.chances.exchange import exchange_odds
from combat.rules.pool.chances.spends import (
    condition_blows,
    fatigue_to_spare,
    points_to_spare,
    puts_out,
    spend_effects,
    spend_odds,
)
from combat.rules.pool.plans import Domination, Hit, Manoeuvre, Plan
from combat.rules.pool.sheet import UNARMED
from combat.rules.pool.state import Claim, Fighter, Loosed, Pair, Reading, State, Throw
from combat.rules.pool.tables import Tables
from combat.rules.seam import find
from combat.rules.tactics import Attackers, Tactic, least, tactic_of

# The most successes that a target is judged by, and the most blows that a spend is split into.
_WIDEST_MARGIN = 6
_TIRE = (Domination(Manoeuvre.TIRE),)


def spend(state: State, fighter: Fighter, claim: Claim, plain: Plan, tables: Tables) -> Plan:
    """Return the spend that the fighter's tactic makes. `plain` is what Plain would do.

    What its aim has no use for goes to tiring the foe, in case they stay in the fight.
    """
    plan = _best_spend(state, fighter, claim, plain, tables)
    spare = 0 if fighter.loosed else claim.successes - plan.cost
    return replace(plan, dominations=plan.dominations + _TIRE * spare) if spare > 0 else plan


def _best_spend(state: State, fighter: Fighter, claim: Claim, plain: Plan, tables: Tables) -> Plan:
    foe, successes = find(state, claim.target), claim.successes
    fighter = exchange.on_their_ground(state, fighter, foe.id)
    if tactic_of(fighter) is Tactic.SUBDUE:
        disarming = _advice(Goal.DISARM, fighter, foe, successes, tables)
        if disarming.odds.disarm:
            return disarming.plan
        return plain if fighter.loosed else Plan()
    best = _advice(Goal.OUT, fighter, foe, successes, tables)
    # Rounded, since a chance of exactly a half can be summed to just under it.
    if fighter.loosed or round(100 * best.odds.out, 9) >= tables.tactics.likely:
        return best.plan
    if not plain.hits:
        return plain
    # Like Plain, they first stand, pick up their weapon and step into its reach.
    ready = conditions.stand_up(fighter).state
    for each in plain.dominations:
        if each.move is Manoeuvre.PICK_UP:
            ready = fighters.pick_up(ready, each.detail, tables)
    stakes = _stakes(fighter, foe, state.pair(fighter.id, foe.id, tables), tables)
    left = successes - len(plain.dominations)
    rest = _wearing_down(replace(ready, dropped=()), foe, left, stakes, tables)
    return replace(rest, dominations=plain.dominations + rest.dominations)


class _Stakes(NamedTuple):
    """The dice that a fighter would gain on a foe by taking position, and by disarming them."""

    position: int
    weapon: float


def _stakes(fighter: Fighter, foe: Fighter, pair: Pair, tables: Tables) -> _Stakes:
    ours = exchange.advantage_dice(fighter, foe, pair, tables)
    theirs = exchange.advantage_dice(foe, fighter, pair, tables)
    position = tables.exchange.advantage_dice - ours + theirs
    if not (foe.weapon(tables).grip or foe.weapon(tables).sturdiness):
        return _Stakes(position, 0)
    armed, bare = (
        SIDES + 1 - exchange.threshold_against(each, fighter, pair.distance, tables)
        for each in (foe, fighters.wield(foe, UNARMED, tables))
    )
    dice = exchange.fighting_pool(foe, 1, tables).size()
    return _Stakes(position, max(dice * (1 - bare / armed), 0))


# Saves a tenth to a fifth of a forecast.
@lru_cache_by(
    lambda fighter, foe, successes, stakes, tables: (
        stakes,
        _advice_key(Goal.OUT, fighter, foe, successes, tables),
    ),
    4096,
)
def _wearing_down(
    fighter: Fighter, foe: Fighter, successes: int, stakes: _Stakes, tables: Tables
) -> Plan:
    """Choose a spend when none is likely to end it, counting the dice that it wins for later.

    The adviser looks no further than one spend, and by itself does no better than Plain in a duel.
    """
    weapon, room = foe.weapon(tables), points_to_spare(foe, tables)
    breath = fatigue_to_spare(foe, tables)
    left_by_a_die = (100 - tables.tactics.die_worth) / 100

    def worth(plan: Plan) -> float:
        still_to_win = 0.0
        for (dominance, disarmed, injury), chance in spend_effects(
            fighter, foe, plan, tables
        ).items():
            if not puts_out(injury, room) and dominance.fatigue < breath:
                dice = injury.points / tables.harm.points_per_die
                dice += dominance.position * stakes.position + disarmed * stakes.weapon
                still_to_win += chance * left_by_a_die**dice
        return round(-still_to_win, 9)

    def plans(left: int) -> Iterator[Plan]:
        if not left:
            yield Plan()
            return
        yield _advice(Goal.OUT, fighter, foe, left, tables).plan
        for blows in range(1, min(left, _WIDEST_MARGIN) + 1):
            share, odd = divmod(left, blows)
            yield Plan(hits=tuple([Hit(power=share - 1 + (n < odd)) for n in range(blows)]))
        if stakes.weapon and weapon.grip:
            yield _advice(Goal.DISARM, fighter, foe, left, tables).plan

    options = list(plans(successes))
    if stakes.position:
        first = (Domination(Manoeuvre.POSITION),)
        options += [replace(p, dominations=first + p.dominations) for p in plans(successes - 1)]
    return max(options, key=worth)


def melee_target(
    state: State, fighter: Fighter, foes: list[Fighter], attackers: Attackers, tables: Tables
) -> Fighter:
    """Choose among the foes in sight who are soonest reached, and then among the least crowded.

    Between equals it goes by name, so that the order of joining makes no difference.
    """
    foes = [foe for foe in foes if not foe.unseen] or foes
    speed, skirmishes = movement.speed(fighter, tables), tactic_of(fighter) is Tactic.SKIRMISH

    def rank(foe: Fighter) -> tuple[float, ...]:
        metres = movement.metres_between(state, fighter, foe, tables)
        delay = metres if skirmishes else (metres > REACH) + turns_away(metres, speed)
        return delay, crowding(foe, attackers, tables), max(metres, REACH)

    return likeliest(state, fighter, least(foes, rank), tables)


def crowding(foe: Fighter, attackers: Attackers, tables: Tables) -> int:
    """Count a foe's attackers. One who is badly wounded is worth finishing, however many."""
    return 0 if harm.is_badly_wounded(foe, tables) else attackers[foe.id]


def likeliest(state: State, fighter: Fighter, foes: list[Fighter], tables: Tables) -> Fighter:
    """Return the foe whom the fighter is likeliest to put out, or else to wound."""
    if len(foes) == 1:
        return foes[0]
    # Copies of a template are mostly alike, and the first stands for the rest.
    paired = {id for pair in state.pairs for id in (pair.first, pair.second)}
    is_simple = not (fighter.shot or state.field)
    unlike: dict[Hashable, Fighter] = {}
    for foe in sorted(foes, key=lambda foe: foe.name):
        style = foe.in_hand, foe.skill, foe.characteristic, foe.imposed, foe.ruling, foe.mounted
        alike = foe.sheet, foe.health, foe.fatigue, foe.conditions, style
        has_history = foe.id in paired and fighter.id in paired
        unlike.setdefault(alike if is_simple and not has_history else foe.id, foe)
    return max(unlike.values(), key=lambda foe: _chances_against(state, fighter, foe, tables))


def _chances_against(
    state: State, fighter: Fighter, foe: Fighter, tables: Tables
) -> tuple[float, float]:
    """Return the chances to put this foe out in one round, and to wound them, with a simple blow.

    Melee counts the two alone, so that it doesn't matter who has chosen a target before.
    """
    if not fighter.shot:
        own, theirs = (
            exchange.readings(state, one, [other], tables)[0]
            for one, other in ((fighter, foe), (foe, fighter))
        )
        striker = exchange.on_their_ground(state, fighter, foe.id)
        return _chances(striker, foe, replace(own, foe=0), replace(theirs, foe=0), tables)
    aim = shots.possible_shot(state, fighter, foe, tables)
    potency = shots.potency(fighter, aim.missile, aim.band, tables)
    own, evasion = replace(aim.reading, foe=0), Reading(0, aim.evasion, tables.shots.evasion)
    throw = Throw((), (own,), shot=Loosed(fighter.shot.weapon, aim.missile.kind, potency))
    return _chances(replace(fighter, throw=throw), foe, own, evasion, tables)


def _blow_key(fighter: Fighter, foe: Fighter, tables: Tables) -> Hashable:
    """All that the odds of the fighter's blows on this foe depend on."""
    loosed = fighter.loosed
    shot = loosed and (loosed.kind, loosed.potency)
    stance = fighter.ruling.height, fighter.mounted, effects.strikes_from_below(fighter)
    striker = fighter.sheet, fighter.in_hand, fighter.dropped, shot, conditions.is_down(fighter)
    guard = foe.sheet, foe.in_hand, foe.mounted, harm.shield_in_use(foe, tables)
    return tables, striker, stance, guard, points_to_spare(foe, tables)


def _advice_key(
    goal: Goal, fighter: Fighter, foe: Fighter, successes: int, tables: Tables
) -> Hashable:
    breath = min(fatigue_to_spare(foe, tables), successes * tables.fatigue.tiring + 1)
    return goal, successes, breath, condition_blows(foe), _blow_key(fighter, foe, tables)


# Saves over a third of a forecast.
_advice = lru_cache_by(_advice_key, 4096)(best_for)


# Saves a tenth of a forecast with no field.
@lru_cache_by(
    lambda one, foe, own, theirs, tables: (own, theirs, _blow_key(one, foe, tables)), 4096
)
def _chances(
    fighter: Fighter, foe: Fighter, own: Reading, theirs: Reading, tables: Tables
) -> tuple[float, float]:
    out = wound = 0.0
    # Fatigue is left out, as it is of the key.
    rested = replace(foe, fatigue=0, throw=None, conditions=())
    for margin, chance in exchange_odds(own, theirs).margins.items():
        if margin > 0:
            extra = min(margin, _WIDEST_MARGIN) - 1
            hit = Hit(location=extra) if fighter.loosed else Hit(power=extra)
            odds = spend_odds(fighter, rested, Plan(hits=(hit,)), tables)
            out, wound = out + chance * odds.out, wound + chance * odds.wound
    return round(out, 9), round(wound, 9)
