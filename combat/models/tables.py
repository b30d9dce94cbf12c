from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.models import CampaignPart
from characters.models.formats import HoldsJSON


class GameTable(CampaignPart, HoldsJSON):
    """A campaign's own copy of one field of its system's `Tables`."""

    key = models.CharField(max_length=40)
    data = models.JSONField()

    class Meta:
        default_related_name = "tables"
        verbose_name = _("game table")
        verbose_name_plural = _("game tables")
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="table_once")]
