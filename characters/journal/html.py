"""A text as HTML for one viewer, with its links and pictures."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import embedding, markdown
from characters.journal.bindings import Text
from characters.journal.things import Thing
from characters.models import JournalPage, Picture
from characters.models.journal import MAX_PAGE_PICTURES
from characters.pictures import uses
from characters.prose import links
from characters.prose.document import Image, PictureAddress, Slot, plain_lines, read
from characters.prose.links import Link
from characters.prose.markup import PICTURE
from characters.text import folded


def of_field(viewer: Viewer, row: Any, field: str) -> SafeString:
    """What the viewer may read of a row's notes or description."""
    text = Text.of(row, field)
    if "![[" in text.markdown:
        text = replace(text, markdown=embedding.with_keys(viewer, text.markdown))
    return rendered(viewer, text)


def with_title(gm: Viewer, page: JournalPage) -> SafeString:
    """A page's text under a link to it, to be read on another page."""
    title = format_html('<h2><a href="{}">{}</a></h2>', page.get_absolute_url(), page.name)
    return title + rendered(gm, Text.of(page), shares_pictures=True)


def rendered(viewer: Viewer, text: Text, *, shares_pictures: bool = False) -> SafeString:
    """What the viewer may read. Unless the text `shares_pictures`, only those they see already."""
    reading = text.document.for_reader(is_gm=viewer.is_gm)
    keys = reading.picture_keys[:MAX_PAGE_PICTURES]
    pictures = uses.by_key(viewer.campaign, keys) if keys else {}
    if not shares_pictures:
        pictures = {key: each for key, each in pictures.items() if uses.may_see(viewer, each)}
    anchors = list(_links(viewer, text)) if reading.link_places else []

    def filled(slot: Slot) -> str:
        if isinstance(slot, PictureAddress):
            return pictures[slot.key].url if slot.key in pictures else "#"
        return _image(slot, pictures) if isinstance(slot, Image) else anchors[slot]

    html = []
    for section in reading.sections:
        pairs = zip_longest(section.html, map(filled, section.slots), fillvalue="")
        own = SafeString("".join(chain.from_iterable(pairs)))
        passage = '<div class="passage"><span class="tag">{}</span>{}</div>'
        html.append(format_html(passage, _("Only the GMs"), own) if section.secret else own)
    return SafeString("".join(html))


def excerpt(text: str, length: int = 160) -> str:
    """The words with which its open text begins."""
    words = " ".join(plain_lines(read(text).markdown_for(is_gm=False)[: length * 8]))
    return words if len(words) <= length else words[:length].rsplit(" ", 1)[0] + "…"


def _links(viewer: Viewer, text: Text) -> Iterator[str]:
    targets = text.targets(viewer)
    hidden = markdown.secret_headings(viewer, text, targets)
    form = reverse("new-page", args=[viewer.campaign.slug])
    for link, target, references in zip(
        text.document.links, targets, text.references(), strict=True
    ):
        if link.picture_name:
            yield _missing_picture()
        elif target or not link.path:
            yield _link(viewer, link, target, with_heading=link not in hidden)
        elif viewer.is_gm and not references:
            yield format_html(
                '<a class="unwritten" href="{}?{}" title="{}">{}</a>',
                form,
                urlencode({"name": link.name}),
                _("Nothing has this name yet. Make it a page, an NPC or an encounter."),
                link.shown,
            )
        else:
            yield format_html("{}", link.shown)


def _link(viewer: Viewer, link: Link, target: Thing | None, *, with_heading: bool) -> str:
    url = target.url(viewer) if target else ""
    if target and target.folded_name == folded(link.address):
        return format_html('<a href="{}">{}</a>', url, link.label or link.address)
    fragment = f"#{links.anchor(link.heading)}" if link.heading and with_heading else ""
    return format_html('<a href="{}">{}</a>', url + fragment or "#", link.shown)


def _image(image: Image, pictures: Mapping[str, Picture]) -> str:
    if image.address and not image.address.startswith(PICTURE):
        link = '<a href="{}" rel="noreferrer">{}</a>'
        return format_html(link, image.address, image.alt or image.address)
    picture = pictures.get(image.address.removeprefix(PICTURE))
    if picture is None:
        return _missing_picture()
    width = image.width or picture.width
    return format_html(
        '<a class="picture" href="{0}"><img src="{0}" alt="{1}" width="{2}" height="{3}"'
        ' loading="lazy"></a>',
        picture.url,
        image.alt or _("Picture"),
        str(width),
        str(max(1, round(picture.height * width / picture.width))),
    )


def _missing_picture() -> str:
    return format_html('<span class="tag">{}</span>', _("Missing picture"))
