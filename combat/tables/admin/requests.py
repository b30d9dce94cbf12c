from typing import cast

from django.http import HttpRequest

from characters.access import Viewer
from combat.campaign.catalogue import Catalogue

# The parameter in which Django's admin keeps a list's filters while on other pages.
PRESERVED = "_changelist_filters"


class CampaignRequest(HttpRequest):
    """A request to an `ItemAdmin`, after checking that the user is a GM of its campaign."""

    viewer: Viewer
    catalogue: Catalogue


def viewer_of(request: HttpRequest) -> Viewer:
    return cast(CampaignRequest, request).viewer


def catalogue_of(request: HttpRequest) -> Catalogue:
    return cast(CampaignRequest, request).catalogue
