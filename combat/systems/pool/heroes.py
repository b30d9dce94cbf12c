"""How Megazoria makes a new hero."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from combat.campaign.heroes import HeroMaker
from combat.heroes import reference
from combat.rules.pool import Tables, exchange, shots, stock
from combat.rules.pool.sheet import ORDINARY, Weapon
from combat.rules.pool.state import Fighter
from combat.rules.pool.words import COMMON_CHARACTERISTICS
from combat.systems.pool.ready import stats_of
from combat.systems.pool.sheets import USES
from combat.systems.pool.terms import named

TABLES = reference.tables(per_added=_("Further points for each characteristic that is added"))
TOPIC = reference.topic()
NAMES = reference.stock_texts(stock.STOCK)


class PoolHeroMaker(HeroMaker):
    weak_foe = "peasant", _("an angry peasant")
    strong_foe = "mercenary", _("a mercenary")
    ordinary = ORDINARY
    uses = USES
    natural_weapons = [each.key for each in (*stock.NATURAL_WEAPONS, stock.VENOMOUS_BITE)]

    def characteristics(self, tables: Tables, /) -> Mapping[str, str]:
        return named(tables.characteristics)

    def skills(self, tables: Tables, /) -> Mapping[str, str]:
        return named(row for row in tables.skills if row.key != stock.NATURAL)

    def stats(
        self,
        scores: Mapping[str, int],
        levels: Mapping[str, int],
        weapon: Weapon | None,
        tables: Tables,
        /,
    ) -> dict[str, Any]:
        stats = stats_of(scores, {key: level for key, level in levels.items() if level})
        return stats | {"tactic": "skirmish"} if weapon and weapon.is_launcher else stats

    def attack(self, fighter: Fighter, tables: Tables, /) -> str:
        pool = exchange.fighting_pool(fighter, 1, tables)
        dice = (shots.shooting_pool(fighter, fighter.shot, tables) if fighter.shot else pool).size()
        return ngettext("%(count)s die", "%(count)s dice", dice) % {"count": dice}

    def starting_scores(self, tables: Tables, /) -> dict[str, int]:
        """No choice gives an added characteristic, so it starts with the points that it brings."""
        budget = tables.budget
        added = min(max(budget.per_added, budget.lowest), budget.highest)
        return {
            row.key: budget.lowest if row.key in COMMON_CHARACTERISTICS else added
            for row in tables.characteristics
        }

    def points(self, tables: Tables, /) -> int:
        added = len(tables.characteristics) - len(COMMON_CHARACTERISTICS)
        return tables.budget.points + added * tables.budget.per_added
