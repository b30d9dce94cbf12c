"""Characters' faces: a portrait, or else an emblem on a colour of their own."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.access import Viewer
from characters.emblems import EMBLEMS
from characters.models import Campaign, Picture
from characters.pictures import uses

# The `hue-N` classes in the style sheet.
HUES = 10


def face_html(name: str, emblem: str, url: str = "") -> SafeString:
    """Draw a picture, or else an emblem. It stands beside the name, so screen readers skip it."""
    if url:
        return format_html('<img class="portrait" src="{}" alt="">', url)
    # Without a copy's number, so that all the bandits are of one colour.
    hue = crc32(name.rstrip("0123456789 ").encode()) % HUES
    marks = f'class="portrait hue-{hue}" data-emblem="{EMBLEMS[emblem].glyph}"'
    return SafeString(f'<span {marks} aria-hidden="true"></span>')


@uses.register
class AsPortrait(uses.Use):
    def shows(self, viewer: Viewer, picture: Picture, encounter_id: int | None) -> bool:
        return viewer.known_characters().filter(portrait=picture).exists()

    def places(self, campaign: Campaign, pictures: Sequence[Picture]) -> Iterator[uses.UsedIn]:
        rows = campaign.characters.filter(portrait__in=pictures)
        for picture_id, character_id, name in rows.values_list("portrait", "pk", "name"):
            yield uses.UsedIn(
                picture_id, name, reverse("sheet", args=[campaign.slug, character_id])
            )
