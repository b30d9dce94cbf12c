"""Each adventure's NPCs and fights. The pages link to them by these names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from combat.rules.cover import Cover
from combat.rules.field import Look, Place, Point, Shape

CIRCLE, PARTIAL, GOOD = Shape.CIRCLE, Cover.PARTIAL, Cover.GOOD


@dataclass(frozen=True)
class Foe:
    """Copies of the ready foe with that key. With a `name`, an NPC or template like it."""

    ready: str
    copies: int = 1
    step: int = 0
    name: str = ""
    emblem: str = ""
    # Where it hides until it strikes, in round 2.
    lurks_at: Point | None = None


@dataclass(frozen=True)
class Battle:
    name: str
    foes_side: str
    foes: Sequence[Foe]
    metres_apart: float
    places: Sequence[Place]


@dataclass(frozen=True)
class Plan:
    # The plural and the singular.
    coin: tuple[str, str]
    # The key of the ready sheet of Tomé, who hires the party.
    patron: str
    patrons_health: dict[str, Any]
    battles: Sequence[Battle]
    is_in_hills: bool


def _salt_road() -> Plan:
    crag = Place(_("The crag"), Point(9, -7), 6, 4, cover=PARTIAL, high=True, look=Look.ROCKS)
    ford = Battle(
        _("Ambush at the ford"),
        _("Outlaws"),
        [
            Foe("mercenary", step=2, name=_("Urraca the Red")),
            Foe("outlaw", 3, step=1),
            Foe("archer", step=1, lurks_at=crag.centre),
        ],
        12,
        [
            Place(_("The river"), Point(0, 0), 4, 70, look=Look.WATER),
            Place(_("The road"), Point(0, 0), 140, 4, look=Look.ROAD),
            Place(_("Alders"), Point(-9, -6.5), 6, 6, CIRCLE, PARTIAL, look=Look.TREES),
            Place(_("Boulders"), Point(-7, 7), 4, 4, CIRCLE, GOOD, look=Look.ROCKS),
            Place(_("Willows"), Point(8, 7), 7, 5, cover=PARTIAL, look=Look.TREES),
            crag,
        ],
    )
    summit = Battle(
        _("The wyvern"),
        _("The wyvern"),
        [Foe("wyvern")],
        16,
        [
            Place(_("The road"), Point(0, 0), 140, 4, look=Look.ROAD),
            Place(_("The cross"), Point(0, -5), 4, 4, CIRCLE, PARTIAL, True, look=Look.ROCKS),
            Place(_("The sheepfold"), Point(-8, 7), 7, 3, cover=GOOD, look=Look.WALL),
            Place(_("The tarn"), Point(7, 7), 7, 7, CIRCLE, look=Look.WATER),
            Place(_("Boulders"), Point(-10, -7), 5, 4, cover=GOOD, look=Look.ROCKS),
        ],
    )
    lame = {"wounds": [{"zone": "lead_leg", "severity": "critical"}]}
    return Plan((_("marks"), _("mark")), "peasant", lame, [ford, summit], is_in_hills=True)


def _well_nine() -> Plan:
    tower = Place(_("Water tower"), Point(10, -7), 4, 4, CIRCLE, PARTIAL, True, look=Look.BUILDING)
    pumps = Battle(
        _("Ambush at the pumps"),
        _("Raiders"),
        [
            Foe("duellist", step=2, name=_("Captain Zarza")),
            Foe("outlaw", 5, step=1),
            Foe("gunman", step=2, lurks_at=tower.centre),
        ],
        12,
        [
            Place(_("The road"), Point(0, 0), 140, 5, look=Look.ROAD),
            Place(_("Brine pond"), Point(0, 9), 12, 5, look=Look.WATER),
            Place(_("Pump house"), Point(1, -7), 7, 5, cover=GOOD, look=Look.BUILDING),
            Place(_("The truck"), Point(11, 0), 3, 6, cover=GOOD, look=Look.WALL),
            Place(_("Salt heap"), Point(-9, -6.5), 5, 5, CIRCLE, PARTIAL, look=Look.ROCKS),
            tower,
        ],
    )
    well = Battle(
        _("The doctor’s shift"),
        _("The well"),
        [
            Foe("psychic", step=3, name=_("Doctor Salcedo"), emblem="skull"),
            Foe("wraith", 2, step=2),
            Foe("rioter", 4, name=_("Miner"), emblem="hammer"),
        ],
        12,
        [
            Place(_("The lift"), Point(-11, 0), 4, 5, cover=PARTIAL, look=Look.BUILDING),
            Place(_("The black thing"), Point(12, 0), 7, 7, CIRCLE, high=True, look=Look.WALL),
            Place(_("Salt heap"), Point(-2, -7), 7, 4, cover=PARTIAL, look=Look.ROCKS),
            Place(_("The siren"), Point(6, -8), 3, 3, look=Look.BUILDING),
            Place(_("Brine pond"), Point(0, 8), 6, 6, CIRCLE, look=Look.WATER),
        ],
    )
    crushed = {"life_lost": 5}
    return Plan((_("crowns"), _("crown")), "rioter", crushed, [pumps, well], is_in_hills=False)


# By the system's key. Each is written in the active language.
PLANS: dict[str, Callable[[], Plan]] = {"megazoria": _salt_road, "3d6": _well_nine}
