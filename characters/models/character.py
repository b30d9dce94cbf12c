from collections.abc import Collection
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from characters.emblems import EMBLEMS
from characters.models.campaign import MAX_NOTES, NamedPart
from characters.models.formats import HoldsJSON
from characters.models.names import HoldsLinks, WordsField

# In one campaign, counting archived ones.
MAX_CHARACTERS = 10_000


def require_room_for_characters(held: int, new: int = 1) -> None:
    """Raise ValidationError if a campaign with `held` characters can't take `new` more."""
    if new and held + new > MAX_CHARACTERS:
        raise ValidationError(
            _("A campaign holds up to %(limit)s characters, counting archived ones."),
            params={"limit": MAX_CHARACTERS},
        )


def validate_emblem(key: str) -> None:
    if key not in EMBLEMS:
        raise ValidationError(_("There is no such emblem."))


class Character(NamedPart, HoldsJSON, HoldsLinks):
    """A sheet. The campaign's rule system gives `stats` and `health` their shape."""

    class Kind(models.TextChoices):
        PLAYER = "player", _("Player character")
        NPC = "npc", _("Named NPC")
        TEMPLATE = "template", _("NPC template")

    class Reveal(models.TextChoices):
        HIDDEN = "hidden", _("Nothing")
        NAME = "name", _("Name and a health word")
        FULL = "full", _("Everything")

    # What history refers to: unlike the primary key, it survives a move to another site.
    uid = models.UUIDField(default=uuid4, editable=False)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.PLAYER)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, verbose_name=_("player")
    )
    stats = models.JSONField(default=dict, blank=True)
    health = models.JSONField(default=dict, blank=True)
    dead = models.BooleanField(_("dead"), default=False)
    notes = models.TextField(_("notes"), max_length=MAX_NOTES, blank=True)
    private_notes = models.TextField(_("private notes"), max_length=MAX_NOTES, blank=True)
    gm_notes = models.TextField(_("GM notes"), max_length=MAX_NOTES, blank=True)
    locked = models.BooleanField(_("only a GM can edit this sheet"), default=False)
    # Once a sheet is made, its player needs this to change levels or take new equipment at will.
    opened = models.BooleanField(_("its player can change levels and equipment"), default=False)
    reveal = models.CharField(
        _("what players see"), max_length=10, choices=Reveal, default=Reveal.HIDDEN
    )
    portrait = models.ForeignKey(
        "Picture", models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )
    # With none, it follows from their body or their weapon.
    emblem = models.CharField(max_length=20, blank=True, validators=[validate_emblem])
    words = WordsField("notes", "open")
    secret_words = WordsField("notes", "secret")
    private_words = WordsField("private_notes", "open")
    private_secret_words = WordsField("private_notes", "secret")
    gm_words = WordsField("gm_notes")

    class Meta:
        default_related_name = "characters"
        ordering = ["sort_key", "pk"]
        verbose_name = _("character")
        verbose_name_plural = _("characters")
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uid"], name="character_uid"),
            # By kind, so that a refused name never tells a player of a secret NPC.
            models.UniqueConstraint(
                fields=["campaign", "kind", "folded_name"], name="character_name"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign.slug, self.pk])


def usually_chosen(heroes: Collection[Character]) -> list[int]:
    """The ids that a list of heroes ticks at first: those with a player, or all if none has."""
    return [each.pk for each in heroes if each.owner_id] or [each.pk for each in heroes]
