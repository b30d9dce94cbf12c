"""All that a character wears, holds and carries, as one list."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from combat.campaign import narration
from combat.campaign.appraisal import Appraisal
from combat.campaign.game import Game
from combat.encounters.characters import CurrentSheet
from combat.inventory.goods import Goods, Held, Pack
from combat.models import Item
from combat.models.ledger import GoodsKind, Where

# Before the code of an item, for the one that is on the sheet and not in the pack.
ON_SHEET = "sheet-"


@dataclass(frozen=True)
class Belonging:
    """One line of an inventory. A plain thing, such as a rope, has no `item` or `appraisal`."""

    goods: Goods
    name: str
    where: str
    item: Item | None
    appraisal: Appraisal | None
    in_hand: bool = False
    worn: bool = False

    @property
    def on_sheet(self) -> bool:
        return self.where == Where.SHEET

    @property
    def code(self) -> str:
        """What forms and links call it."""
        return ON_SHEET * self.on_sheet + self.goods.code

    @property
    def place(self) -> str:
        if not self.on_sheet:
            return _("In the pack")
        if self.appraisal and self.appraisal.state:
            return self.appraisal.state
        if self.worn:
            return pgettext("armour or shield", "In use")
        return _("In hand") if self.in_hand else _("At hand")


def belongings(current: CurrentSheet, pack: Pack, game: Game) -> list[Belonging]:
    """Return what is in hand, the rest of the sheet, and then the pack's things."""
    system, fighter, tables = game.system, current.fighter, current.tables
    items = {item.key: item for item in game.items.values()}
    held = {weapon.key for weapon in fighter.sheet.weapons}

    def carried(frozen: Any) -> Belonging:
        return Belonging(
            Goods(GoodsKind.ITEM, frozen.key, frozen.name),
            narration.stock_name(frozen.name, system),
            Where.SHEET,
            items.get(frozen.key),
            system.appraise(frozen, fighter, tables),
            in_hand=frozen.key == fighter.in_hand,
            worn=frozen.key not in held,
        )

    def packed(each: Held) -> Belonging:
        item = items.get(each.goods.key) if each.goods.kind == GoodsKind.ITEM else None
        appraisal = system.appraise(item.frozen(), fighter, tables) if item else None
        return Belonging(each.goods, each.counted, Where.PACK, item, appraisal)

    on_sheet = [carried(each.item) for each in system.gear(fighter.sheet)]
    return [*sorted(on_sheet, key=lambda each: not each.in_hand), *map(packed, pack.things)]
