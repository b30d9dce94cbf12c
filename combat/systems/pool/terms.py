"""Megazoria's vocabulary, and the names of a campaign's own characteristics and skills."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from combat.campaign import between_fights, narration, something_else, tactics
from combat.campaign import messages as common
from combat.campaign.systems import SYSTEMS
from combat.lib.text import Text
from combat.models.pool import DESIGNS, DISTANCES, ZONES
from combat.models.pool_faces import KINDS
from combat.rules.pool.plans import Manoeuvre
from combat.rules.pool.tables import Body, Characteristic, Condition, Skill, Tables
from combat.rules.pool.words import Consequence, Height, RangeBand, Severity
from combat.rules.steps import Arg, Named

SYSTEM_KEY = "megazoria"
Row = Characteristic | Skill | Body | Condition

SEVERITIES: dict[str, Text] = {
    Severity.LIGHT.value: _("light"),
    Severity.SERIOUS.value: _("serious"),
    Severity.CRITICAL.value: _("critical"),
    Severity.MORTAL.value: _("mortal"),
}
HEIGHTS: dict[str, Text] = {
    Height.LEVEL.value: _("on the level"),
    Height.ABOVE.value: _("from above"),
    Height.BELOW.value: _("from below"),
}
BANDS: dict[str, Text] = {
    RangeBand.NEAR.value: pgettext_lazy("range", "near"),
    RangeBand.MIDDLE.value: pgettext_lazy("range", "middle"),
    RangeBand.FAR.value: pgettext_lazy("range", "far"),
}

TERMS: dict[str, Text] = {
    **common.TERMS,
    **tactics.TERMS,
    **something_else.TERMS,
    **between_fights.TERMS,
    **KINDS,
    **DISTANCES,
    **DESIGNS,
    **ZONES,
    **SEVERITIES,
    **HEIGHTS,
    **BANDS,
    Manoeuvre.CLOSE_IN: _("close in"),
    Manoeuvre.BACK_OFF: _("back off"),
    Manoeuvre.POSITION: _("win a position"),
    Manoeuvre.IMPOSE: _("impose a style"),
    Manoeuvre.SPOOK: _("spook the mount"),
    Manoeuvre.TIRE: _("tire the foe"),
    Manoeuvre.PICK_UP: _("pick up the weapon"),
    Manoeuvre.STAND_UP: _("stand up"),
    Manoeuvre.BREAK_AWAY: _("break away"),
    Manoeuvre.GRAB: _("grab"),
    Manoeuvre.KNOCK_DOWN: _("knock down"),
    Manoeuvre.BREAK_FREE: _("break free"),
    Manoeuvre.OTHER: _("something else"),
    Consequence.NOTHING: _("nothing more"),
    Consequence.OUT: _("out of the fight"),
    Consequence.DROPS_WEAPON: _("drops the weapon"),
    Consequence.LOSES_SHIELD: _("loses the shield, or a two-handed weapon"),
    Consequence.LAMED: _("can't change the distance"),
    Consequence.GROUNDED: _("can't fly or change the distance"),
    "spent": _("exhausted"),
    "face": _("weapon die"),
    "location": _("location"),
    "weapons": _("weapons"),
    "wielded": _("weapon in hand"),
    "shield": _("shield"),
    "armour": _("armour"),
    "characteristic": _("usual characteristic"),
    "skill": _("usual skill"),
    "mounted": _("mounted"),
    "idle.held_back": _("holds back"),
    "idle.closing": _("closing in"),
    "idle.out_of_reach": _("out of reach"),
    "idle.reloading": _("reloading"),
    "idle.no_shot": _("no shot"),
    "idle.running": _("running"),
    "body": _("body"),
    "human": _("Human"),
    "hide": _("hide"),
    "size": pgettext_lazy("creature", "size"),
    "attacks": pgettext_lazy("how many", "attacks"),
    "ammunition": _("arrows and stones"),
}


def in_words(arg: Arg) -> str:
    return narration.words(arg, SYSTEMS[SYSTEM_KEY])


def zone_names(body: str, tables: Tables) -> dict[str, str]:
    """The name of each of a body's zones in the reader's language, by key."""
    return {str(zone): in_words(tables.name_of_zone(zone)) for zone in tables.chart(body).zones}


def named(rows: Iterable[Row]) -> Mapping[str, str]:
    """Each row's name in the reader's language, by key."""
    return {row.key: in_words(Named(row.name)) for row in rows}
