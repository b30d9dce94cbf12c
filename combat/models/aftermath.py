"""What the GM has made of a closed fight, kept so that reopening it can take that back.

Its spoils and experience are in the ledger. What is `settled` stays if the fight is reopened.
"""

from django.db import models

from characters.models import Character
from combat.models.encounters import Encounter


class KeptCopy(models.Model):
    """A copy of a template that got away, and is now a named NPC."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="kept_copies")
    fighter = models.PositiveIntegerField()
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # The keys of the items that the copy had, and that had been handed out when it was kept.
    taken = models.JSONField(default=list, blank=True)
    settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["encounter", "fighter"], name="kept_once")]


class Recap(models.Model):
    """The Markdown that was added to a session's page, and that page's key."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="+")
    page = models.TextField()
    text = models.TextField()
    settled = models.BooleanField(default=False)
