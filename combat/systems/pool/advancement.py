"""What experience buys in Megazoria: the characteristics that someone has, and any skill."""

from collections.abc import Mapping
from typing import Any

import msgspec

from combat.campaign.advancement import Advancement, Statistic
from combat.rules.pool import Tables
from combat.rules.pool.sheet import MAX_LEVEL
from combat.rules.steps import Named
from combat.systems.pool.sheet_form import LEVEL, SCORE
from combat.systems.pool.sheets import Stats, freeze


class PoolAdvancement(Advancement):
    def statistics(self, stats: Mapping[str, Any], tables: Tables, /) -> list[Statistic]:
        sheet, rates = freeze(stats, (), tables), tables.experience
        scores = [
            Statistic(SCORE + row.key, score, rates.characteristic, MAX_LEVEL)
            for row in tables.characteristics
            if (score := sheet.score(row.key))
        ]
        return scores + [
            Statistic(
                LEVEL + row.key,
                sheet.level(row.key),
                rates.speciality if row.speciality else rates.skill,
                MAX_LEVEL,
            )
            for row in tables.skills
        ]

    def with_level(self, stats: Mapping[str, Any], key: str, level: int, /) -> dict[str, Any]:
        own = msgspec.convert(stats, Stats)
        if key.startswith(SCORE):
            scores = own.characteristics | {key.removeprefix(SCORE): level}
            return {**stats, "characteristics": scores}
        levels = own.skills | {key.removeprefix(LEVEL): level}
        return {**stats, "skills": {skill: each for skill, each in levels.items() if each}}

    def name(self, key: str, tables: Tables, /) -> Named:
        if key.startswith(SCORE):
            return tables.name_of_characteristic(key.removeprefix(SCORE))
        return tables.name_of_skill(key.removeprefix(LEVEL))
