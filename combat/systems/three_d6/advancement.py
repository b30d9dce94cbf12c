"""What experience buys in 3d6: the characteristics, and the skills that are on the sheet."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from combat.campaign.advancement import Advancement, Statistic, changes
from combat.rules.steps import Named, Term
from combat.rules.three_d6.damage import physique_bonus
from combat.rules.three_d6.sheet import MAX_SCORE, Characteristic, Sheet
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Tables
from combat.systems.three_d6.sheets import combat_values

SKILL = "skill-"


class ThreeD6Advancement(Advancement):
    def statistics(self, stats: Mapping[str, Any], tables: Tables, /) -> list[Statistic]:
        sheet, rates = msgspec.convert(stats, Sheet), tables.experience
        scores = [
            Statistic(each.value, getattr(sheet, each), rates.characteristic, MAX_SCORE)
            for each in Characteristic
        ]
        return scores + [
            Statistic(SKILL + skill.name, skill.level, rates.skill, MAX_SCORE, fights=False)
            for skill in sheet.skills
        ]

    def with_level(self, stats: Mapping[str, Any], key: str, level: int, /) -> dict[str, Any]:
        if not key.startswith(SKILL):
            return {**stats, key: level}
        skills = [
            skill | {"level": level} if SKILL + skill["name"] == key else skill
            for skill in stats["skills"]
        ]
        return {**stats, "skills": skills}

    def name(self, key: str, tables: Tables, /) -> Named | Term:
        return Term(key) if key in tuple(Characteristic) else Named(key.removeprefix(SKILL))

    def gain(self, before: Fighter, after: Fighter, key: str, tables: Tables, /) -> str:
        old, new = (_figures(each.sheet, key, tables) for each in (before, after))
        return "; ".join(changes(old, new)[:3])


def _figures(sheet: Sheet, key: str, tables: Tables) -> dict[str, int]:
    instead = _("%(new)s instead of %(old)s")
    values = {name: value for _key, name, value in combat_values(sheet, tables)}
    values[_("extra damage to an ordinary foe")] = physique_bonus(sheet, Sheet(), tables)
    figures = {f"{name} {instead}": each for name, each in values.items()}
    skill = next((each for each in sheet.skills if SKILL + each.name == key), None)
    bonus = getattr(sheet, skill.characteristic) + skill.level if skill else getattr(sheet, key)
    return figures | {_("+%(new)s to its checks instead of +%(old)s"): bonus}
