"""Adding and deleting a campaign's pictures, within its limits."""

from pathlib import PurePath
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db.models import Count, Sum
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.models import Picture, PictureFile
from characters.models import picture as limits
from characters.models.campaign import MAX_NAME
from characters.pictures import cleaning, uses
from characters.text import tidy


def add_picture(viewer: Viewer, upload: "File[Any]", key: str = "") -> Picture:
    """Store an upload, which only the GMs and its uploader can see until something uses it.

    It can take seconds, so call it outside a transaction. Raises ValidationError. If the
    campaign has a picture with that `key`, it is returned instead.
    """
    _require_room(viewer, 1)
    clean = cleaning.clean(upload)
    with viewer.campaign.changing():
        if key and (stored := viewer.campaign.pictures.filter(key=key).first()):
            return stored
        _require_room(viewer, clean.size)
        picture = viewer.campaign.pictures.create(
            key=key or limits.new_key(),
            name=tidy(PurePath(upload.name or "").stem)[:MAX_NAME].strip() or _("Picture"),
            uploader=viewer.user,
            width=clean.width,
            height=clean.height,
            size=clean.size,
        )
        PictureFile.objects.create(picture=picture, data=clean.data, thumbnail=clean.thumbnail)
    return picture


def delete_picture(picture: Picture) -> None:
    """Delete a picture. Whatever used it goes on without it."""
    with picture.campaign.changing():
        picture.delete()


def room_used(viewer: Viewer) -> tuple[int, int]:
    """The number and the bytes of the pictures that this viewer manages."""
    used = uses.managed_by(viewer).aggregate(count=Count("pk"), size=Sum("size", default=0))
    return used["count"], used["size"]


def room_allowed(viewer: Viewer) -> tuple[int, int]:
    if viewer.is_gm:
        return limits.MAX_PICTURES, limits.MAX_PICTURES_SIZE
    return limits.MAX_PLAYERS_PICTURES, limits.MAX_PLAYERS_PICTURES_SIZE


def _require_room(viewer: Viewer, size: int) -> None:
    messages = {
        viewer: _("A player can keep %(count)s pictures, in %(size)s MB. Delete some first."),
        Viewer(viewer.campaign, is_gm=True): _(
            "A campaign holds %(count)s pictures, in %(size)s MB. A GM must delete some first."
        ),
    }
    for keeper, message in messages.items():
        (count, used), (most, room) = room_used(keeper), room_allowed(keeper)
        if count >= most or used + size > room:
            figures = {"count": most, "size": room // limits.MEGABYTE}
            raise ValidationError(message, cleaning.TOO_LARGE, figures)
