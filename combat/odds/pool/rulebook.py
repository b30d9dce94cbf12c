"""The Megazoria rules as lookup tables for a simulation, filled in as the fights need them.

The tables are indexed by stance. A stance is a `Fighter` reduced to what affects their rolls and
spends: the sheet, the weapon in hand, a lame leg and so on. Wound points and fatigue are tracked
separately. Because a stance is a `Fighter`, the rules' own functions accept it.
"""

from typing import NamedTuple

from msgspec.structs import replace

from combat.odds.memo import Memo, Numbered
from combat.odds.sampling import OutcomeTables
from combat.rules.pool import defaults, exchange, fighters, harm
from combat.rules.pool.chances.spends import Effect, Grip, Spends
from combat.rules.pool.plans import Plan
from combat.rules.pool.sheet import Health
from combat.rules.pool.state import Fighter, Pair, Readiness
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import DISTANCES, Consequence
from combat.rules.rollers import Roller
from combat.rules.seam import Status

# Who has the advantage between a fighter and a foe.
NEITHER, OWN, THEIRS = 0, 1, 2
_LASTING = (Consequence.LAMED, Consequence.GROUNDED, Consequence.LOSES_SHIELD)


class StanceChange(NamedTuple):
    """What a spend does to a stance."""

    picked_up: str = ""
    imposed: str = ""
    spooked: bool = False
    lost: str = ""
    broken: bool = False
    consequences: frozenset[Consequence] = frozenset()


class Landed(NamedTuple):
    """An `Effect` as integers. `own` and `theirs` are the number of a change, or 0 for none."""

    points: int
    out: int
    dying: int
    fatigue: int
    steps: int
    position: int
    own: int
    theirs: int


class Rulebook:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.outcomes = OutcomeTables(len(Landed._fields))
        self._spends = Spends(tables)
        self._stances: Numbered[Fighter] = Numbered()
        self._changes = Numbered(StanceChange())
        self.reading = Memo(self._reading, 2)
        self.pool = Memo(self._pool, 1)
        self.default_spend = Memo(self._default_spend, 1)
        self.changed = Memo(self._changed, 1)
        self.rested = Memo(self._rested, 1)

    def stance(self, fighter: Fighter) -> int:
        """Return the number of the fighter's stance."""
        tables = self.tables
        lasting = frozenset(each for each in _LASTING if harm.suffers(fighter.health, each, tables))
        blank = replace(
            fighter,
            id=0,
            name="",
            side=0,
            health=Health(self._spends.anatomy.lasting_wounds(lasting)),
            status=Status.IN,
            fatigue=0,
            target=None,
            holding=False,
            readiness=Readiness.DECIDING,
            throw=None,
            roller=Roller.APP,
        )
        return self._stances.number(blank)

    def spend(self, fighter: Fighter, foe: Fighter, plan: Plan) -> int:
        """Add a table of this spend's effects to `outcomes`, and return its number."""
        effects = self._spends.effects(fighter, foe, plan)
        return self.outcomes.add([(self._landed(each, foe), p) for each, p in effects.items()])

    def _landed(self, effect: Effect, foe: Fighter) -> Landed:
        dominance, grip, injury = effect
        suffered = StanceChange(
            imposed=dominance.imposed,
            spooked=dominance.spooked,
            lost=foe.in_hand if grip else "",
            broken=grip is Grip.BROKEN,
            consequences=injury.consequences - {Consequence.OUT},
        )
        return Landed(
            injury.points,
            Consequence.OUT in injury.consequences,
            injury.dying,
            dominance.fatigue,
            dominance.steps,
            dominance.position,
            self._changes.number(StanceChange(dominance.picked_up)),
            self._changes.number(suffered),
        )

    def _reading(self, own: int, theirs: int, distance: int, advantage: int) -> tuple[int, int]:
        """The threshold, and the dice that an advantage adds."""
        fighter, foe = self._stances.values[own], replace(self._stances.values[theirs], id=1)
        pair = Pair(0, 1, DISTANCES[distance], (None, 0, 1)[advantage])
        return (
            exchange.threshold_against(fighter, foe, pair.distance, self.tables),
            exchange.advantage_dice(fighter, foe, pair, self.tables),
        )

    def _pool(self, own: int, foes: int) -> tuple[int]:
        """The dice before wounds and fatigue."""
        pool = exchange.fighting_pool(self._stances.values[own], foes, self.tables)
        return (pool._replace(wounds=0).unfloored(),)

    def _default_spend(self, own: int, theirs: int, distance: int, successes: int) -> tuple[int]:
        fighter, foe = self._stances.values[own], self._stances.values[theirs]
        plan = defaults.default_plan(fighter, DISTANCES[distance], successes, self.tables)
        return (self.spend(fighter, foe, plan),)

    def _changed(self, stance: int, number: int) -> tuple[int]:
        fighter, change = self._stances.values[stance], self._changes.values[number]
        tables = self.tables
        if change.picked_up:
            fighter = fighters.pick_up(fighter, change.picked_up, tables)
        fighter = replace(
            fighter,
            imposed=change.imposed or fighter.imposed,
            mounted=fighter.mounted and not change.spooked,
        )
        if change.lost:
            fighter = fighters.lose(fighter, change.lost, tables, broken=change.broken)
        for wound in self._spends.anatomy.lasting_wounds(change.consequences):
            fighter = replace(fighter, health=harm.with_wound(fighter.health, wound))
            if harm.makes_drop(wound, fighter.weapon(tables), tables):
                fighter = fighters.lose(fighter, fighter.in_hand, tables)
        return (self.stance(fighter),)

    def _rested(self, stance: int) -> tuple[int]:
        """The stance without the characteristic that a foe imposed, which lasts one round."""
        return (self.stance(replace(self._stances.values[stance], imposed="")),)
