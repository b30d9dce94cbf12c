"""The journal's uses of pictures."""

from collections.abc import Iterator, Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.models import Campaign, PagePicture, Picture
from characters.pictures.uses import Use, UsedIn, register
from characters.web import shown_now


@register
class OnPage(Use):
    def shows(self, viewer: Viewer, picture: Picture, encounter_id: int | None) -> bool:
        pages = viewer.readable_pages()
        return pages.filter(pictures__picture=picture, pictures__secret=False).exists()

    def places(self, campaign: Campaign, pictures: Sequence[Picture]) -> Iterator[UsedIn]:
        rows = PagePicture.objects.filter(picture__in=pictures).order_by("page__sort_key")
        for picture_id, page_id, name in rows.values_list("picture", "page", "page__name"):
            yield UsedIn(picture_id, name, reverse("page", args=[campaign.slug, page_id]))


@register
class ShownNow(Use):
    def shows(self, viewer: Viewer, picture: Picture, encounter_id: int | None) -> bool:
        shown = shown_now.current(viewer.campaign)
        return shown is not None and shown.picture_id == picture.pk

    def places(self, campaign: Campaign, pictures: Sequence[Picture]) -> Iterator[UsedIn]:
        shown = shown_now.current(campaign)
        if shown and shown.picture_id:
            yield UsedIn(
                shown.picture_id, _("Being shown now"), reverse("journal", args=[campaign.slug])
            )
