from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters.access import Viewer, gm_view
from combat.admin.pages import list_url, page
from combat.campaign.catalogue import Catalogue, stock_tables
from combat.campaign.game import game_of
from combat.spreadsheets import ROSTER


@require_safe
@gm_view
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    game, stock = game_of(campaign), stock_tables(campaign)
    catalogues = {table: Catalogue(campaign, table) for table in game.system.items}
    lists = [
        {
            "table": table,
            "title": catalogue.model._meta.verbose_name_plural,
            "url": list_url(campaign, table),
            "count": len(game.available(catalogue.model)),
            "edited": len(catalogue.changes()),
            "added": len(catalogue.additions()),
        }
        for table, catalogue in catalogues.items()
    ]
    roster = {
        "table": ROSTER,
        "title": _("characters"),
        "url": list_url(campaign, ROSTER),
        "count": campaign.characters.filter(archived=False).count(),
    }
    tables = [
        (key, spec, getattr(game.tables, key) != getattr(stock, key))
        for key, spec in game.system.tables.items()
    ]
    title = _("Equipment and tables")
    return page(
        request, viewer, "overview.html", title=title, lists=[*lists, roster], tables=tables
    )
