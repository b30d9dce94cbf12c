"""The exact odds of one blow."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from combat.rules.dice import SIDES
from combat.rules.pool import blows, harm
from combat.rules.pool.chances.exchange import FACES
from combat.rules.pool.chances.locations import Floats, zone_chances
from combat.rules.pool.plans import Hit
from combat.rules.pool.sheet import Armour, Face, Sheet, Shield, Weapon, Wound
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import HUMAN, SEVERITIES, Consequence, Height, Kind, Severity


class Injury(NamedTuple):
    """The combined effect of some wounds."""

    wounded: bool = False
    points: int = 0
    dying: bool = False
    consequences: frozenset[Consequence] = frozenset()

    def plus(self, other: "Injury", most_points: int) -> "Injury":
        return Injury(
            self.wounded or other.wounded,
            min(self.points + other.points, most_points),
            self.dying or other.dying,
            self.consequences | other.consequences,
        )


class Anatomy:
    """Cached results that depend only on the tables, a body and a size, such as its injuries.

    The odds of a blow are an array of chances in the order of `injuries`.
    """

    def __init__(self, tables: Tables, body: str = HUMAN, size: int = 0) -> None:
        self.tables, self.body, self.size = tables, body, size
        self.chart = tables.chart(body)
        wounds = [Wound(zone, severity) for zone in self.chart.zones for severity in SEVERITIES]
        self.injuries = list(dict.fromkeys(map(self._injury, [None, *wounds])))
        self._critical = {
            harm.consequence(wound, tables): wound
            for wound in wounds
            if wound.severity is Severity.CRITICAL
        }
        self.zones = cache(self._zones)
        self.injury_at = cache(self._injury_at)
        self.absorbed = cache(self._absorbed)
        self.makes_drop = cache(self._makes_drop)

    def lasting_wounds(self, consequences: frozenset[Consequence]) -> tuple[Wound, ...]:
        """Return an example wound for each consequence except OUT, to pass to the rules."""
        return tuple(self._critical[each] for each in sorted(consequences - {Consequence.OUT}))

    def _makes_drop(self, injury: Injury, weapon: Weapon) -> bool:
        wounds = self.lasting_wounds(injury.consequences)
        return any(harm.makes_drop(wound, weapon, self.tables) for wound in wounds)

    def _injury(self, wound: Wound | None) -> Injury:
        if wound is None:
            return Injury()
        tables = self.tables
        consequences = frozenset({harm.consequence(wound, tables)} - {Consequence.NOTHING})
        return Injury(True, harm.points(wound, tables), harm.is_mortal(wound, tables), consequences)

    def _zones(self, precision: int, aim: str, height: Height) -> Floats:
        return zone_chances(precision, aim, height, self.tables, self.body)

    def _injury_at(self, potency: int, zone: str) -> int:
        wound = blows.wound(potency, zone, self.tables, self.size)
        return self.injuries.index(self._injury(wound))

    def _absorbed(self, layers: tuple[Armour, ...], kind: Kind, precision: int) -> dict[int, float]:
        """The chance of each amount that these layers take off a blow."""
        amounts = {0: 1.0}
        for layer in layers:
            needed = blows.bypassed_on(layer, kind, self.tables)
            holds = 1.0 if needed is None else ((needed - 1) / SIDES) ** (1 + precision)
            amounts = _maybe_add(amounts, layer.absorbs(kind), holds)
        return amounts


class Blows:
    """The odds of any hit by one striker, with one weapon, on one foe."""

    def __init__(
        self,
        anatomy: Anatomy,
        striker: Sheet,
        weapon: Weapon,
        height: Height,
        foe: Sheet,
        shield: Shield | None,
        shot: Face | None = None,
    ) -> None:
        """A `shot` stands for the weapon's faces, and takes nothing more from strength."""
        self.shot = shot
        self.anatomy, self.weapon, self.height, self.shield = anatomy, weapon, height, shield
        self.layers = [tuple(blows.layers_over(foe, zone)) for zone in anatomy.chart.zones]
        self._striker = striker
        self._by_zone = cache(self._odds_by_zone)
        self._guard = cache(self._guard_by_zone)

    def odds(self, hit: Hit) -> Floats:
        zones = self.anatomy.zones(hit.location, hit.zone, self.height)
        return zones @ self._by_zone(hit.face, hit.power, hit.shield, hit.armour)

    def _odds_by_zone(self, chosen: int | None, power: int, shield: int, armour: int) -> Floats:
        anatomy, weapon = self.anatomy, self.weapon
        faces = Counter(
            self.shot or (blows.face_at(weapon, roll) if chosen is None else weapon.faces[chosen])
            for roll in FACES
        )
        odds = [[0.0] * len(anatomy.injuries) for _ in anatomy.chart.zones]
        for face, ways in faces.items():
            potency = blows.potency(face, self._striker, power, anatomy.tables)
            potency = face.potency if self.shot else potency
            guard = self._guard(face.kind, shield, armour)
            for zone, row, amounts in zip(anatomy.chart.zones, odds, guard, strict=True):
                for amount, chance in amounts.items():
                    row[anatomy.injury_at(potency - amount, zone)] += chance * ways / SIDES
        return np.array(odds)

    def _guard_by_zone(self, kind: Kind, on_shield: int, on_armour: int) -> list[dict[int, float]]:
        """The chance of each amount that shield and armour together take off a blow."""
        guard = [self.anatomy.absorbed(layers, kind, on_armour) for layers in self.layers]
        if self.shield is None:
            return guard
        blocks = (self.shield.block / SIDES) ** (1 + on_shield)
        return [_maybe_add(amounts, self.shield.absorption, blocks) for amounts in guard]


def _maybe_add(amounts: dict[int, float], extra: int, chance: float) -> dict[int, float]:
    after: dict[int, float] = defaultdict(float)
    for amount, before in amounts.items():
        after[amount + extra] += before * chance
        after[amount] += before * (1 - chance)
    return {amount: chance for amount, chance in after.items() if chance}
