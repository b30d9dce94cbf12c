import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from characters.models.campaign import Campaign, CampaignPart
from characters.models.character import Character


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Membership(CampaignPart):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=_("user"))
    is_gm = models.BooleanField(_("GM"), default=False)

    class Meta:
        default_related_name = "memberships"
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="member_once")]

    def __str__(self) -> str:
        return str(self.user)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        """Remove the member, free their characters, and replace the table screen's link."""
        self.campaign.characters.filter(owner=self.user_id).update(owner=None)
        with_screen = Campaign.objects.filter(pk=self.campaign_id).exclude(screen_token="")
        with_screen.update(screen_token=new_token())
        return super().delete(*args, **options)


class InviteQuerySet(models.QuerySet["Invite"]):
    def usable(self) -> "InviteQuerySet":
        return self.filter(used=False).exclude(expires__lte=timezone.now())


class Invite(models.Model):
    """A link to join a campaign as a player. Revoking it deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=64, unique=True, default=new_token, editable=False)
    # An invite for one character works once. Any other works until it expires.
    character = models.ForeignKey("Character", models.CASCADE, null=True, blank=True)
    expires = models.DateTimeField(null=True, blank=True)
    # A used invite is kept, so that it still leads its player to the campaign.
    used = models.BooleanField(default=False, editable=False)

    objects = InviteQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def is_usable(self) -> bool:
        return not self.used and (self.expires is None or self.expires > timezone.now())

    @property
    def free_character(self) -> Character | None:
        """The character that it is for, unless they were archived or given to someone since."""
        character = self.character
        return character if character and not (character.owner_id or character.archived) else None
