"""Characters' portraits. One who has no picture gets their initials, on a colour of their own."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.access import Viewer
from characters.models import Campaign, Character, Picture
from characters.models.picture import picture_url
from characters.pictures import uses

# The `hue-N` classes in the style sheet.
HUES = 10

register = template.Library()


@register.simple_tag
def portrait(character: Character) -> SafeString:
    """Draw a character's picture or initials, for anyone who may know their name."""
    picture_id = character.portrait_id
    url = picture_url(character.campaign, picture_id, thumbnail=True) if picture_id else ""
    return portrait_html(character.name, url)


def portrait_html(name: str, url: str = "") -> SafeString:
    """Draw a picture, or else initials. It stands beside the name, so screen readers skip it."""
    if url:
        return format_html('<img class="portrait" src="{}" alt="">', url)
    tag = '<span class="portrait hue-{}" data-initials="{}" aria-hidden="true"></span>'
    # Without a copy's number, so that all the bandits are of one colour.
    return format_html(tag, crc32(name.rstrip("0123456789 ").encode()) % HUES, initials(name))


def initials(name: str) -> str:
    """Return the initials of the first and last words.

    A number is kept whole, since it tells copies apart.
    """
    words = [letters for word in name.split() if (letters := "".join(filter(str.isalnum, word)))]
    if not words:
        return name[:1]
    last = words[-1] if len(words) > 1 else ""
    return words[0][0].upper() + (last[-2:] if last.isdecimal() else last[:1].upper())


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
