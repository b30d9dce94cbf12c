"""How 3d6 makes a new hero."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from characters.text import folded
from combat.campaign import narration
from combat.campaign.heroes import HeroMaker
from combat.campaign.systems import SYSTEMS, TableSpec
from combat.heroes import reference
from combat.rules.steps import Origin
from combat.rules.three_d6 import derived
from combat.rules.three_d6.sheet import Characteristic, Ranged, Sheet, Weapon
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import STOCK, Tables
from combat.systems.three_d6 import stock
from combat.systems.three_d6.messages import TERMS
from combat.systems.three_d6.sheets import USES

TABLES = reference.tables(base_life=_("Life is half of physique, plus")) | {
    "hero_skills": TableSpec(
        _("Skills for new heroes"),
        Origin.HOUSE,
        _("The GM can put any other skill on a sheet."),
        {"name": _("name"), "characteristic": _("characteristic"), "social": _("social")},
    )
}
TOPIC = reference.topic(
    _("A new hero's life grows with physique. Their stun is their life plus their endurance.")
)
NAMES = [
    *reference.stock_texts(STOCK),
    *(gettext_noop("Climbing"), gettext_noop("Computers"), gettext_noop("Healing")),
    *(gettext_noop("Languages"), gettext_noop("Mechanics"), gettext_noop("Perception")),
    *(gettext_noop("Persuasion"), gettext_noop("Piloting"), gettext_noop("Stealth")),
    gettext_noop("Survival"),
]


class ThreeD6HeroMaker(HeroMaker):
    weak_foe = "rioter", _("a rioter")
    strong_foe = "soldier", _("a soldier")
    ordinary = Sheet().physique
    uses = USES
    natural_weapons = (stock.VENOMOUS_BITE, *stock.PSYCHIC)

    def characteristics(self, tables: Tables, /) -> dict[str, str]:
        return {each.value: str(capfirst(TERMS[each])) for each in Characteristic}

    def skills(self, tables: Tables, /) -> dict[str, str]:
        """A sheet knows a skill by its name, so of two rows with one name only the first counts."""
        first: dict[str, tuple[str, str]] = {}
        for row in tables.hero_skills:
            name = narration.stock_name(row.name, SYSTEMS["3d6"])
            first.setdefault(folded(name), (row.key, name))
        return dict(first.values())

    def stats(
        self,
        scores: Mapping[str, int],
        levels: Mapping[str, int],
        weapon: Weapon | None,
        tables: Tables,
        /,
    ) -> dict[str, Any]:
        rows = {row.key: row for row in tables.hero_skills}
        skills = [
            {"name": name, "level": levels[key]}
            | {"characteristic": rows[key].characteristic, "social": rows[key].social}
            for key, name in self.skills(tables).items()
            if levels.get(key)
        ]
        life = tables.budget.base_life + ceil(scores["physique"] / 2)
        stun = life + scores["endurance"]
        return {**scores, "life": life, "stun": stun, "skills": skills, "tactic": "deadly"}

    def attack(self, fighter: Fighter, tables: Tables, /) -> str:
        value = derived.vad if isinstance(fighter.weapon, Ranged) else derived.vac
        return f"3d6 + {value(fighter.sheet, tables) + fighter.step}"
