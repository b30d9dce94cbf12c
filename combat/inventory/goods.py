"""What can be held, who can hold it, and what they hold now."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.models import Campaign, Character
from characters.text import folded, sort_key, tidy
from combat.campaign import narration
from combat.campaign.systems import SYSTEMS
from combat.models import Holding, Item
from combat.models.ledger import GoodsKind, Where


@dataclass(frozen=True)
class Goods:
    """Coin, experience, an item or a thing. Two things are the same if their folded names are."""

    kind: str
    key: str = ""
    name: str = field(default="", compare=False)

    @classmethod
    def item(cls, item: Item) -> Self:
        return cls(GoodsKind.ITEM, item.key, item.name)

    @classmethod
    def thing(cls, name: str) -> Self:
        return cls(GoodsKind.THING, folded(name), tidy(name))

    @classmethod
    def held(cls, holding: Holding) -> Self:
        return (
            cls.item(holding.item) if holding.item else cls(holding.kind, holding.key, holding.name)
        )

    @property
    def code(self) -> str:
        """What forms and links call it."""
        return f"{self.kind}:{self.key}"

    def label(self, campaign: Campaign) -> str:
        """Its name, in the reader's language."""
        match self.kind:
            case GoodsKind.COIN:
                return campaign.coin or _("coins")
            case GoodsKind.EXPERIENCE:
                return _("experience")
            case GoodsKind.ITEM:
                return narration.stock_name(self.name, SYSTEMS[campaign.system])
        return self.name

    def counted(self, quantity: int, campaign: Campaign) -> str:
        """Name a quantity of these goods, such as "12 silver", "Rope" or "Torch ×3"."""
        name = campaign.coin_singular if quantity == 1 else campaign.coin
        if self == COIN and name:
            return f"{quantity} {name}"
        if self == COIN:
            return ngettext("%(count)s coin", "%(count)s coins", quantity) % {"count": quantity}
        if self == EXPERIENCE:
            return _("%(count)s experience") % {"count": quantity}
        label = self.label(campaign)
        return label if quantity == 1 else f"{label} ×{quantity}"


COIN, EXPERIENCE = Goods(GoodsKind.COIN), Goods(GoodsKind.EXPERIENCE)


@dataclass(frozen=True)
class Holder:
    """One end of a move. A pack and a sheet have a `character`."""

    where: str
    character: Character | None = None

    @classmethod
    def pack(cls, character: Character) -> Self:
        return cls(Where.PACK, character)

    @classmethod
    def sheet(cls, character: Character) -> Self:
        return cls(Where.SHEET, character)

    @classmethod
    def of(cls, character: Character | None) -> Self:
        """Return a character's pack or, for None, the stash."""
        return cls.pack(character) if character else cls(Where.STASH)

    @property
    def code(self) -> str:
        """What forms and links call it, such as "stash" or "pack-7"."""
        return f"{self.where}-{self.character.pk}" if self.character else self.where

    def __str__(self) -> str:
        return self.character.name if self.character else _("The stash")


OUTSIDE, STASH = Holder(Where.OUTSIDE), Holder(Where.STASH)


@dataclass(frozen=True)
class Transfer:
    """What becomes one row of the ledger. The last four fields are as in `LedgerRow`."""

    goods: Goods
    quantity: int
    source: Holder
    target: Holder
    position: int | None = None
    equipped: bool = False
    statistic: str = ""
    level: int = 0


@dataclass(frozen=True)
class Held:
    """One line of a pack."""

    goods: Goods
    quantity: int
    label: str
    # The two together, such as "Torch ×3".
    counted: str


@dataclass
class Pack:
    """What a character holds besides the equipment on their sheet, or what the stash holds."""

    campaign: Campaign
    coin: int = 0
    experience: int = 0
    things: list[Held] = field(default_factory=list)

    @property
    def purse(self) -> str:
        return COIN.counted(self.coin, self.campaign)

    @property
    def movable(self) -> list[Held]:
        """Its coin, if it has any, and its things."""
        coin = Held(COIN, self.coin, COIN.label(self.campaign), self.purse)
        return [coin, *self.things] if self.coin else self.things


def packs_of(campaign: Campaign, characters: Iterable[Character]) -> dict[int | None, Pack]:
    """Return packs by character id, in one query. It doesn't check who may see them."""
    return _packs(
        campaign, campaign.holdings.filter(character__in=characters).select_related("item")
    )


def pack_of(campaign: Campaign, character: Character | None) -> Pack:
    """Return a character's pack or, for None, the stash."""
    holdings = campaign.holdings.filter(character=character).select_related("item")
    return _packs(campaign, holdings)[character.pk if character else None]


def _packs(campaign: Campaign, holdings: Iterable[Holding]) -> dict[int | None, Pack]:
    packs: dict[int | None, Pack] = defaultdict(lambda: Pack(campaign))
    for holding in holdings:
        goods, pack = Goods.held(holding), packs[holding.character_id]
        if goods == COIN:
            pack.coin = holding.quantity
        elif goods == EXPERIENCE:
            pack.experience = holding.quantity
        else:
            counted = goods.counted(holding.quantity, campaign)
            pack.things.append(Held(goods, holding.quantity, goods.label(campaign), counted))
    for pack in packs.values():
        pack.things.sort(key=lambda held: sort_key(held.label))
    return packs
