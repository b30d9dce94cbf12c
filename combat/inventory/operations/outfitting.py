"""Giving whole sheets their equipment, as a form or a spreadsheet lists it. Errors as in `ledger`.

Call these inside `Campaign.changing`, on characters that have been saved.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from django.dispatch import receiver

from characters.models import Campaign, Character
from combat.campaign.game import game_of
from combat.inventory.goods import OUTSIDE, Goods, Holder, Transfer
from combat.inventory.operations import holdings, ledger
from combat.models import Carried, Holding, Item, Participant
from combat.signals import character_recruited

Kits = Mapping[Character, Sequence[Carried]]


def start(campaign: Campaign, actor: str, kits: Kits) -> None:
    """Give new characters their first equipment. The ledger shows what the party gains by it."""
    Carried.objects.bulk_create(row for kit in kits.values() for row in kit)
    _enter_first_kits(campaign, actor, kits)


@receiver(character_recruited)
def enter_recruit(character: Character, actor: str, **signal: Any) -> None:
    _enter_first_kits(character.campaign, actor, {character: list(character.carried.all())})


def change(campaign: Campaign, actor: str, kits: Kits) -> None:
    """Make each sheet carry exactly its kit, with one entry for each that gains or loses anything.

    A template is only a pattern, and owns nothing, so its changes aren't in the ledger.
    """
    named = [each for each in kits if each.kind != Character.Kind.TEMPLATE]
    stock = _Stocktaking(campaign, named)
    entries = [stock.refit(each, kits[each]) for each in named]
    stock.save_packs()
    ledger.enter_made(campaign, actor, entries, ledger.Kind.EQUIPPING)
    Carried.objects.filter(character__in=list(kits)).delete()
    Carried.objects.bulk_create(row for kit in kits.values() for row in kit)


def _enter_first_kits(campaign: Campaign, actor: str, kits: Kits) -> None:
    if party := [each for each in kits if each.kind == Character.Kind.PLAYER]:
        items = game_of(campaign).items
        entries = [
            [
                Transfer(Goods.item(items[row.item_id]), 1, OUTSIDE, Holder.sheet(c))
                for row in kits[c]
            ]
            for c in party
        ]
        ledger.enter_made(campaign, actor, entries, ledger.Kind.KIT)


class _Stocktaking:
    """What some characters carry and hold, read and saved in a few queries for them all."""

    def __init__(self, campaign: Campaign, characters: Collection[Character]) -> None:
        self.campaign, self.game = campaign, game_of(campaign)
        self.carried: dict[int, list[Carried]] = defaultdict(list)
        for row in Carried.objects.filter(character__in=characters):
            self.carried[row.character_id].append(row)
        self.packs: dict[int | None, dict[Goods, Holding]] = defaultdict(dict)
        for each in campaign.holdings.filter(character__in=characters).exclude(key=""):
            self.packs[each.character_id][Goods(each.kind, each.key)] = each
        self.changed: list[Holding] = []
        fighting = Participant.objects.filter(character__in=characters, fighting=True)
        self.fighting = set(fighting.values_list("character", flat=True))

    def refit(self, character: Character, kit: Sequence[Carried]) -> list[Transfer]:
        """Bring the character's pack into line with a new kit, and return the moves."""
        before = self.carried[character.pk]
        leaving, arriving = _not_in(before, kit), _not_in(kit, before)
        # The fight goes on with its own copy, in which a grenade could still be thrown.
        expendable = any(self.game.items[row.item_id].is_expendable for row in leaving)
        if expendable and character.pk in self.fighting:
            raise holdings.in_a_fight(character)
        return [*self._take_off(character, leaving), *self._put_on(character, arriving)]

    def save_packs(self) -> None:
        Holding.objects.filter(pk__in=[each.pk for each in self.changed if each.pk]).delete()
        Holding.objects.bulk_create(each for each in self.changed if each.quantity)

    def _add_to_pack(self, character: Character, item: Item, quantity: int) -> None:
        holder, goods, pack = Holder.pack(character), Goods.item(item), self.packs[character.pk]
        if goods not in pack:
            holdings.require_room(holder, len(pack))
            pack[goods] = holdings.empty(self.campaign, holder, goods, item)
        holdings.adjust(self.campaign, holder, goods, pack[goods], quantity)
        self.changed.append(pack[goods])

    def _take_off(self, character: Character, rows: Sequence[Carried]) -> Iterator[Transfer]:
        """Yield the moves that take items off a sheet.

        Each goes to the pack, unless it is part of their body or has been used.
        """
        for row in rows:
            item, target = self.game.items[row.item_id], OUTSIDE
            if item.can_be_taken and not holdings.is_used(self.campaign, character, item):
                target = Holder.pack(character)
                self._add_to_pack(character, item, 1)
            sheet = Holder.sheet(character)
            yield Transfer(Goods.item(item), 1, sheet, target, row.position, row.equipped)

    def _put_on(self, character: Character, rows: Sequence[Carried]) -> Iterator[Transfer]:
        """Yield the moves that put items on a sheet. Each comes from the pack, if it is there."""
        for row in rows:
            item, source = self.game.items[row.item_id], OUTSIDE
            if Goods.item(item) in self.packs[character.pk]:
                source = Holder.pack(character)
                self._add_to_pack(character, item, -1)
            holdings.restock(self.campaign, character, item)
            yield Transfer(Goods.item(item), 1, source, Holder.sheet(character))


def _not_in(rows: Sequence[Carried], others: Sequence[Carried]) -> list[Carried]:
    ids = {row.item_id for row in others}
    return [row for row in rows if row.item_id not in ids]
