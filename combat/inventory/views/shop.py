"""The shop: what it sells beside what the shopper has, and the GM's running of it."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters.access import Viewer, gm_view, member_view
from characters.models import Character
from combat.campaign.game import game_of
from combat.campaign.new_stock import unpriced_stock
from combat.encounters.characters import current_sheets
from combat.inventory.forms.packs import QuantityField
from combat.inventory.forms.shop import WaresForm
from combat.inventory.goods import Goods, Holder, pack_of
from combat.inventory.operations import packs, shop
from combat.inventory.queries.belongings import ON_SHEET, belongings
from combat.inventory.queries.equipment import visible_items
from combat.inventory.queries.ledger import TRADES, VisibleLedgerEntry, visible_entries
from combat.inventory.queries.shop import Ware, on_sale, resale_price
from combat.inventory.views.packs import pack_owner
from combat.models import Item
from combat.pages import LivePage

SHOP_FIELDS = ["shop_open", "shop_wares", "prices_on_offer"]


class ShopPage(LivePage):
    """The shop for one character, or else for the first whom the viewer can shop for."""

    template, name = "inventory/shop.html", "shop"

    def context(self, viewer: Viewer) -> dict[str, Any]:
        campaign, game = viewer.campaign, game_of(viewer.campaign)
        shown = Q(kind=Character.Kind.PLAYER, archived=False, dead=False) | Q(pk=self.character_id)
        found = filter(viewer.may_see_pack, campaign.characters.filter(shown))
        shoppers = list(filter(viewer.may_use_pack, found))
        context: dict[str, Any] = {"system": game.system, "shoppers": shoppers}
        if viewer.is_gm:
            # These are outside the live part, which shouldn't pay for them.
            context["form"] = SimpleLazyObject(lambda: WaresForm(None, campaign))
            context["unpriced"] = SimpleLazyObject(lambda: unpriced_stock(campaign))
        fighter, owned, purse = None, [], 0
        if shoppers:
            shopper = next((each for each in shoppers if each.pk == self.character_id), shoppers[0])
            [current], pack = current_sheets(viewer, [shopper]), pack_of(campaign, shopper)
            fighter, purse = current.fighter, pack.coin
            left, listed = game.system.remains(fighter), belongings(current, pack, game)
            owned = [each for each in listed if not each.on_sheet or left.get(each.goods.key, 1)]
            may_equip = viewer.may_edit(shopper) and not current.fight
            context |= _dealings(viewer, shopper) | {
                "shopper": shopper,
                "pack": pack,
                "may_equip": may_equip,
                "sellable": [
                    (each, price)
                    for each in owned
                    if (price := resale_price(each.item))
                    if not each.on_sheet or (may_equip and each.goods.key not in left)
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


@require_POST
@member_view
@ShopPage.change
def buy(request: HttpRequest, viewer: Viewer, character_id: int) -> None:
    """An `item` names its price too, so that nobody trades at another than they saw."""
    campaign, buyer = viewer.campaign, _customer(viewer, character_id)
    wares = {f"{item.key}:{item.price}": item for item in on_sale(campaign)}
    if not (item := wares.get(request.POST.get("item", ""))):
        raise ValidationError(_("That is no longer for sale at that price."))
    if (equip := bool(request.POST.get("equip"))) and not viewer.may_edit(buyer):
        raise ValidationError(_("Only a GM can edit this sheet"))
    quantity = QuantityField().clean(request.POST.get("quantity"))
    packs.buy(campaign, viewer.name, buyer, item, quantity, equip=equip)


@require_POST
@member_view
@ShopPage.change
def sell(request: HttpRequest, viewer: Viewer, character_id: int) -> None:
    seller, code = _customer(viewer, character_id), request.POST.get("item", "")
    source = Holder.pack(seller)
    if code.startswith(ON_SHEET) and viewer.may_edit(seller):
        source, code = Holder.sheet(seller), code.removeprefix(ON_SHEET)
    # Only what they may know of, so that a refusal can't confirm a secret item.
    items = visible_items(viewer, Item, also=game_of(viewer.campaign).items)
    wanted = {f"{Goods.item(e).code}:{resale_price(e)}": e for e in filter(resale_price, items)}
    if code not in wanted:
        raise ValidationError(_("The shop no longer buys that at that price."))
    shop.sell(viewer.campaign, viewer.name, source, wanted[code])


@require_POST
@gm_view
def arrange(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Open the shop with the wares that are ticked, close it, or answer the offer of prices."""
    campaign = viewer.campaign
    with campaign.changing():
        campaign.refresh_from_db(fields=SHOP_FIELDS)
        form = WaresForm(request.POST, campaign)
        if "prices" in request.POST:
            shop.answer_offer_of_prices(campaign, accept=request.POST["prices"] == "yes")
        elif form.is_valid():
            shop.arrange(campaign, form.cleaned_data["wares"], is_open="close" not in request.POST)
        else:
            return ShopPage().respond(request, viewer, 422, refused=form)
    return redirect("shop", campaign.slug)


def _customer(viewer: Viewer, character_id: int) -> Character:
    character = pack_owner(viewer, character_id)
    # The GM may have closed the shop while this waited for the lock.
    viewer.campaign.refresh_from_db(fields=SHOP_FIELDS)
    if not viewer.campaign.shop_open:
        raise ValidationError(_("The shop is closed."))
    return character


def _dealings(viewer: Viewer, shopper: Character) -> dict[str, Any]:
    """Their latest entry if it was a trade, and a count that every trade of theirs changes."""
    rows = viewer.campaign.ledger_rows.filter(Q(giver=shopper) | Q(taker=shopper))
    latest = visible_entries(viewer, shopper).first()
    receipt = VisibleLedgerEntry(latest, viewer).lines if latest and latest.kind in TRADES else []
    return {"receipt": receipt, "dealings": rows.count()}
