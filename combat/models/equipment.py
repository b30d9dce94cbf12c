"""The base model for equipment. Each system's kinds of item inherit from `Item`."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.models import Character, NamedPart
from characters.models.formats import HoldsJSON
from characters.models.picture import new_key
from characters.models.revisions import RevisingModel

# The limit for one campaign, counting archived items.
MAX_ITEMS = 10_000
# The most of one thing that anyone holds, and so the highest price.
MAX_QUANTITY = 1_000_000_000
# How the key of a natural weapon that was made for a creature begins.
NATURAL = "natural-"


def require_room_for_items(held: int, new: int = 1) -> None:
    """Raise ValidationError if a campaign with `held` items can't take `new` more."""
    if new and held + new > MAX_ITEMS:
        raise ValidationError(
            _("A campaign holds up to %(limit)s items, counting archived ones. Delete some first."),
            params={"limit": MAX_ITEMS},
        )


class Item(NamedPart, HoldsJSON):
    # Identifies the item in history and in the stock list, even after it is renamed.
    key = models.CharField(max_length=40, default=new_key, editable=False)
    price = models.PositiveIntegerField(
        _("price"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_QUANTITY)],
        help_text=_("In the campaign's coin. With no price, it isn't for sale."),
    )

    class Meta:
        default_related_name = "items"
        ordering = ["sort_key", "pk"]
        verbose_name = _("item")
        verbose_name_plural = _("items")
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="item_key"),
            models.UniqueConstraint(fields=["campaign", "folded_name"], name="item_name"),
        ]

    @classmethod
    def own_fields(cls) -> "list[models.Field[Any, Any]]":
        """Return the fields that this kind of item adds to those of `Item`."""
        shared = Item._meta.fields
        return [each for each in cls._meta.fields if each not in shared and not each.is_relation]

    def own_values(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in self.own_fields()}

    @property
    def name_in_play(self) -> str:
        """The name without the "(2)" that tells one creature's bite from another's."""
        return re.sub(r" \([0-9]+\)$", "", self.name) if self.key.startswith(NATURAL) else self.name

    @property
    def can_be_taken(self) -> bool:
        """False for what is part of a body or a mind, such as claws."""
        return True

    @property
    def is_expendable(self) -> bool:
        """True for what a fight can use up for good, such as a grenade."""
        return False

    def frozen(self) -> Any:
        """Return this item as the immutable value that its system's rules use."""
        raise NotImplementedError

    def summary(self) -> str:
        """Return the item's figures in a few words, to show beside its name."""
        raise NotImplementedError


class Carried(RevisingModel):
    """An item on a sheet. `equipped` is in hand or worn; `position` orders layers of armour."""

    CAMPAIGN_ID = "character.campaign_id"

    character = models.ForeignKey(Character, models.CASCADE, related_name="carried")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="carried")
    position = models.PositiveSmallIntegerField(default=0)
    equipped = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["character", "item"], name="carried_once")]
