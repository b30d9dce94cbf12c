"""Coin, goods and experience: the ledger of every change, and what everyone holds as a result.

Only `combat.operations` changes these; an import copies them.
"""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models import Campaign, Character
from characters.models.campaign import MAX_NAME
from characters.models.ids import OpaqueIdField
from combat.models.encounters import Encounter
from combat.models.equipment import Item

# In one campaign. Reversals may go beyond it, so that a full ledger can still be mended.
MAX_LEDGER_ROWS = 50_000
MAX_ROWS_AT_ONCE = 1_000
# The different things in one pack, or in the stash.
MAX_HOLDINGS = 500
MAX_REASON = 200


class GoodsKind(models.TextChoices):
    COIN = "coin"
    EXPERIENCE = "experience"
    # A piece of the campaign's equipment.
    ITEM = "item"
    # Anything else, known only by its name.
    THING = "thing"


class Where(models.TextChoices):
    # The rest of the world, from which goods are gained and to which they are spent.
    OUTSIDE = "outside"
    STASH = "stash"
    PACK = "pack"
    SHEET = "sheet"


class Holding(models.Model):
    """The sum of the ledger's rows for one thing in a pack or, with no character, in the stash."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True)
    kind = models.CharField(max_length=10, choices=GoodsKind)
    # An item's key, or a thing's folded name.
    key = models.TextField(blank=True)
    # A thing's name. An item's is on the item.
    name = models.CharField(max_length=MAX_NAME, blank=True)
    item = models.ForeignKey(Item, models.RESTRICT, null=True, blank=True)
    quantity = models.PositiveIntegerField()

    class Meta:
        default_related_name = "holdings"
        constraints = [
            models.UniqueConstraint(fields=["character", "kind", "key"], name="once_in_a_pack"),
            models.UniqueConstraint(
                fields=["campaign", "kind", "key"],
                condition=models.Q(character=None),
                name="once_in_the_stash",
            ),
        ]


class LedgerEntry(models.Model):
    """Rows that were written together, and can only be reversed together."""

    class Kind(models.TextChoices):
        MOVE = "move", pgettext_lazy("ledger", "Change")
        PURCHASE = "purchase", _("Purchase")
        SALE = "sale", _("Sale")
        EQUIPPING = "equipping", _("Change of equipment")
        KIT = "kit", _("Starting equipment")
        AWARD = "award", _("Award")
        RAISE = "raise", _("Raise")
        SPOILS = "spoils", _("Spoils")
        REVERSAL = "reversal", _("Reversal")

    id = OpaqueIdField()
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MOVE)
    actor = models.CharField(max_length=150)
    time = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    encounter = models.ForeignKey(
        Encounter, models.SET_NULL, null=True, blank=True, related_name="ledger"
    )
    # Whether it stays if that encounter is reopened.
    settled = models.BooleanField(default=False)
    # Entries go only with their whole campaign, so there is nothing to do for one alone.
    reverses = models.OneToOneField(
        "self", models.DO_NOTHING, null=True, blank=True, related_name="reversal"
    )
    # Whether players see none of its rows.
    secret = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} by {self.actor} at {self.time}"


class LedgerRow(models.Model):
    """A quantity of one thing that went from one place to another. It is never changed.

    It keeps the names of the day, so it still reads after a character or an item is deleted.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger_rows")
    entry = models.ForeignKey(LedgerEntry, models.CASCADE, related_name="rows")
    kind = models.CharField(max_length=10, choices=GoodsKind)
    key = models.TextField(blank=True)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    quantity = models.PositiveIntegerField()
    source = models.CharField(max_length=10, choices=Where)
    giver = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    giver_name = models.CharField(max_length=MAX_NAME, blank=True)
    giver_is_npc = models.BooleanField(default=False)
    target = models.CharField(max_length=10, choices=Where)
    taker = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    taker_name = models.CharField(max_length=MAX_NAME, blank=True)
    taker_is_npc = models.BooleanField(default=False)
    # How an item was carried on the sheet that it left, so that a reversal puts it back so.
    position = models.PositiveSmallIntegerField(null=True, blank=True)
    equipped = models.BooleanField(default=False)
    # For experience spent on a raise, or given back: the statistic's key, and the level bought.
    statistic = models.TextField(blank=True)
    level = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    @property
    def is_secret(self) -> bool:
        """Whether it touches neither the stash nor a player's character."""
        ends = (self.source, self.giver_is_npc), (self.target, self.taker_is_npc)
        return all(where == Where.OUTSIDE or is_npc for where, is_npc in ends)


class RaiseRequest(models.Model):
    """A player's request to raise a statistic by one level. Once allowed, it is in the ledger."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="raise_requests")
    statistic = models.TextField()
    level = models.PositiveSmallIntegerField()
    cost = models.PositiveIntegerField()
    actor = models.CharField(max_length=150)
    time = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    # A refused request stays, with the GM's answer, until it is dismissed or made again.
    refused = models.BooleanField(default=False)
    answer = models.CharField(max_length=MAX_REASON, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["character", "statistic"], name="raise_asked_once")
        ]
