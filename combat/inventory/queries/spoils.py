"""What a closed fight leaves for the GM to hand out, and what has been made of it so far."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from characters.models import Character
from combat.campaign.game import game_of
from combat.encounters.fight import Fight
from combat.inventory.goods import OUTSIDE, Goods, Holder, Pack, packs_of
from combat.inventory.queries.usage import Mark, mark_of
from combat.models import Encounter, Item, KeptCopy, LedgerEntry, LedgerRow, Recap
from combat.models.ledger import GoodsKind, Where
from combat.rules.scene import Casting
from combat.rules.seam import Status


class Loot(NamedTuple):
    """Something of the fallen's. The copies' gear is all from `OUTSIDE`, since they own nothing."""

    goods: Goods
    quantity: int
    source: Holder


@dataclass(frozen=True)
class Spoils:
    """What a closed fight leaves to hand out. Show it only to a GM."""

    fight: Fight

    @cached_property
    def characters(self) -> dict[int, Character]:
        """By fighter, the character that they are, or the template that they are a copy of."""
        roles = self.fight.scene.roles
        found = self.fight.campaign.characters.filter(uid__in={role.character for role in roles})
        by_uid = {str(each.uid): each for each in found.prefetch_related("carried")}
        return {role.id: by_uid[role.character] for role in roles if role.character in by_uid}

    @cached_property
    def party(self) -> list[Character]:
        """The player characters who fought and live."""
        fought = (self.characters[each.id] for each in self._fighters(Casting.PLAYER))
        return [each for each in fought if not (each.dead or each.archived)]

    @cached_property
    def kept(self) -> list[KeptCopy]:
        return list(self.fight.encounter.kept_copies.select_related("character"))

    @cached_property
    def recap(self) -> Recap | None:
        return Recap.objects.filter(encounter=self.fight.encounter).first()

    @cached_property
    def survivors(self) -> list[Any]:
        """The copies who fled or surrendered, and haven't been kept yet."""
        kept, gone = {each.fighter for each in self.kept}, (Status.FLED, Status.SURRENDERED)
        return [f for f in self._fighters(Casting.COPY) if f.status in gone and f.id not in kept]

    @cached_property
    def loot(self) -> list[Loot]:
        """What those who fell or surrendered had in this fight, and hasn't been handed out."""
        loot = [Loot(goods, left, OUTSIDE) for goods, left in (+self._left_with_copies).items()]
        npcs = {self.characters[each.id]: each for each in self._beaten(Casting.NPC)}
        packs = packs_of(self.fight.campaign, list(npcs))
        for npc, fighter in npcs.items():
            loot += self._left_with(npc, fighter, packs[npc.pk])
        return loot

    def gear(self, fighter: Any) -> dict[Item, bool]:
        """Return the items that a fighter had at the close, and whether each was in use."""
        marks = ((mark_of(item), in_use) for item, in_use in self.fight.system.gear(fighter.sheet))
        return {self._items[mark]: in_use for mark, in_use in marks if mark in self._items}

    def taken_from(self, copy: Any) -> list[Item]:
        """Return those of a copy's items that were handed out, and that no other copy can cover."""
        # A copy who fled isn't counted, but may have been stripped before the fight was reopened.
        own = int(copy not in self._beaten(Casting.COPY))
        left = self._left_with_copies
        return [item for item in self._takeable(copy) if left[Goods.item(item)] + own < 1]

    @property
    def is_settled(self) -> bool:
        """Whether reopening the fight would take nothing back."""
        parts: list[KeptCopy | Recap] = [*self.kept, *filter(None, [self.recap])]
        return all(each.settled for each in parts) and not unsettled_entries(self.fight.encounter)

    @property
    def version(self) -> str:
        """Changes whenever something is handed out or the fight moves, to tell a stale form."""
        entries = self.fight.encounter.ledger.count()
        return f"{self.fight.seq}-{entries}-{len(self.kept)}-{int(bool(self.recap))}"

    def _fighters(self, casting: Casting) -> list[Any]:
        scene = self.fight.scene
        cast = {role.id for role in scene.roles if role.casting is casting} & self.characters.keys()
        return [fighter for fighter in scene.state.fighters if fighter.id in cast]

    def _beaten(self, casting: Casting) -> list[Any]:
        fight = self.fight
        return [
            fighter
            for fighter in self._fighters(casting)
            if fighter.status is not Status.FLED
            and not fight.rules.is_standing(fighter, fight.scene.tables)
        ]

    @cached_property
    def _items(self) -> dict[Mark, Item]:
        items = game_of(self.fight.campaign).items.values()
        return {(field, getattr(item, field)): item for item in items for field in ("key", "name")}

    def _takeable(self, fighter: Any) -> list[Item]:
        used = self.fight.system.remains(fighter)
        return [item for item in self.gear(fighter) if item.can_be_taken and item.key not in used]

    @cached_property
    def _left_with_copies(self) -> Counter[Goods]:
        """The beaten copies' gear, less what was handed out or went with those who were kept."""
        kept = {each.fighter for each in self.kept}
        beaten = [each for each in self._beaten(Casting.COPY) if each.id not in kept]
        left = Counter(Goods.item(item) for each in beaten for item in self._takeable(each))
        taken = (self._items.get(("key", key)) for each in self.kept for key in each.taken)
        left.update(Goods.item(item) for item in taken if item)
        left.subtract(_total(self._handed_out.filter(source=Where.OUTSIDE, kind=GoodsKind.ITEM)))
        return left

    def _left_with(self, npc: Character, fighter: Any, pack: Pack) -> Iterator[Loot]:
        """Yield what a named NPC had at the close and still has, from wherever it is now."""
        since = self.fight.campaign.ledger_rows.filter(entry__time__gt=self.fight.head.time)
        from_pack = since.filter(giver=npc, source=Where.PACK)
        had = Counter({held.goods: held.quantity for held in pack.movable})
        had.subtract(_total(since.filter(taker=npc, target=Where.PACK)))
        had.update(_total(from_pack.exclude(pk__in=self._handed_out)))
        had.update(map(Goods.item, self._takeable(fighter)))
        had.subtract(_total(self._handed_out.filter(giver=npc, source=Where.SHEET)))
        game = game_of(self.fight.campaign)
        used = game.system.remains(game.fighter(npc))
        for item in (game.items[row.item_id] for row in npc.carried.all()):
            if had[goods := Goods.item(item)] > 0 and item.can_be_taken and item.key not in used:
                had[goods] -= 1
                yield Loot(goods, 1, Holder.sheet(npc))
        for held in pack.movable:
            if had[held.goods] > 0:
                yield Loot(held.goods, min(held.quantity, had[held.goods]), Holder.pack(npc))

    @property
    def _handed_out(self) -> QuerySet[LedgerRow]:
        return LedgerRow.objects.filter(
            entry__encounter=self.fight.encounter,
            entry__kind=LedgerEntry.Kind.SPOILS,
            entry__reversal=None,
        )


def unsettled_entries(encounter: Encounter) -> QuerySet[LedgerEntry]:
    """Return the entries of the ledger that reopening the encounter would reverse."""
    return encounter.ledger.filter(reverses=None, reversal=None, settled=False)


def _total(rows: QuerySet[LedgerRow]) -> dict[Goods, int]:
    sums = rows.order_by().values_list("kind", "key").annotate(Sum("quantity"))
    return {Goods(kind, key): quantity for kind, key, quantity in sums}
