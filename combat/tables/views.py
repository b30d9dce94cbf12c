from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.access import Viewer, member_view
from characters.web.pages import page_context
from combat.board.pages import pages_of
from combat.campaign import grids
from combat.campaign.catalogue import edited_tables, stock_tables
from combat.campaign.game import game_of
from combat.campaign.messages import ORIGIN_MEANINGS
from combat.inventory.queries.equipment import visible_items
from combat.models import Item


@require_safe
@member_view
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = game_of(viewer.campaign)
    system, stock = game.system, stock_tables(viewer.campaign)
    edited = edited_tables(viewer.campaign)

    def described(item: Item) -> tuple[Item, str]:
        return item, system.appraise(item.frozen(), None, game.tables).use

    sections = [
        {
            "topic": topic,
            "tables": [
                (grids.grid(system, key, game.tables), key in edited) for key in topic.tables
            ],
            "equipment": [
                (kind._meta.verbose_name_plural, list(map(described, visible_items(viewer, kind))))
                for kind in topic.items
            ],
        }
        for topic in system.reference(game.tables)
    ]
    used = {origin for section in system.reference(stock) for origin, _ in section.rules}
    context = page_context(viewer) | {
        "system": system,
        "calculator": next(iter(pages_of(system).odds.calculators)),
        "primer": system.primer(game.tables),
        "sections": sections,
        "origins": {origin: text for origin, text in ORIGIN_MEANINGS.items() if origin in used},
    }
    return render(request, "tables/reference.html", context)
