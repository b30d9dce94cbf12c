"""Buying, and moving equipment between a character's pack, their sheet and their hand."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models import Campaign, Character
from combat.campaign.game import game_of
from combat.inventory.goods import COIN, OUTSIDE, Goods, Holder, Pack, Transfer, pack_of
from combat.inventory.operations import holdings, ledger
from combat.models import Carried, Item, LedgerEntry
from combat.models.equipment import MAX_QUANTITY
from combat.models.ledger import GoodsKind


def buy(
    campaign: Campaign,
    actor: str,
    buyer: Character,
    item: Item,
    quantity: int,
    *,
    equip: bool = False,
) -> LedgerEntry:
    """Pay the item's price from the character's purse, and put it in their pack or to use."""
    if item.price is None or item.price * quantity > MAX_QUANTITY:
        raise ValidationError(_("That isn't for sale, or no purse could pay for so many."))
    pack = Holder.pack(buyer)
    moves = [Transfer(COIN, item.price * quantity, pack, OUTSIDE)] if item.price else []
    moves.append(Transfer(Goods.item(item), quantity, OUTSIDE, pack))
    with campaign.changing():
        moves += _equipping(campaign, buyer, item) if equip else []
        return ledger.record(campaign, actor, moves, kind=ledger.Kind.PURCHASE)


def equippable(character: Character, pack: Pack) -> list[Goods]:
    """Return the items in their pack that could go on their sheet now."""
    packed = [held.goods for held in pack.things if held.goods.kind == GoodsKind.ITEM]
    if not packed or character.participations.filter(fighting=True).exists():
        return []
    game = game_of(pack.campaign)
    fighter = game.fighter(character)
    used_up = {key for key, left in game.system.remains(fighter).items() if not left}
    carried = {each.item.key for each in game.system.gear(fighter.sheet)}
    return [goods for goods in packed if goods.key not in carried - used_up]


def use(campaign: Campaign, actor: str, character: Character, key: str) -> None:
    """Wear or wield an item that they own, or with no `key` empty their hands.

    Call it with the campaign locked.
    """
    holdings.require_free(character)
    if Goods(GoodsKind.ITEM, key) in equippable(character, pack_of(campaign, character)):
        moves = _equipping(campaign, character, campaign.items.get(key=key))
        ledger.record(campaign, actor, moves, kind=ledger.Kind.EQUIPPING)
        return
    game, chosen = game_of(campaign), _carried(character, key).pk if key else None
    rows = Carried.objects.filter(character=character)
    weapons = [row for row in rows if type(game.items[row.item_id]) not in game.system.worn]
    if chosen is None or any(row.item_id == chosen for row in weapons):
        for row in weapons:
            if row.equipped != (row.item_id == chosen):
                rows.filter(pk=row.pk).update(equipped=not row.equipped)


def stow(campaign: Campaign, actor: str, character: Character, key: str) -> None:
    """Move an item from the sheet to the pack. Call it with the campaign locked."""
    item = game_of(campaign).items[_carried(character, key).pk]
    if not item.can_be_taken:
        raise ValidationError(_("That can't be moved in that way."))
    move = Transfer(Goods.item(item), 1, Holder.sheet(character), Holder.pack(character))
    ledger.record(campaign, actor, [move], kind=ledger.Kind.EQUIPPING)


def _carried(character: Character, key: str) -> Item:
    for row in character.carried.select_related("item"):
        if row.item.key == key:
            return row.item
    raise ValidationError(_("That is no longer there. See the ledger."))


def _equipping(campaign: Campaign, character: Character, item: Item) -> list[Transfer]:
    """Move one from the pack to the sheet. Where only one is worn, the old one goes to the pack."""
    pack, sheet = Holder.pack(character), Holder.sheet(character)
    alike, room = holdings.rivals(campaign, character, item)
    replaced = [row.item for row in alike if room == 1 and row.item_id != item.pk]
    moves = [Transfer(Goods.item(each), 1, sheet, pack) for each in replaced]
    return [*moves, Transfer(Goods.item(item), 1, pack, sheet)]
