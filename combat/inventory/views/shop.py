"""The shop: what it sells beside what the shopper has, and the GM's running of it."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from characters.models import Campaign, Character
from characters.web.live import feeds
from characters.web.pages import page_context, render_or_part
from combat.campaign.game import game_of
from combat.campaign.new_stock import unpriced_stock
from combat.encounters.characters import current_sheets
from combat.inventory.forms.raises import valid_data
from combat.inventory.forms.shop import BuyForm, SellForm, TradeForm, WaresForm
from combat.inventory.goods import pack_of
from combat.inventory.operations import shop
from combat.inventory.queries.belongings import belongings
from combat.inventory.queries.ledger import TRADES, VisibleLedgerEntry, visible_entries
from combat.inventory.queries.shop import Ware, on_sale, resale_price
from combat.inventory.views.packs import chosen_character, pack_owner
from combat.operations import sheets

TEMPLATE = "inventory/shop.html"
SHOP_FIELDS = ["shop_open", "shop_wares", "prices_on_offer"]


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _respond(request, viewer, chosen_character(request))


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return feeds.stream(request, viewer, ShopPage(chosen_character(request)))


@require_POST
@member_view
def buy(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    return _trade(request, viewer, character_id, BuyForm)


@require_POST
@member_view
def sell(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    return _trade(request, viewer, character_id, SellForm)


@require_POST
@gm_view
def arrange(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Open the shop with the wares that are ticked, close it, or answer the offer of prices."""
    campaign = viewer.campaign
    with sheets.changing(campaign):
        campaign.refresh_from_db(fields=SHOP_FIELDS)
        form = WaresForm(request.POST, campaign)
        if "prices" in request.POST:
            shop.answer_offer_of_prices(campaign, accept=request.POST["prices"] == "yes")
        elif form.is_valid():
            shop.arrange(campaign, form.cleaned_data["wares"], is_open="close" not in request.POST)
        else:
            return _respond(request, viewer, None, status=422, form=form)
    return redirect("shop", campaign.slug)


def _trade(
    request: HttpRequest, viewer: Viewer, character_id: int, form_class: type[TradeForm]
) -> HttpResponse:
    campaign = viewer.campaign
    try:
        with sheets.changing(campaign):
            # The GM may have closed the shop while this waited for the lock.
            campaign.refresh_from_db(fields=SHOP_FIELDS)
            form = form_class(request.POST, viewer, pack_owner(viewer, character_id))
            valid_data(form)
            form.save()
    except ValidationError as error:
        return _respond(request, viewer, character_id, status=422, notice=error.messages[0])
    response = _respond(request, viewer, character_id)
    shop_url = reverse("shop", args=[campaign.slug])
    response["Content-Location"] = f"{shop_url}?character={character_id}"
    return response


def _respond(
    request: HttpRequest, viewer: Viewer, character_id: int | None, status: int = 200, **more: Any
) -> HttpResponse:
    context, campaign = ShopPage(character_id).context(viewer), viewer.campaign
    if viewer.is_gm:
        context |= {"form": WaresForm(None, campaign), "unpriced": unpriced_stock(campaign)}
    return render_or_part(request, TEMPLATE, "shop", context | more, status=status)


@dataclass(frozen=True)
class ShopPage:
    """The shop for one `character`, or else for the first whom the viewer can shop for."""

    character: int | None
    encounter_id = feeds.NO_ENCOUNTER

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        return lambda viewer: render_to_string(f"{TEMPLATE}#shop", self.context(viewer))

    def context(self, viewer: Viewer) -> dict[str, Any]:
        campaign, game = viewer.campaign, game_of(viewer.campaign)
        shown = Q(kind=Character.Kind.PLAYER, archived=False, dead=False) | Q(pk=self.character)
        found = filter(viewer.may_see_pack, campaign.characters.filter(shown))
        shoppers = list(filter(viewer.may_use_pack, found))
        context = page_context(viewer, system=game.system, shoppers=shoppers)
        fighter, owned, purse = None, [], 0
        if shoppers:
            shopper = next((each for each in shoppers if each.pk == self.character), shoppers[0])
            [current], pack = current_sheets(viewer, [shopper]), pack_of(campaign, shopper)
            fighter, owned, purse = current.fighter, belongings(current, pack, game), pack.coin
            may_equip = viewer.may_edit(shopper) and not current.fight
            context |= _dealings(viewer, shopper) | {
                "shopper": shopper,
                "pack": pack,
                "may_equip": may_equip,
                "sellable": [
                    (each, price)
                    for each in owned
                    if (price := resale_price(each.item)) and (may_equip or not each.on_sheet)
                ],
            }
        wares = [
            Ware(item, game.system.appraise(item.frozen(), fighter, game.tables), owned)
            for item in on_sale(campaign)
        ]
        wares.sort(key=lambda ware: ware.rank(purse))
        shelves = (
            (kind.model._meta.verbose_name_plural, [w for w in wares if type(w.item) is kind.model])
            for kind in game.system.items.values()
        )
        return context | {"shelves": [shelf for shelf in shelves if shelf[1]]}


def _dealings(viewer: Viewer, shopper: Character) -> dict[str, Any]:
    """Their latest entry if it was a trade, and a count that every trade of theirs changes."""
    rows = viewer.campaign.ledger_rows.filter(Q(giver=shopper) | Q(taker=shopper))
    latest = visible_entries(viewer).filter(pk__in=rows.values("entry")).first()
    receipt = VisibleLedgerEntry(latest, viewer).lines if latest and latest.kind in TRADES else []
    return {"receipt": receipt, "dealings": rows.count()}
