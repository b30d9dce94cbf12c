"""What a closed fight leaves for the GM to hand out, and what has been made of it so far."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from characters.models import Character
from combat.campaign.game import game_of
from combat.campaign.goods import OUTSIDE, Goods, Holder, packs_of
from combat.fights.fight import Fight
from combat.models import KeptCopy, LedgerEntry, LedgerRow, Recap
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
    """For a GM's eyes only."""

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
        """What those who fell or surrendered still have, by their sheets as they are today."""
        campaign, kept = self.fight.campaign, {each.fighter for each in self.kept}
        copies = Counter(
            goods
            for fighter in self._beaten(Casting.COPY)
            if fighter.id not in kept
            for goods in self._gear(fighter)
        )
        for key, quantity in self._handed_out():
            copies[Goods(GoodsKind.ITEM, key)] -= quantity
        loot = [Loot(goods, left, OUTSIDE) for goods, left in copies.items() if left > 0]
        npcs = {self.characters[each.id]: each for each in self._beaten(Casting.NPC)}
        packs = packs_of(campaign, list(npcs))
        for npc, fighter in npcs.items():
            loot += [Loot(goods, 1, Holder.sheet(npc)) for goods in self._gear(fighter)]
            loot += [Loot(h.goods, h.quantity, Holder.pack(npc)) for h in packs[npc.pk].movable]
        return loot

    def taken_from(self, copy_id: int) -> list[Goods]:
        """Return a beaten copy's gear of which every one has been handed out."""
        copy = next((each for each in self._beaten(Casting.COPY) if each.id == copy_id), None)
        if copy is None:
            return []
        left = {each.goods for each in self.loot if each.source == OUTSIDE}
        return [goods for goods in self._gear(copy) if goods not in left]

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

    def _gear(self, fighter: Any) -> list[Goods]:
        items, used = game_of(self.fight.campaign).items, self.fight.system.remains(fighter)
        carried = (items.get(row.item_id) for row in self.characters[fighter.id].carried.all())
        return [Goods.item(it) for it in carried if it and it.can_be_taken and it.key not in used]

    def _handed_out(self) -> list[tuple[str, int]]:
        rows = LedgerRow.objects.filter(
            entry__encounter=self.fight.encounter,
            entry__kind=LedgerEntry.Kind.SPOILS,
            entry__reversal=None,
            kind=GoodsKind.ITEM,
            source=Where.OUTSIDE,
        )
        return list(rows.values_list("key", "quantity"))
