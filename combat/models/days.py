from django.db import models
from django.utils import timezone

from characters.models import Campaign
from characters.models.formats import FORMAT
from characters.models.revisions import RevisingModel

FIRST_DAY = 1
MAX_INTERVALS = 10_000
# How many characters can recover in one interval.
MAX_PATIENTS = 500


class Interval(RevisingModel):
    """Some days that the GM let pass. Undoing them deletes the row."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="intervals")
    actor = models.CharField(max_length=150)
    time = models.DateTimeField(default=timezone.now)
    days = models.PositiveIntegerField()
    # The campaign's day once they had passed.
    until = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    # By the `uid` of each character whose health changed: that health before and after.
    changes = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "until"], name="day_once")]

    @property
    def since(self) -> int:
        return self.until - self.days
