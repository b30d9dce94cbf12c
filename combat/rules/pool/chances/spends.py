"""The exact odds of a whole spend."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from math import prod
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.dice import SIDES
from combat.rules.pool import blows, exchange, harm
from combat.rules.pool.chances.blows import Blows, Injury, anatomy_for, blows_for
from combat.rules.pool.chances.exchange import FACES, successes
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan
from combat.rules.pool.sheet import Face, Weapon
from combat.rules.pool.state import Fighter
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import Consequence, Height, Zone
from combat.rules.steps import Value

T = TypeVar("T")


class Dominance(Value, frozen=True):
    """The combined result of those of a spend's dominations that its odds depend on."""

    position: bool = False
    spooked: bool = False
    fatigue: int = 0
    picked_up: str = ""
    stood: bool = False


class Effect(NamedTuple):
    """One possible result of a whole spend. The foe is `disarmed` by a disarm or by a wound."""

    dominance: Dominance
    disarmed: bool
    injury: Injury


class SpendOdds(NamedTuple):
    """The chances that a spend wounds the foe, puts them out or disarms them.

    `out` includes exhaustion, and what the foe's conditions do to them as the round ends. `disarm`
    includes a wound that makes them drop the weapon.
    """

    wound: float
    out: float
    disarm: float


def spend_odds(fighter: Fighter, foe: Fighter, plan: Plan, tables: Tables) -> SpendOdds:
    room, breath = points_to_spare(foe, tables), fatigue_to_spare(foe, tables)
    burns = _blows_of_conditions(foe, tables)
    wound = out = disarm = 0.0
    for (dominance, disarmed, injury), chance in spend_effects(fighter, foe, plan, tables).items():
        wound += chance * injury.wounded
        if dominance.fatigue >= breath or puts_out(injury, room):
            out += chance
        elif burns:
            left = room - injury.points
            out += chance * sum(burnt for burn, burnt in burns.items() if puts_out(burn, left))
        disarm += chance * disarmed
    return SpendOdds(wound, out, disarm)


def spend_effects(
    fighter: Fighter, foe: Fighter, plan: Plan, tables: Tables
) -> dict[Effect, float]:
    weapon = foe.weapon(tables)
    holds = prod(1 - disarm_chance(each, weapon) for each in plan.disarms)
    meant = next((each.detail for each in plan.dominations if each.move is Manoeuvre.PICK_UP), "")
    most = harm.out_at(foe.sheet, tables)
    effects: dict[Effect, float] = {}
    for dominance, dominated in _dominance(fighter, plan.dominations, tables).items():
        striking = blows_after(dominance, fighter, foe, tables)
        # If picking up the weapon failed, the face chosen for it no longer applies.
        hits = (
            plan.hits
            if dominance.picked_up == meant
            else tuple(replace(e, face=None) for e in plan.hits)
        )
        injuries = _injuries(striking, hits, most)
        for injury, injured in injuries.items():
            keeps = 0 if injury.makes_drop(weapon) else holds
            for disarmed, chance in (False, keeps), (True, 1 - keeps):
                if chance:
                    effects[Effect(dominance, disarmed, injury)] = dominated * chance * injured
    return effects


def blows_after(dominance: Dominance, fighter: Fighter, foe: Fighter, tables: Tables) -> Blows:
    """Return the odds of the fighter's blows, or of their shot, once they have so dominated."""
    striker = conditions.stand_up(fighter).state if dominance.stood else fighter
    height = exchange.height(striker, foe.mounted and not dominance.spooked)
    faces = (fighter.sheet.weapon(dominance.picked_up) or fighter.weapon(tables)).faces
    strength = blows.strength_bonus(fighter.sheet, tables)
    if shot := fighter.loosed:
        faces, strength = (Face(SIDES, shot.kind, shot.potency),), 0
    anatomy, shield = (
        anatomy_for(tables, foe.sheet.body, foe.sheet.size),
        harm.shield_in_use(foe, tables),
    )
    return blows_for(anatomy, faces, strength, height, foe.sheet.layers, shield)


# For what it saves, see `sheet.bare_hands`.
@lru_cache(maxsize=4096)
def _injuries(striking: Blows, hits: tuple[Hit, ...], most_points: int) -> dict[Injury, float]:
    chances = {Injury(): 1.0}
    for hit in hits:
        blow = dict(zip(striking.anatomy.injuries, striking.odds(hit).tolist(), strict=True))
        chances = _then(chances, blow, lambda old, new: old.plus(new, most_points))
    return chances


def _dominance(
    fighter: Fighter, moves: Iterable[Domination], tables: Tables
) -> dict[Dominance, float]:
    chances = {Dominance(): 1.0}
    for domination in moves:
        fails = 0.0
        if trial := domination.check:
            pool = exchange.check_pool(fighter, trial.characteristic, trial.skill, tables)
            fails = successes(pool.size(), trial.difficulty)[0]
        chances = _then(chances, {domination: 1 - fails, None: fails}, partial(_dominate, tables))
    return chances


def _dominate(tables: Tables, before: Dominance, domination: Domination | None) -> Dominance:
    match domination:
        case Domination(Manoeuvre.POSITION):
            return replace(before, position=True)
        case Domination(Manoeuvre.SPOOK):
            return replace(before, spooked=True)
        case Domination(Manoeuvre.TIRE):
            return replace(before, fatigue=before.fatigue + tables.fatigue.tiring)
        case Domination(Manoeuvre.PICK_UP, weapon):
            return replace(before, picked_up=weapon)
        case Domination(Manoeuvre.STAND_UP):
            return replace(before, stood=True)
    return before


def condition_blows(foe: Fighter) -> tuple[int, ...]:
    """Return the potency of each blow that the foe's conditions deal them as this round ends."""
    return tuple([each.blow for each in conditions.felt(foe) if each.blow])


def _blows_of_conditions(foe: Fighter, tables: Tables) -> dict[Injury, float]:
    """Return the chance of each injury that the foe's conditions deal as the round ends."""
    potencies = condition_blows(foe)
    if not potencies:
        return {}
    anatomy, most = (
        anatomy_for(tables, foe.sheet.body, foe.sheet.size),
        harm.out_at(foe.sheet, tables),
    )
    zones = anatomy.zones(0, Zone.HEAD, Height.LEVEL).tolist()
    chances = {Injury(): 1.0}
    for potency in potencies:
        blow: dict[Injury, float] = defaultdict(float)
        for zone, chance in zip(anatomy.chart.zones, zones, strict=True):
            blow[anatomy.injuries[anatomy.injury_at(potency, zone)]] += chance
        chances = _then(chances, blow, lambda old, new: old.plus(new, most))
    return chances


def points_to_spare(foe: Fighter, tables: Tables) -> int:
    """Return how many more wound points would put the foe out, or 0 if they already are."""
    if harm.is_out(foe.sheet, foe.health, tables):
        return 0
    return harm.out_at(foe.sheet, tables) - harm.wound_points(foe.health, tables)


def fatigue_to_spare(foe: Fighter, tables: Tables) -> int:
    """Return how much more fatigue would exhaust the foe by the end of this round."""
    this_round = tables.fatigue.per_round if foe.throw else 0
    if foe.conditions:
        this_round += sum(each.fatigue for each in conditions.felt(foe))
    return harm.spent_at(foe.sheet, tables) - foe.fatigue - this_round


def puts_out(injury: Injury, room: int) -> bool:
    return injury.points >= room or Consequence.OUT in injury.consequences


def disarm_chance(disarm: Disarm, weapon: Weapon) -> float:
    needed = blows.resistance(weapon, disarm)
    if needed is None:
        return 0.0
    return sum(roll + disarm.improvements >= needed for roll in FACES) / SIDES


def _then(
    before: dict[T, float], event: dict[Any, float], combine: Callable[[T, Any], T]
) -> dict[T, float]:
    """The chances after one more independent event."""
    after: dict[T, float] = defaultdict(float)
    for new, chance in event.items():
        if chance:
            for old, so_far in before.items():
                after[combine(old, new)] += so_far * chance
    return after
