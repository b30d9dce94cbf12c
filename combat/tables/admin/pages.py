"""Helpers for the admin's pages about one campaign."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from characters.access import Viewer
from characters.models import Campaign
from characters.web.pages import page_context
from combat.campaign.systems import SYSTEMS

CAMPAIGN = "campaign"


def page(request: HttpRequest, viewer: Viewer, name: str, **context: Any) -> HttpResponse:
    return render(request, f"admin/gm/{name}", page_context(viewer, **context))


def list_url(campaign: Campaign, table: str) -> str:
    """Return the URL of an equipment table's list, or of the roster for the characters."""
    items = SYSTEMS[campaign.system].items
    if table not in items:
        return reverse("characters", args=[campaign.slug])
    meta = items[table].model._meta
    path = reverse(f"gm:{meta.app_label}_{meta.model_name}_changelist")
    return f"{path}?{urlencode({CAMPAIGN: campaign.slug})}"
