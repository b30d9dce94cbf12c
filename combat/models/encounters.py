"""An encounter and its history. Only `combat.operations` changes these; an import copies them."""

import json
from datetime import datetime
from typing import Any

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from characters.models import Campaign, Character
from characters.models.campaign import MAX_NAME, MAX_NOTES
from characters.models.formats import HoldsJSON
from characters.models.ids import OpaqueIdField
from characters.models.names import DerivingModel, FoldedNameField, HoldsLinks, WordsField
from characters.models.picture import KEY, MEGABYTE, new_key
from combat.models import default_names
from combat.models.fields import CompressedJSONField

# Limits for one campaign. History is measured as JSON, before it is compressed.
MAX_ENCOUNTERS = 5_000
MAX_HISTORY = 1_000 * MEGABYTE


class FastEncoder(json.JSONEncoder):
    """A JSON encoder that takes the rules' own values. The first migration refers to it."""

    def encode(self, o: Any) -> str:
        return msgspec.json.encode(o).decode()


class Encounter(DerivingModel, HoldsLinks):
    class Phase(models.TextChoices):
        PREPARED = "prepared", _("Prepared")
        RUNNING = "running", _("Running")
        CLOSED = "closed", _("Closed")

    id = OpaqueIdField()
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    # What links refer to: unlike the primary key, it survives a move to another site.
    key = models.CharField(max_length=12, default=new_key, validators=[KEY], editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    gm_notes = models.TextField(_("GM notes"), max_length=MAX_NOTES, blank=True)
    # Copied from the last entry, for listing and locking.
    seq = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.PREPARED)
    round = models.PositiveIntegerField(default=0)
    updated = models.DateTimeField(default=timezone.now)
    # If the last entry is secret, the time of the last that isn't.
    updated_in_public = models.DateTimeField(null=True, blank=True, editable=False)
    # The bytes of JSON in its entries and snapshots, which count towards `MAX_HISTORY`.
    size = models.PositiveBigIntegerField(default=0, editable=False)
    # The GM's last order to the table screen and how many there have been, such as "pause 3".
    cue = models.CharField(max_length=20, blank=True, editable=False)
    folded_name = FoldedNameField(default="", blank=True, editable=False)
    gm_words = WordsField("gm_notes")

    class Meta:
        verbose_name = _("encounter")
        verbose_name_plural = _("encounters")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("board", args=[self.campaign.slug, self.pk])

    @property
    def title(self) -> str:
        """The name to show. A default name is translated into the reader's language."""
        return default_names.translated(self.name)


class Entry(models.Model):
    """One action in an encounter's log, with the scene after it.

    It is never changed, except that one made while preparing can turn secret as the fight begins.
    """

    class Kind(models.TextChoices):
        PLAY = "play"
        UNDO = "undo"
        REDO = "redo"

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=4, choices=Kind, default=Kind.PLAY)
    actor = models.CharField(max_length=150)
    time = models.DateTimeField(default=timezone.now)
    # The version of the JSON in the next three fields.
    format = models.PositiveSmallIntegerField()
    action = models.JSONField(null=True, blank=True)
    events = CompressedJSONField(default=list, blank=True)
    scene = CompressedJSONField()
    # Set if others could act at the same time: the acting fighter's id, or 0 for no fighter.
    lane = models.PositiveIntegerField(null=True, blank=True)
    # The entry that this one undid or redid.
    subject = models.PositiveIntegerField(null=True, blank=True)
    # The entries that Undo and Redo would reverse from here.
    to_undo = models.PositiveIntegerField(null=True, blank=True)
    to_redo = models.PositiveIntegerField(null=True, blank=True)
    # The fields of the form that sent the action, as they were entered.
    entered = models.JSONField(null=True, blank=True)
    # Whether players must never know of this entry, and how many such there are up to this one.
    secret = models.BooleanField(default=False)
    secrets = models.PositiveIntegerField(default=0)
    # The ids of the hidden player characters whose own players get this secret entry.
    shown_to = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "seq"], name="entry_once")]
        indexes = [
            models.Index(
                fields=["encounter", "seq"],
                condition=models.Q(shown_to__isnull=False),
                name="shown_secrets",
            )
        ]

    @property
    def identity(self) -> tuple[int, datetime]:
        """A cache key. The id alone won't do, since it can be reused after a rollback."""
        return self.pk, self.time


class Snapshot(models.Model):
    """A sheet or a set of tables as it entered an encounter, stored once under its digest."""

    encounter = models.ForeignKey(
        Encounter, models.CASCADE, related_name="snapshots", db_index=False
    )
    digest = models.CharField(max_length=32)
    format = models.PositiveSmallIntegerField()
    data = models.JSONField()
    # "sheet" or "tables".
    kind = models.CharField(max_length=10, default="sheet")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "digest"], name="snapshot_once")
        ]


class Participant(HoldsJSON):
    """Links an encounter to a player character or named NPC who is in it now."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="participants")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="participations")
    fighting = models.BooleanField(default=False)
    # The sheet's `health` and `dead` before closing, so that closing can be undone.
    before_closing = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "character"], name="participant_once"),
            models.UniqueConstraint(
                fields=["character"], condition=models.Q(fighting=True), name="one_fight_at_a_time"
            ),
        ]


class SheetEntry(models.Model):
    """Something that happened to a sheet outside a fight: an edit, a check, some healing."""

    id = OpaqueIdField()
    character = models.ForeignKey(Character, models.CASCADE, related_name="entries")
    actor = models.CharField(max_length=150)
    time = models.DateTimeField(default=timezone.now)
    format = models.PositiveSmallIntegerField()
    events = models.JSONField()
