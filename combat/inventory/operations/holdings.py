"""What one move does to packs, the stash and sheets. Every move must go in the ledger."""

from dataclasses import replace
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models import Campaign, Character
from combat.campaign import narration
from combat.campaign.game import game_of
from combat.inventory.goods import OUTSIDE, Goods, Holder, Transfer
from combat.models import Carried, Holding, Item
from combat.models.equipment import MAX_QUANTITY
from combat.models.ledger import MAX_HOLDINGS, GoodsKind, Where
from combat.operations import sheets
from combat.rules.steps import Event, Who, step


def apply(campaign: Campaign, actor: str, move: Transfer) -> Transfer:
    """Make the move. Return it with how its item was carried, if that left a sheet."""
    if move.statistic:
        _change_level(campaign, actor, move)
    made = move
    if move.source.where == Where.SHEET:
        was = _take_off(campaign, move)
        made = replace(move, position=was.position, equipped=was.equipped)
    elif move.source.where != Where.OUTSIDE:
        _add(campaign, move.source, move.goods, -move.quantity)
    if move.target.where == Where.SHEET:
        _put_on(campaign, move)
    elif move.target.where != Where.OUTSIDE:
        _add(campaign, move.target, move.goods, move.quantity)
    return made


def _add(campaign: Campaign, holder: Holder, goods: Goods, quantity: int) -> None:
    """Add to a pack or the stash, or take from it if `quantity` is negative."""
    item = _item(campaign, goods) if goods.kind == GoodsKind.ITEM else None
    held = campaign.holdings.filter(character=holder.character)
    holding = held.filter(kind=goods.kind, key=goods.key).first()
    if holding is None:
        holding = empty(campaign, holder, goods, item)
        if goods.key and quantity > 0:
            require_room(holder, held.exclude(key="").count())
    adjust(campaign, holder, goods, holding, quantity)
    if holding.quantity:
        holding.save()
    else:
        holding.delete()


def empty(campaign: Campaign, holder: Holder, goods: Goods, item: Item | None) -> Holding:
    """Return an unsaved holding with none of these goods."""
    return Holding(
        campaign=campaign,
        character=holder.character,
        kind=goods.kind,
        key=goods.key,
        name="" if item else goods.name,
        item=item,
        quantity=0,
    )


def require_room(holder: Holder, different_things: int) -> None:
    if different_things >= MAX_HOLDINGS:
        message = _("%(holder)s can hold up to %(limit)s different things.")
        raise ValidationError(message % {"holder": holder, "limit": MAX_HOLDINGS})


def adjust(campaign: Campaign, holder: Holder, goods: Goods, holding: Holding, by: int) -> None:
    """Change a holding's quantity within its limits, without saving it."""
    if holding.quantity + by < 0:
        message = _("%(holder)s doesn't have enough (%(goods)s: %(held)s of %(needed)s).")
        words = {"holder": holder, "goods": goods.label(campaign), "held": holding.quantity}
        raise ValidationError(message % (words | {"needed": -by}))
    if holding.quantity + by > MAX_QUANTITY:
        message = _("Nobody can hold more than %(limit)s of one thing.")
        raise ValidationError(message % {"limit": MAX_QUANTITY})
    holding.quantity += by


def rivals(
    campaign: Campaign, character: Character, item: Item
) -> tuple[list[Carried], int | None]:
    """Return what is on the sheet of the same sort as this item, and how many such fit.

    The sorts are each kind that is worn, and weapons, of which any number fit.
    """
    game = game_of(campaign)
    worn = game.system.worn

    def sort(item_id: int) -> type[Item] | None:
        kind = type(game.items[item_id])
        return kind if kind in worn else None

    own, carried = sort(item.pk), Carried.objects.filter(character=character)
    return [row for row in carried if sort(row.item_id) is own], worn[own] if own else None


def _item(campaign: Campaign, goods: Goods) -> Item:
    item = campaign.items.filter(key=goods.key).first()
    if item is None:
        raise ValidationError(_("%(name)s has been deleted.") % {"name": goods.label(campaign)})
    return item


def in_a_fight(character: Character) -> ValidationError:
    message = _("%(name)s is in a fight. The equipment on their sheet stays until it ends.")
    return ValidationError(message % {"name": character})


def is_used(campaign: Campaign, character: Character, item: Item) -> bool:
    """Whether they have begun to use up this item of their sheet."""
    return _left_of(campaign, character, item) is not None


def restock(campaign: Campaign, character: Character, item: Item) -> None:
    """Forget that they used up an item like this one, which is new."""
    if item.is_expendable:
        fighter = _fighter(campaign, character)
        if (health := game_of(campaign).system.restocked(fighter, item.key)) != fighter.health:
            require_free(character)
            campaign.characters.filter(pk=character.pk).update(health=msgspec.to_builtins(health))


def require_free(character: Character) -> None:
    """Refuse a character who is in a running fight, whose equipment would then exist twice."""
    if character.participations.filter(fighting=True).exists():
        raise in_a_fight(character)


def _fighter(campaign: Campaign, character: Character) -> Any:
    """Read afresh, since an earlier move of the same entry may have changed the sheet."""
    return game_of(campaign).fighter(campaign.characters.get(pk=character.pk))


def _left_of(campaign: Campaign, character: Character, item: Item) -> int | None:
    if not item.is_expendable:
        return None
    return game_of(campaign).system.remains(_fighter(campaign, character)).get(item.key)


def _on_sheet(campaign: Campaign, goods: Goods, sheet: Holder) -> tuple[Item, Character]:
    """Return the item and the character of a move onto or off a sheet, if that is possible now."""
    assert sheet.character
    require_free(sheet.character)
    return game_of(campaign).items[_item(campaign, goods).pk], sheet.character


def _take_off(campaign: Campaign, move: Transfer) -> Carried:
    item, character = _on_sheet(campaign, move.goods, move.source)
    alike, room = rivals(campaign, character, item)
    words = {"item": move.goods.label(campaign), "name": character}
    row = next((each for each in alike if each.item_id == item.pk), None)
    if row is None:
        raise ValidationError(_("“%(item)s” is no longer on the sheet of %(name)s.") % words)
    # Anywhere else it would count as new.
    if move.target != OUTSIDE and is_used(campaign, character, item):
        raise ValidationError(_("%(name)s has used “%(item)s”, so it can't be handed on.") % words)
    alike.remove(row)
    row.delete()
    if row.equipped and room is None and alike:
        # They take up their next weapon, and don't walk into a fight bare-handed.
        Carried.objects.filter(pk=alike[0].pk).update(equipped=True)
    return row


def _put_on(campaign: Campaign, move: Transfer) -> None:
    """Put an item on a sheet.

    A new item is worn or in hand. One that a reversal brings back is as it was.
    """
    item, character = _on_sheet(campaign, move.goods, move.target)
    alike, room = rivals(campaign, character, item)
    words = {"item": move.goods.label(campaign), "name": character}
    position, equipped = move.position, move.equipped or move.position is None
    if position is None:
        position = max((row.position + 1 for row in alike), default=0)
    used_up = _left_of(campaign, character, item) == 0
    if not used_up and any(row.item_id == item.pk for row in alike):
        raise ValidationError(_("“%(item)s” is already on the sheet of %(name)s.") % words)
    if room is not None and len(alike) >= room:
        raise ValidationError(_("%(name)s must take something off to wear “%(item)s”.") % words)
    # What was thrown away may have been used, and doesn't come back new.
    if move.source != OUTSIDE or move.position is None:
        restock(campaign, character, item)
    if equipped and room is None:
        Carried.objects.filter(pk__in=[row.pk for row in alike]).update(equipped=False)
    # It may take the place of one that was used up.
    how = {"position": position, "equipped": equipped}
    Carried.objects.update_or_create(character=character, item=item, defaults=how)


def _change_level(campaign: Campaign, actor: str, move: Transfer) -> None:
    """Raise the statistic that the experience buys, or lower it if the experience comes back."""
    game, spender = game_of(campaign), move.source.character
    payer = spender or move.target.character
    assert payer
    old, new = (move.level - 1, move.level) if spender else (move.level, move.level - 1)
    rows, advancement = campaign.characters.filter(pk=payer.pk), game.system.advancement
    stats = rows.values_list("stats", flat=True).get()
    statistic = advancement.find(stats, move.statistic, game.tables)
    name = advancement.name(move.statistic, game.tables)
    if statistic is None or statistic.level != old or new > statistic.highest:
        message = _("The sheet of %(name)s has changed: %(statistic)s is no longer %(level)s.")
        words = {"name": payer, "statistic": narration.words(name, game.system), "level": old}
        raise ValidationError(message % words)
    rows.update(stats=advancement.with_level(stats, move.statistic, new))
    edited = step("sheet.edited", fighter=Who(1, payer.name), fields=(name,))
    change = step("sheet.field", field=name, old=old, new=new)
    sheets.record(payer, actor, Event(edited, (change,)))
