"""Views that edit a game table, and restore a table or equipment to stock."""

from operator import eq
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.access import Viewer, gm_view
from combat.campaign import grids, narration
from combat.campaign.catalogue import Catalogue, edited_tables, save_table, stock_tables
from combat.campaign.game import game_of
from combat.campaign.messages import ORIGIN_MEANINGS
from combat.campaign.systems import SYSTEMS, TableSpec
from combat.inventory.queries.usage import some_of
from combat.pages import form_view, trying
from combat.tables import life_paths
from combat.tables.admin.pages import list_url, page
from combat.tables.forms.tables import TableForm


@form_view(gm_view)
def edit(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    spec, posted = _spec(viewer, key), request.method == "POST"
    editor = life_paths.LifeTableForm if key in life_paths.KEYS else TableForm
    form = editor(request.POST if posted else None, game_of(viewer.campaign), key)
    if form.is_valid():
        _replace(request, viewer, key, getattr(form.tables, key))
        return redirect("gm:table", viewer.campaign.slug, key)
    context = {"form": form, "meaning": ORIGIN_MEANINGS[spec.origin], **_comparison(viewer, key)}
    return page(request, viewer, "table.html", title=spec.title, spec=spec, **context)


@form_view(gm_view)
def restore(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    spec, stock = _spec(viewer, key), getattr(stock_tables(viewer.campaign), key)
    if request.method == "POST":
        _replace(request, viewer, key, stock)
        return redirect("gm:table", viewer.campaign.slug, key)
    title = _("Restore to stock: %(table)s") % {"table": spec.title}
    context = {"losses": _removed_row_warnings(viewer, key, stock), **_comparison(viewer, key)}
    return page(request, viewer, "restore_table.html", title=title, **context)


@form_view(gm_view)
def restore_equipment(request: HttpRequest, viewer: Viewer, table: str) -> HttpResponse:
    campaign = viewer.campaign
    if table not in SYSTEMS[campaign.system].items:
        raise Http404
    back = list_url(campaign, table)
    if request.method == "POST":
        with trying(campaign, messages.error, request):
            Catalogue(campaign, table).restore()
            messages.success(request, _("Restored to stock."))
        return redirect(back)
    catalogue = Catalogue(campaign, table)
    name = capfirst(catalogue.model._meta.verbose_name_plural)
    title = _("Restore to stock: %(table)s") % {"table": name}
    context = {"restorations": catalogue.restorations(), "kept": some_of(catalogue.additions())}
    return page(request, viewer, "restore_equipment.html", title=title, back=back, **context)


def _spec(viewer: Viewer, key: str) -> TableSpec:
    spec = SYSTEMS[viewer.campaign.system].tables.get(key)
    if spec is None:
        raise Http404
    return spec


def _replace(request: HttpRequest, viewer: Viewer, key: str, table: Any) -> None:
    if table == getattr(game_of(viewer.campaign).tables, key):
        messages.info(request, _("That would change nothing."))
        return
    losses = _removed_row_warnings(viewer, key, table)
    save_table(viewer.campaign, key, table)
    messages.success(
        request,
        _("Saved. Sheets and new fights use it now; a running fight, once you take it in there."),
    )
    for loss in losses:
        messages.warning(request, loss)


def _removed_row_warnings(viewer: Viewer, key: str, table: Any) -> list[str]:
    """Return a warning for each row that a sheet or a weapon uses, and that `table` lacks."""
    game = game_of(viewer.campaign)
    used_by, users = game.system.tables[key].used_by, list[tuple[str, Any]]()
    if key == "conditions":
        text = _("Without “%(row)s”, these weapons carry no condition: %(names)s.")
        users += ((each.name, getattr(each, "condition", "")) for each in game.items.values())
    elif used_by:
        text = _("“%(row)s” is on these sheets: %(names)s. Its levels are kept for its return.")
        users += viewer.campaign.characters.values_list("name", "stats")
    else:
        return []
    staying = {row.key for row in table}
    return [
        text % {"row": narration.stock_name(row.name, game.system), "names": some_of(names)}
        for row in getattr(game.tables, key)
        if row.key not in staying
        and (names := [name for name, held in users if (used_by or eq)(held, row.key)])
    ]


def _comparison(viewer: Viewer, key: str) -> dict[str, Any]:
    """Return the table and the stock one for display, marking the rows that differ."""
    game = game_of(viewer.campaign)
    tables = game.tables, stock_tables(viewer.campaign)
    writers = life_paths.writers(game, key) if key in life_paths.KEYS else {}
    own, stock = (grids.grid(game.system, key, each, writers) for each in tables)
    return {
        "key": key,
        "edited": key in edited_tables(viewer.campaign),
        "differs": getattr(tables[0], key) != getattr(tables[1], key),
        "headings": stock.headings,
        "own": [(row, row not in stock.rows) for row in own.rows],
        "stock": [(row, row not in own.rows) for row in stock.rows],
    }
