"""What experience buys in 3d6: the characteristics, and the skills that are on the sheet."""

from collections.abc import Mapping
from typing import Any

import msgspec

from combat.campaign.advancement import Advancement, Statistic
from combat.rules.steps import Named, Term
from combat.rules.three_d6.sheet import MAX_SCORE, Characteristic, Sheet
from combat.rules.three_d6.tables import Tables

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
