"""Every change to a page. Read the page inside `Campaign.changing`, so that no edit is lost.

Parsing a long page takes a while, so call `checked` first, before the campaign is locked.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Sum
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.json import encode

from characters.access import Viewer
from characters.journal import linking, markdown
from characters.journal.bindings import Text
from characters.models import Campaign, JournalPage, PageLink, PagePicture, PageVersion, Picture
from characters.models import journal as limits
from characters.models.picture import MEGABYTE
from characters.pictures import uses
from characters.pictures.cleaning import TOO_LARGE
from characters.prose import document, passages
from characters.signals import campaign_changed

# What players may see of a page, besides its text.
DETAILS = ("name", "kind", "date", "audience")


def new_page(viewer: Viewer, **fields: object) -> JournalPage:
    """An unsaved page of theirs."""
    owner = None if viewer.is_gm else viewer.user
    return JournalPage(campaign=viewer.campaign, author=viewer.name, owner=owner, **fields)


def checked(viewer: Viewer, page: JournalPage, text: str) -> str:
    """The page's whole text once this viewer has saved `text`, parsed. Raises ValidationError.

    A player's text has nothing GM-only, and what the page has of that is kept.
    """
    whole = markdown.with_edit(viewer, Text.of(page), text)
    if whole == page.text:
        return whole
    if len(whole) > limits.MAX_TEXT:
        raise ValidationError(
            _("A page holds up to %(limit)s characters. Go on in a new one."),
            params={"limit": limits.MAX_TEXT},
        )
    markdown.require_readable(whole)
    read = document.read(whole)
    if len({*read.open.picture_keys, *read.whole.picture_keys}) > limits.MAX_PAGE_PICTURES:
        raise ValidationError(
            _("A page can hold up to %(limit)s pictures."),
            params={"limit": limits.MAX_PAGE_PICTURES},
        )
    # Worked out now, these are remembered for the save.
    _words = read.open.words, read.secret_words
    if not viewer.is_gm:
        _require_visible_pictures(viewer, page, read.open.picture_keys)
    return whole


@transaction.atomic
def save_page(
    viewer: Viewer,
    page: JournalPage,
    text: str,
    readers: Iterable[int] | None = None,
    *,
    restored: PageVersion | None = None,
    preferred: Iterable[str] = (),
) -> None:
    """Save the page's fields, with `text` as this viewer sees it. Raises ValidationError.

    If the text comes from a `restored` version, its links mean what they did there.
    """
    text = checked(viewer, page, text)
    stored = JournalPage.objects.filter(pk=page.pk).values_list(*DETAILS).first()
    earlier = Text.of(page)
    if restored:
        earlier = earlier.restoring(Text.of(restored))
    is_new_text = stored is None or text != page.text
    if is_new_text:
        # The text is kept twice: as the page's, and as its newest version.
        growth = 2 * len(text.encode()) - len(page.text.encode())
        require_room(page.campaign, pages=int(page.pk is None), size=growth)
    has_new_details = stored != tuple(getattr(page, name) for name in DETAILS)
    if has_new_details or passages.open_text(text) != passages.open_text(page.text):
        page.updated = timezone.now()
    page.text = text
    page.bindings = bound(viewer, replace(earlier, markdown=text), preferred)
    page.save(update_fields=None if is_new_text else _fields_but_text())
    if readers is not None:
        page.readers.set(readers)
    if stored and has_new_details:
        # It may have been shared, so that links elsewhere can now lead to it.
        linking.bind_waiting(page.campaign, [page.name])
    if is_new_text:
        # Again, now that a new page can link to itself.
        page.bindings = bound(viewer, Text.of(page))
        replace_index(page, *index(page))
        _add_version(viewer, page)
    campaign_changed.send(JournalPage, campaign_id=page.campaign_id)


def delete_page(viewer: Viewer, page: JournalPage) -> None:
    """Delete a page.

    A player can't destroy GM-only passages, so a page with any goes to the GMs instead.
    """
    if not viewer.is_gm and passages.secrets(page.text):
        page.owner, page.audience = None, JournalPage.Audience.GMS
        page.save(update_fields=["owner", "audience"])
    else:
        page.delete()
    campaign_changed.send(JournalPage, campaign_id=page.campaign_id)


def index(
    page: JournalPage, pictures: Mapping[str, Picture] | None = None
) -> tuple[list[PageLink], list[PagePicture]]:
    """Unsaved rows for what the page refers to. `pictures` are the campaign's, by key."""
    read = document.read(page.text)
    shown = set(read.open.picture_keys)
    keys = dict.fromkeys(read.open.picture_keys + read.whole.picture_keys)
    pictures = uses.by_key(page.campaign, keys) if pictures is None else pictures
    return linking.link_rows(page, read.open.link_places | read.whole.link_places), [
        PagePicture(page=page, picture=pictures[key], secret=key not in shown)
        for key in keys
        if key in pictures
    ]


def replace_index(page: JournalPage, links: list[PageLink], pictures: list[PagePicture]) -> None:
    page.links.all().delete()
    page.pictures.all().delete()
    page.links.bulk_create(links)
    page.pictures.bulk_create(pictures)


def bound(viewer: Viewer, text: Text, preferred: Iterable[str] = ()) -> dict[str, object]:
    """The `bindings` of a page with this text."""
    return {"text": own} if (own := text.bound(viewer, preferred)) else {}


def _fields_but_text() -> list[str]:
    """Name every field but the text, so that saving a page's details doesn't parse it."""
    left = "id", "text", "words", "secret_words", "bindings"
    return [field.name for field in JournalPage._meta.fields if field.name not in left]


def _require_visible_pictures(viewer: Viewer, page: JournalPage, keys: Iterable[str]) -> None:
    """Refuse a picture that this viewer can't see, since using it shows it to the readers."""
    added = set(keys) - set(document.read(page.text).open.picture_keys)
    found = uses.by_key(viewer.campaign, added)
    if len(found) < len(added) or not all(uses.may_see(viewer, each) for each in found.values()):
        raise ValidationError(_("It has a picture that isn’t there. Take it out, or add it again."))


def require_room(campaign: Campaign, pages: int, size: int) -> None:
    """Raise ValidationError unless the journal can take so many more pages and bytes."""
    held = campaign.pages.aggregate(count=Count("pk"), size=Sum("size", default=0))
    too_many = pages and held["count"] + pages > limits.MAX_PAGES
    if too_many or held["size"] + size > limits.MAX_JOURNAL_SIZE:
        raise ValidationError(
            _(
                "A journal holds %(pages)s pages, in %(size)s MB with their versions. "
                "Delete some pages first."
            ),
            code=TOO_LARGE,
            params={"pages": limits.MAX_PAGES, "size": limits.MAX_JOURNAL_SIZE // MEGABYTE},
        )


def version_of(viewer: Viewer, page: JournalPage) -> PageVersion:
    """An unsaved version with the page's present text."""
    saved = {"text": page.text, "bindings": page.bindings}
    return PageVersion(page=page, editor=viewer.user, actor=viewer.name, **saved)


def _add_version(viewer: Viewer, page: JournalPage) -> None:
    version_of(viewer, page).save()
    kept = list(page.versions.order_by("-pk")[: limits.MAX_VERSIONS])
    page.versions.exclude(pk__in=[version.pk for version in kept]).delete()
    page.size = size_of(page, kept)
    page.save(update_fields=["size", "bindings"])


def size_of(page: JournalPage, versions: Iterable[PageVersion]) -> int:
    return len(page.text.encode()) + sum(map(_size_of_version, versions))


def _size_of_version(version: PageVersion) -> int:
    return len(version.text.encode()) + (len(encode(version.bindings)) if version.bindings else 0)
