"""How the tables for a new hero are presented, in the reference and in the GM's admin."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from combat.campaign.systems import TableSpec, Topic
from combat.lib.text import Text
from combat.rules.steps import Origin


def tables(**own_labels: Text) -> dict[str, TableSpec]:
    budget = {
        "checked": _("Keep new heroes within the budget"),
        "points": _("Points for characteristics"),
        "lowest": _("Lowest characteristic"),
        "highest": _("Highest characteristic"),
        "levels": _("Levels for skills"),
        "highest_level": _("Highest skill"),
        "purse": _("Starting purse, which pays for the kit"),
    }
    labels = {
        "name": _("name"),
        "story": _("line of story"),
        "emblem": _("emblem"),
        "characteristics": _("Characteristics"),
        "skills": _("Skills"),
        "kit": _("Kit, with the weapon in hand first"),
    }
    note = _("Write gains as “Strength 2; Agility 1”. What goes past a cap becomes free points.")
    return {
        "budget": TableSpec(_("Budget for a new hero"), Origin.HOUSE, labels=budget | own_labels),
        "childhoods": TableSpec(_("Childhoods"), Origin.HOUSE, note, labels),
        "youths": TableSpec(_("Youths"), Origin.HOUSE, note, labels),
        "trades": TableSpec(_("Trades"), Origin.HOUSE, note, labels),
    }


def topic(*own: Text) -> Topic:
    rule = _(
        "A new hero shares out the budget, or lives a childhood, a youth and a trade, which spend "
        "most of it. The purse pays for the trade's kit. A ready hero is taken as written."
    )
    rules = [(Origin.HOUSE, each) for each in (rule, *own)]
    return Topic("heroes", _("A new hero"), rules, ["budget"])


def stock_texts(stock: Any) -> list[str]:
    rows = (*stock.childhoods, *stock.youths, *stock.trades)
    return [text for row in rows for text in (row.name, row.story)]
