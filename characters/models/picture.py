import secrets

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.campaign import MAX_NAME, Campaign
from characters.models.ids import OpaqueIdField
from characters.models.revisions import RevisingModel

MEGABYTE = 2**20
# In one campaign, measured as they are stored.
MAX_PICTURES = 2_000
MAX_PICTURES_SIZE = 200 * MEGABYTE
# So that no player can use up the whole campaign's room.
MAX_PLAYERS_PICTURES = 100
MAX_PLAYERS_PICTURES_SIZE = 20 * MEGABYTE

KEY = RegexValidator(r"\A[0-9a-f]{12}\Z")


def new_key() -> str:
    return secrets.token_hex(6)


class Picture(RevisingModel):
    """An uploaded picture. `characters.pictures.uses` decides who may see it."""

    id = OpaqueIdField()
    campaign = models.ForeignKey(Campaign, models.CASCADE)
    # What text and history refer to: unlike the primary key, it survives a move to another site.
    key = models.CharField(max_length=12, default=new_key, validators=[KEY])
    name = models.CharField(max_length=MAX_NAME)
    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # The bytes in its `file`, which count towards the limits.
    size = models.PositiveIntegerField()
    time = models.DateTimeField(default=timezone.now)

    class Meta:
        default_related_name = "pictures"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="picture_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.campaign.slug, self.pk])

    @property
    def url(self) -> str:
        return picture_url(self.campaign, self.pk)

    @property
    def thumbnail_url(self) -> str:
        return picture_url(self.campaign, self.pk, thumbnail=True)


class PictureFile(models.Model):
    """A picture's bytes, as WebP. They are kept apart so that no list or join reads them."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="file")
    thumbnail = models.BinaryField()
    data = models.BinaryField()


def picture_url(
    campaign: Campaign, picture_id: int, *, thumbnail: bool = False, encounter_id: int | None = None
) -> str:
    """The address of a picture's bytes, which is the same for members and for the table screen.

    `encounter_id` says which fight shows it, so that access is checked there and not in them all.
    """
    url = reverse("thumbnail" if thumbnail else "picture-file", args=[campaign.slug, picture_id])
    return f"{url}?encounter={encounter_id}" if encounter_id else url
