from typing import cast

from django.http import HttpRequest

from characters.access import Viewer
from combat.campaign.catalogue import Catalogue

# Where Django's admin carries a list's query string through its other pages.
PRESERVED = "_changelist_filters"


class CampaignRequest(HttpRequest):
    """A request to an `ItemAdmin`, once its campaign is known to be this GM's."""

    viewer: Viewer
    catalogue: Catalogue


def viewer_of(request: HttpRequest) -> Viewer:
    return cast(CampaignRequest, request).viewer


def catalogue_of(request: HttpRequest) -> Catalogue:
    return cast(CampaignRequest, request).catalogue
