from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Viewer, gm_view
from combat.campaign.catalogue import Catalogue, edited_tables
from combat.campaign.game import game_of
from combat.campaign.new_stock import NewStock, unpriced_stock
from combat.inventory.queries.usage import some_of
from combat.operations import sheets
from combat.tables.admin.pages import list_url, page
from combat.tables.spreadsheets import ROSTER


@require_safe
@gm_view
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    game = game_of(campaign)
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
    edited = edited_tables(campaign)
    tables = [(key, spec, key in edited) for key, spec in game.system.tables.items()]
    title = _("Equipment and tables")
    context = {"lists": [*lists, roster], "tables": tables, "new_stock": NewStock(campaign).items}
    context["unpriced"] = unpriced_stock(campaign)
    return page(request, viewer, "overview.html", title=title, **context)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def add_new_stock(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    if request.method != "POST":
        return show(request, slug=viewer.campaign.slug)
    if "dismiss" in request.POST:
        viewer.campaign.new_stock_dismissed = True
        viewer.campaign.save(update_fields=["new_stock_dismissed"])
        return redirect("gm:campaign", viewer.campaign.slug)
    try:
        with sheets.changing(viewer.campaign):
            offer = NewStock(viewer.campaign)
            if offer.items:
                offer.accept()
                messages.success(request, _("Added: %(names)s.") % {"names": some_of(offer.items)})
            else:
                messages.info(request, _("That would change nothing."))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("gm:campaign", viewer.campaign.slug)
