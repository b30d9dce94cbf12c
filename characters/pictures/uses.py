"""Who may see a picture: the GMs, its uploader, and whoever may read something that uses it.

Each kind of thing that can use a picture registers a `Use` as Django starts.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from characters.access import Viewer
from characters.models import Campaign, Picture


@dataclass(frozen=True)
class UsedIn:
    """Something that uses a picture, as the GM's list of pictures links to it."""

    picture_id: int
    name: str
    url: str


class Use(ABC):
    @abstractmethod
    def shows(self, viewer: Viewer, picture: Picture, encounter_id: int | None) -> bool:
        """Whether this player, or the table screen, may read something that uses the picture.

        `encounter_id` is where the request says to look. It comes from the browser, unchecked.
        """

    def places(self, campaign: Campaign, pictures: Sequence[Picture]) -> Iterable[UsedIn]:
        """Everything of this kind that uses one of the pictures, secret or not."""
        return ()


_USES: list[Use] = []


def register(use: type[Use]) -> type[Use]:
    _USES.append(use())
    return use


def managed_by(viewer: Viewer) -> QuerySet[Picture]:
    """The pictures that they may list and delete: all for a GM, and their own for a player."""
    pictures = viewer.campaign.pictures.order_by("-pk")
    if viewer.is_gm:
        return pictures
    return pictures.filter(uploader=viewer.user) if viewer.user else pictures.none()


def by_key(campaign: Campaign, keys: Iterable[str]) -> dict[str, Picture]:
    return {picture.key: picture for picture in campaign.pictures.filter(key__in=list(keys))}


def may_manage(viewer: Viewer, picture: Picture) -> bool:
    return viewer.is_gm or (viewer.user is not None and picture.uploader_id == viewer.user.pk)


def may_see(viewer: Viewer, picture: Picture, encounter_id: int | None = None) -> bool:
    if picture.campaign_id != viewer.campaign.pk:
        return False
    return may_manage(viewer, picture) or any(
        use.shows(viewer, picture, encounter_id) for use in _USES
    )


def places_of(campaign: Campaign, pictures: Sequence[Picture]) -> dict[int, list[UsedIn]]:
    """Where each picture is used, by its id. Only for GMs."""
    places = defaultdict(list)
    for use in _USES:
        for place in use.places(campaign, pictures):
            places[place.picture_id].append(place)
    return places
