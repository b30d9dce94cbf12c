from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, Self
from uuid import uuid4

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from characters.models.ids import OpaqueIdField
from characters.models.names import FoldedNameField, HoldsLinks, NamedModel
from characters.models.revisions import RevisingModel, in_memory, renew

MAX_NAME = 80
MAX_NOTES = 20_000


class Campaign(RevisingModel, NamedModel, HoldsLinks):
    CAMPAIGN_ID = "id"

    name = models.CharField(_("name"), max_length=MAX_NAME)
    slug = models.SlugField(unique=True, max_length=60)
    system = models.CharField(_("rule system"), max_length=20)
    language = models.CharField(
        _("language of the stock names"), max_length=10, choices=settings.LANGUAGES, default="en"
    )
    description = models.TextField(_("description"), max_length=MAX_NOTES, blank=True)
    gm_notes = models.TextField(_("GM notes"), max_length=MAX_NOTES, blank=True)
    players_act = models.BooleanField(_("players take their own turns"), default=True)
    players_type_dice = models.BooleanField(_("players may type in real dice"), default=True)
    screen_token = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    # Changes with anything in the campaign but its encounters, which makes it a cache key.
    revision = models.UUIDField(default=uuid4, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    # When it was made from an archive, and whether that is still under way or was cut short.
    imported = models.DateTimeField(null=True, blank=True, editable=False)
    importing = models.BooleanField(default=False, editable=False)
    coin = models.CharField(_("name of the coin"), max_length=30, blank=True)
    coin_singular = models.CharField(_("name of one coin"), max_length=30, blank=True)
    new_stock_dismissed = models.BooleanField(default=False, editable=False)
    # The wares are keys of items. Until the GM chooses them, they are all that has a price.
    shop_open = models.BooleanField(default=True, editable=False)
    shop_wares = models.JSONField(null=True, blank=True, editable=False)
    # Whether it is older than the stock's prices, and its GM has yet to take or refuse them.
    prices_on_offer = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["sort_key", "pk"]
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")

    def __new__(cls, *args: Any, **fields: Any) -> Self:
        campaign = super().__new__(cls)
        in_memory.campaigns[id(campaign)] = campaign
        return campaign

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.slug = self.slug or self.free_slug(self.name)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("hub", args=[self.slug])

    def touch(self) -> None:
        """Refresh the campaign's caches and open pages. Its models' own writes do this."""
        renew([self.pk], self._state.db)

    def lock(self) -> None:
        """Make others who lock the campaign wait until this transaction ends.

        It is the one lock for all of its sheets, and is taken before an encounter's.
        """
        locked = Campaign.objects.select_for_update(no_key=True).filter(pk=self.pk)
        self.revision = locked.values_list("revision", flat=True).get()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Read a sheet or a page inside this, and nobody else can change it before it is saved."""
        with transaction.atomic():
            self.lock()
            yield

    @classmethod
    def free_slug(cls, name: str) -> str:
        stem = slugify(name)[:50].strip("-") or "campaign"
        taken = set(cls.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
        candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(slug for slug in candidates if slug not in taken)


class CampaignPart(RevisingModel):
    """A row that belongs to a campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, verbose_name=_("campaign"))

    class Meta:
        abstract = True


class NamedPart(CampaignPart, NamedModel):
    """A character or an item: found and sorted by name, and archived rather than deleted."""

    id = OpaqueIdField()
    name = models.CharField(_("name"), max_length=MAX_NAME)
    folded_name = FoldedNameField(editable=False)
    archived = models.BooleanField(_("archived"), default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name
