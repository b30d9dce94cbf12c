"""Buying, and moving equipment from a character's pack to their sheet."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models import Campaign, Character
from combat.campaign.game import game_of
from combat.inventory.goods import COIN, OUTSIDE, Goods, Holder, Pack, Transfer
from combat.inventory.operations import holdings, ledger
from combat.models import Item, LedgerEntry
from combat.models.equipment import MAX_QUANTITY
from combat.models.ledger import GoodsKind
from combat.operations.sheets import changing


def buy(campaign: Campaign, actor: str, buyer: Character, item: Item, quantity: int) -> LedgerEntry:
    """Pay the item's price from the character's purse, and put it in their pack."""
    if item.price is None or item.price * quantity > MAX_QUANTITY:
        raise ValidationError(_("That isn't for sale, or no purse could pay for so many."))
    pack = Holder.pack(buyer)
    moves = [Transfer(COIN, item.price * quantity, pack, OUTSIDE)] if item.price else []
    moves.append(Transfer(Goods.item(item), quantity, OUTSIDE, pack))
    return ledger.record(campaign, actor, moves, kind=ledger.Kind.PURCHASE)


def equippable(character: Character, pack: Pack) -> list[Goods]:
    """Return the items in their pack that `put_on_sheet` would take now."""
    packed = [held.goods for held in pack.things if held.goods.kind == GoodsKind.ITEM]
    if not packed or character.participations.filter(fighting=True).exists():
        return []
    game = game_of(pack.campaign)
    fighter = game.fighter(character)
    used_up = {key for key, left in game.system.remains(fighter).items() if not left}
    carried = {each.item.key for each in game.system.gear(fighter.sheet)}
    return [goods for goods in packed if goods.key not in carried - used_up]


def put_on_sheet(
    campaign: Campaign, actor: str, character: Character, item: Item, reason: str = ""
) -> LedgerEntry:
    """Move one from the pack to the sheet. Where only one is worn, the old one goes to the pack."""
    pack, sheet = Holder.pack(character), Holder.sheet(character)
    with changing(campaign):
        alike, room = holdings.rivals(campaign, character, item)
        replaced = [row.item for row in alike if room == 1 and row.item_id != item.pk]
        moves = [Transfer(Goods.item(each), 1, sheet, pack) for each in replaced]
        moves.append(Transfer(Goods.item(item), 1, pack, sheet))
        return ledger.record(campaign, actor, moves, reason, kind=ledger.Kind.EQUIPPING)
