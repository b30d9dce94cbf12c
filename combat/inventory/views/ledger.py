"""The ledger, a page at a time, and reversing an entry of it."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, member_view, require
from characters.models import Campaign
from characters.web.live import feeds
from characters.web.pages import page_context
from combat.inventory.operations import ledger
from combat.inventory.queries.ledger import VisibleLedgerEntry, visible_entries
from combat.inventory.views.packs import chosen_character, tell

PAGE = 30


@require_safe
@never_cache
@member_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "inventory/ledger.html", _page(request).context(viewer))


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return feeds.stream(request, viewer, _page(request))


@dataclass(frozen=True)
class LedgerPage:
    number: str
    character: int | None
    encounter_id = feeds.NO_ENCOUNTER

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        return lambda viewer: render_to_string("inventory/ledger.html#ledger", self.context(viewer))

    def context(self, viewer: Viewer) -> dict[str, Any]:
        campaign, entries = viewer.campaign, visible_entries(viewer)
        found = campaign.characters.filter(pk=self.character or 0)
        character = next(filter(viewer.may_see_pack, found), None)
        if character:
            theirs = campaign.ledger_rows.filter(Q(giver=character) | Q(taker=character))
            entries = entries.filter(pk__in=theirs.values("entry"))
        elif self.character:
            entries = entries.none()
        page = Paginator(entries, PAGE).get_page(self.number)
        shown = [VisibleLedgerEntry(entry, viewer) for entry in page]
        return page_context(viewer, page=page, entries=shown, character=character)


def _page(request: HttpRequest) -> LedgerPage:
    return LedgerPage(request.GET.get("page", "")[:9], chosen_character(request))


@require_POST
@member_view
def reverse(request: HttpRequest, viewer: Viewer, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(visible_entries(viewer), pk=entry_id)
    require(VisibleLedgerEntry(entry, viewer).is_theirs)
    try:
        tell(request, viewer, ledger.reverse(entry, viewer.name).pk)
    except ValidationError as error:
        text = _("Nothing was reversed. %(reason)s") % {"reason": error.messages[0]}
        messages.error(request, text)
    return redirect("packs" if "packs" in request.POST else "ledger", viewer.campaign.slug)
