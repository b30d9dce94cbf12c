"""Every change to a page. Read the page inside `changing`, so that no edit is lost."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import passages
from characters.journal.markup import Document, plain
from characters.models import Campaign, JournalPage, PageLink, PagePicture, Picture
from characters.models import journal as limits
from characters.models.picture import MEGABYTE
from characters.pictures import uses
from characters.signals import campaign_changed
from characters.text import distinct_words

# What players may see of a page, besides its text.
DETAILS = ("name", "kind", "date", "audience")


@contextmanager
def changing(campaign: Campaign) -> Iterator[None]:
    with transaction.atomic():
        campaign.lock()
        yield


def new_page(viewer: Viewer, **fields: object) -> JournalPage:
    """An unsaved page of theirs."""
    owner = None if viewer.is_gm else viewer.user
    return JournalPage(campaign=viewer.campaign, author=viewer.name, owner=owner, **fields)


@transaction.atomic
def save_page(
    viewer: Viewer, page: JournalPage, text: str, readers: Iterable[int] | None = None
) -> None:
    """Save the page's fields, with `text` as this viewer sees it. Raises ValidationError.

    A player's text has no GM-only passages, and those that the page has are kept.
    """
    if not viewer.is_gm:
        text = _with_players_edit(viewer, page.text, text)
    stored = JournalPage.objects.filter(pk=page.pk).values_list(*DETAILS).first()
    is_new_text = stored is None or text != page.text
    if is_new_text:
        _require_room(page, text)
    if stored != tuple(getattr(page, name) for name in DETAILS) or (
        passages.open_text(text) != passages.open_text(page.text)
    ):
        page.updated = timezone.now()
    page.text = text
    links, pictures = index(page, partial(pictures_by_key, viewer.campaign))
    page.save()
    page.links.all().delete()
    page.pictures.all().delete()
    PageLink.objects.bulk_create(links)
    PagePicture.objects.bulk_create(pictures)
    if readers is not None:
        page.readers.set(readers)
    if is_new_text:
        _add_version(viewer, page)
    campaign_changed.send(JournalPage, campaign_id=page.campaign_id)


def delete_page(viewer: Viewer, page: JournalPage) -> None:
    """A player can't destroy GM-only passages, so a page with any goes to the GMs instead."""
    if not viewer.is_gm and passages.secret_text(page.text):
        page.owner, page.audience = None, JournalPage.Audience.GMS
        page.save(update_fields=["owner", "audience"])
    else:
        page.delete()
    campaign_changed.send(JournalPage, campaign_id=page.campaign_id)


def index(
    page: JournalPage, find_pictures: Callable[[Iterable[str]], Mapping[str, Picture]]
) -> tuple[list[PageLink], list[PagePicture]]:
    """Fill in the page's words for searching, and return unsaved rows for what it refers to."""
    known, secret = passages.open_text(page.text), passages.secret_text(page.text)
    page.words = distinct_words(f"{page.name} {plain(known)}")
    page.secret_words = distinct_words(plain(secret))
    shown, hidden = Document(known), Document(secret)
    names, keys = shown.names | hidden.names, dict.fromkeys(shown.keys + hidden.keys)
    if len(names) > limits.MAX_LINKS or len(keys) > limits.MAX_PAGE_PICTURES:
        raise ValidationError(
            _("A page can link to %(links)s names and hold %(pictures)s pictures."),
            params={"links": limits.MAX_LINKS, "pictures": limits.MAX_PAGE_PICTURES},
        )
    pictures = find_pictures(keys)
    links = [PageLink(page=page, name=name, secret=name not in shown.names) for name in names]
    return links, [
        PagePicture(page=page, picture=pictures[key], secret=key not in shown.keys)
        for key in keys
        if key in pictures
    ]


def pictures_by_key(campaign: Campaign, keys: Iterable[str]) -> dict[str, Picture]:
    return {picture.key: picture for picture in campaign.pictures.filter(key__in=list(keys))}


def _with_players_edit(viewer: Viewer, stored: str, edited: str) -> str:
    if passages.MARK in edited:
        raise ValidationError(_("Three colons in a row mark a passage that only a GM can write."))
    before = passages.open_text(stored)
    if edited == before:
        return stored
    text = passages.with_secrets_of(stored, edited)
    # Using a picture shows it to the page's readers, so it must be one that they can already see.
    added = set(Document(passages.open_text(text)).keys) - set(Document(before).keys)
    found = pictures_by_key(viewer.campaign, added)
    if len(found) < len(added) or not all(uses.may_see(viewer, each) for each in found.values()):
        raise ValidationError(_("It has a picture that isn’t there. Take it out, or add it again."))
    return text


def _require_room(page: JournalPage, text: str) -> None:
    if len(text) > limits.MAX_TEXT:
        raise ValidationError(
            _("A page holds up to %(limit)s characters. Go on in a new one."),
            params={"limit": limits.MAX_TEXT},
        )
    held = page.campaign.pages.aggregate(count=Count("pk"), size=Sum("size", default=0))
    too_many = page.pk is None and held["count"] >= limits.MAX_PAGES
    # The text is kept twice: as the page's, and as its newest version.
    growth = 2 * len(text.encode()) - len(page.text.encode())
    if too_many or held["size"] + growth > limits.MAX_JOURNAL_SIZE:
        raise ValidationError(
            _(
                "A journal holds %(pages)s pages, in %(size)s MB with their versions. "
                "Delete some pages first."
            ),
            params={"pages": limits.MAX_PAGES, "size": limits.MAX_JOURNAL_SIZE // MEGABYTE},
        )


def _add_version(viewer: Viewer, page: JournalPage) -> None:
    page.versions.create(editor=viewer.user, actor=viewer.name, text=page.text)
    kept = dict(page.versions.order_by("-pk").values_list("pk", "text")[: limits.MAX_VERSIONS])
    page.versions.exclude(pk__in=kept).delete()
    page.size = sum(len(text.encode()) for text in (page.text, *kept.values()))
    page.save(update_fields=["size"])
