from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Viewer, gm_view
from combat.campaign.catalogue import Catalogue, edited_tables
from combat.campaign.game import Game, game_of
from combat.campaign.new_stock import NewStock, unpriced_stock
from combat.inventory.queries.usage import some_of
from combat.pages import trying
from combat.tables.admin.pages import list_url, page
from combat.tables.spreadsheets import ROSTER

CONDITIONS = "conditions"


@require_safe
@gm_view
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    game = game_of(campaign)
    edited, specs = edited_tables(campaign), game.system.tables
    lists = [_equipment(game, Catalogue(campaign, table), table) for table in game.system.items]
    conditions = {
        "title": specs[CONDITIONS].title,
        "url": reverse("gm:table", args=[campaign.slug, CONDITIONS]),
        "names": [row.name for row in game.tables.conditions],
        "is_edited": CONDITIONS in edited,
    }
    roster = {"table": ROSTER, "title": _("characters")}
    context: dict[str, Any] = {
        "cards": [*lists, conditions],
        "spreadsheets": [*lists, roster],
        "tables": [(key, spec, key in edited) for key, spec in specs.items() if key != CONDITIONS],
        "edited": len(set(edited) - {CONDITIONS}),
        "new_stock": NewStock(campaign).items,
    }
    context["unpriced"] = unpriced_stock(campaign)
    return page(request, viewer, "overview.html", title=_("Equipment and tables"), **context)


def _equipment(game: Game, catalogue: Catalogue, table: str) -> dict[str, Any]:
    return {
        "table": table,
        "title": catalogue.model._meta.verbose_name_plural,
        "url": list_url(catalogue.campaign, table),
        "add_url": list_url(catalogue.campaign, table).replace("?", "add/?"),
        "names": [item.name for item in game.available(catalogue.model)],
        "edited": len(catalogue.changes()),
        "added": len(catalogue.additions()),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def add_new_stock(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    if request.method != "POST":
        return show(request, slug=viewer.campaign.slug)
    if "dismiss" in request.POST:
        viewer.campaign.new_stock_dismissed = True
        viewer.campaign.save(update_fields=["new_stock_dismissed"])
        return redirect("gm:campaign", viewer.campaign.slug)
    with trying(viewer.campaign, messages.error, request):
        offer = NewStock(viewer.campaign)
        if offer.items:
            offer.accept()
            messages.success(request, _("Added: %(names)s.") % {"names": some_of(offer.items)})
        else:
            messages.info(request, _("That would change nothing."))
    return redirect("gm:campaign", viewer.campaign.slug)
