from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models import Campaign, Character
from characters.models.formats import FORMAT
from characters.models.ids import OpaqueIdField
from characters.models.revisions import RevisingModel
from combat.rules import plain_dice

MAX_PURPOSE = 80
# Characters in one check, and checks that wait for a roll at one time.
MAX_ASKED = 30
MAX_WAITING = 20
# A campaign keeps this many of its latest checks, and of its latest plain rolls, and as many
# again of those that players don't see.
KEPT = 1000


class GroupCheck(RevisingModel):
    """One check that the GM asked of some characters. Its system gives `trial` its shape."""

    id = OpaqueIdField()
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="checks")
    actor = models.CharField(max_length=150)
    time = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=MAX_PURPOSE, blank=True)
    secret = models.BooleanField(default=False)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    trial = models.JSONField()

    def __str__(self) -> str:
        return self.reason

    def get_absolute_url(self) -> str:
        return f"{reverse('checks', args=[self.campaign.slug])}#check-{self.pk}"


class CheckRoll(RevisingModel):
    """One character's part in a check. It has no `events` until it is rolled."""

    CAMPAIGN_ID = "group.campaign_id"

    id = OpaqueIdField()
    group = models.ForeignKey(GroupCheck, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.CASCADE, related_name="check_rolls")
    actor = models.CharField(max_length=150, blank=True)
    # How many rolls the GM has taken back. Forms carry it, so a stale one changes nothing.
    taken_back = models.PositiveIntegerField(default=0)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    events = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "character"], name="asked_once")]
        indexes = [
            models.Index(fields=["group"], condition=models.Q(events__isnull=True), name="unrolled")
        ]


class PlainRoll(models.Model):
    """Dice that someone rolled by a formula, such as 2d6+1."""

    id = OpaqueIdField()
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="plain_rolls")
    actor = models.CharField(max_length=150)
    time = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=MAX_PURPOSE, blank=True)
    secret = models.BooleanField(default=False)
    taken_back = models.BooleanField(default=False)
    formula = models.CharField(max_length=plain_dice.MAX_LENGTH)
    faces = models.JSONField()

    @property
    def terms(self) -> list[int]:
        return plain_dice.Formula.parse(self.formula).terms(self.faces)

    @property
    def working(self) -> str:
        """The sum written out, such as "4 + 2 − 1"."""
        return " + ".join(map(str, self.terms)).replace("+ -", "− ").replace("-", "−")

    @property
    def total(self) -> int:
        return sum(self.terms)
