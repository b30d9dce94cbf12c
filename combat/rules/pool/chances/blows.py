"""The exact odds of one blow."""

from collections import Counter, defaultdict
from functools import cache, lru_cache

import numpy as np

from combat.rules.dice import SIDES
from combat.rules.pool import blows, harm
from combat.rules.pool.chances.exchange import FACES
from combat.rules.pool.chances.locations import Floats, zone_chances
from combat.rules.pool.plans import Hit
from combat.rules.pool.sheet import Armour, Face, Shield, Weapon, Wound
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import SEVERITIES, Consequence, Height, Kind
from combat.rules.steps import Value


class Injury(Value, frozen=True):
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

    def makes_drop(self, weapon: Weapon) -> bool:
        return any(harm.makes_drop(effect, weapon) for effect in self.consequences)


class Anatomy:
    """What depends only on the tables, a body and a size, such as its injuries.

    The odds of a blow are an array of chances in the order of `injuries`.
    """

    def __init__(self, tables: Tables, body: str, size: int) -> None:
        self.tables, self.body, self.size = tables, body, size
        self.chart = tables.chart(body)
        wounds = [Wound(zone, severity) for zone in self.chart.zones for severity in SEVERITIES]
        self.injuries = list(dict.fromkeys(map(self._injury, [None, *wounds])))
        # These save half, and a tenth, of the advice on a spend.
        self.zones, self.injury_at = cache(self._zones), cache(self._injury_at)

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


class Blows:
    """The odds of any hit by one striker, with one weapon, on one foe."""

    def __init__(
        self,
        anatomy: Anatomy,
        faces: tuple[Face, ...],
        strength: int,
        height: Height,
        layers: tuple[Armour, ...],
        shield: Shield | None,
    ) -> None:
        self.anatomy, self.faces, self.strength = anatomy, faces, strength
        self.height, self.shield = height, shield
        self.layers = [[e for e in layers if e.protects(zone)] for zone in anatomy.chart.zones]
        # Saves nearly half of the advice on a spend.
        self._by_zone = cache(self._odds_by_zone)

    def odds(self, hit: Hit) -> Floats:
        zones = self.anatomy.zones(hit.location, hit.zone, self.height)
        return zones @ self._by_zone(hit.face, hit.power, hit.shield, hit.armour)

    def _odds_by_zone(self, chosen: int | None, power: int, shield: int, armour: int) -> Floats:
        anatomy, own = self.anatomy, self.faces
        faces = Counter(
            blows.face_at(own, roll) if chosen is None else own[chosen] for roll in FACES
        )
        odds = [[0.0] * len(anatomy.injuries) for _ in anatomy.chart.zones]
        for face, ways in faces.items():
            potency = face.potency + self.strength + power
            for zone, row, layers in zip(anatomy.chart.zones, odds, self.layers, strict=True):
                for amount, chance in self._guard(layers, face.kind, shield, armour).items():
                    row[anatomy.injury_at(potency - amount, zone)] += chance * ways / SIDES
        return np.array(odds)

    def _guard(
        self, layers: list[Armour], kind: Kind, shield: int, armour: int
    ) -> dict[int, float]:
        """The chance of each amount that these layers and the shield together take off a blow."""
        amounts = {0: 1.0}
        for layer in layers:
            needed = blows.bypassed_on(layer, kind, self.anatomy.tables)
            holds = 1.0 if needed is None else ((needed - 1) / SIDES) ** (1 + armour)
            amounts = _maybe_add(amounts, layer.absorbs(kind), holds)
        if self.shield is None:
            return amounts
        return _maybe_add(
            amounts, self.shield.absorption, (self.shield.block / SIDES) ** (1 + shield)
        )


# Each saves over a tenth of an action, since its results keep what they have worked out.
anatomy_for, blows_for = lru_cache(32)(Anatomy), lru_cache(256)(Blows)


def _maybe_add(amounts: dict[int, float], extra: int, chance: float) -> dict[int, float]:
    after: dict[int, float] = defaultdict(float)
    for amount, before in amounts.items():
        after[amount + extra] += before * chance
        after[amount] += before * (1 - chance)
    return {amount: chance for amount, chance in after.items() if chance}
