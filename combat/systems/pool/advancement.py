"""What experience buys in Megazoria: the characteristics that someone has, and any skill."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from combat.campaign.advancement import Advancement, Statistic, changes
from combat.rules.pool import Tables, harm
from combat.rules.pool.blows import strength_bonus
from combat.rules.pool.sheet import MAX_LEVEL
from combat.rules.pool.state import Fighter
from combat.rules.steps import Named
from combat.systems.pool.sheet_form import LEVEL, SCORE
from combat.systems.pool.sheets import Stats, attack_of, freeze, paired_with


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

    def gain(self, before: Fighter, after: Fighter, key: str, tables: Tables, /) -> str:
        skill = key.removeprefix(LEVEL) if key.startswith(LEVEL) else ""
        row = tables.skill(skill)
        if row and row.speciality and not before.sheet.level(skill):
            return _("Unlocks it: a speciality's dice succeed more easily")
        old, new = (_figures(each, key, skill, tables) for each in (before, after))
        return "; ".join(changes(old, new)) or _("One more die when it is rolled")


def _figures(fighter: Fighter, key: str, skill: str, tables: Tables) -> dict[str, int]:
    """What the raise of a `skill`, or else of the characteristic with this key, may change."""
    sheet, attack = fighter.sheet, attack_of(fighter, tables)
    dice = _("%(new)s dice instead of %(old)s")
    if skill:
        paired = paired_with(fighter, skill, tables)
        return {dice: sheet.score(paired) + sheet.level(skill)} if paired else {}
    characteristic = key.removeprefix(SCORE)
    if characteristic == attack.characteristic:
        rolled = {_("%(new)s dice to attack instead of %(old)s"): attack.pool.size()}
    else:
        rolled = {dice: sheet.score(characteristic)}
    return rolled | {
        _("+%(new)s potency instead of +%(old)s"): strength_bonus(sheet, tables),
        _("out at %(new)s wound points instead of %(old)s"): harm.out_at(sheet, tables),
    }
