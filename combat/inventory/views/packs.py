"""Everyone's packs and the stash, the forms that change them, and the ledger."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, Q, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.access import Viewer, member_view, require
from characters.models import Character
from characters.web.pages import page_context
from combat.encounters.characters import character_of
from combat.inventory.forms.packs import LedgerForm
from combat.inventory.goods import pack_of, packs_of
from combat.inventory.operations import ledger
from combat.inventory.queries.ledger import VisibleLedgerEntry, visible_entries
from combat.pages import LivePage, form_view, trying

PACKS, ENTRIES, LATEST = 24, 30, 5


class PacksPage(LivePage):
    """The party's packs and those of NPCs who hold something, or else one character's."""

    template, name = "inventory/packs.html", "packs"

    def context(self, viewer: Viewer) -> dict[str, Any]:
        campaign, chosen, shown = viewer.campaign, self.character_id, Q(kind=Character.Kind.PLAYER)
        holders = Q(pk__in=campaign.holdings.exclude(character=None).values("character"))
        if viewer.is_gm:
            shown |= Q(kind=Character.Kind.NPC) & (Q(pk=chosen) | holders)
        shown &= Q(pk=chosen) if chosen else Q(archived=False) | holders
        own_first = Case(When(owner=viewer.user.pk if viewer.user else 0, then=0), default=1)
        characters = campaign.characters.filter(shown)
        characters = characters.order_by(own_first, "archived", "-kind", "sort_key", "pk")
        page = Paginator(characters, PACKS).get_page(self.number)
        packs = packs_of(campaign, list(page))
        own = viewer.living_party().filter(uid__in=viewer.characters)
        return {
            "page": page,
            "chosen": chosen,
            "packs": [
                (each, packs[each.pk], viewer.may_use_pack(each), viewer.may_edit(each))
                for each in page
            ],
            "stash": pack_of(campaign, None),
            # The one whom a player takes things for, if there is no doubt.
            "taker": own[0] if len(own) == 1 else None,
            "entries": [VisibleLedgerEntry(e, viewer) for e in visible_entries(viewer)[:LATEST]],
        }


class LedgerPage(LivePage):
    template, name = "inventory/ledger.html", "ledger"

    def context(self, viewer: Viewer) -> dict[str, Any]:
        found = viewer.campaign.characters.filter(pk=self.character_id or 0)
        character = next(filter(viewer.may_see_pack, found), None)
        entries = visible_entries(viewer, character)
        if self.character_id and not character:
            entries = entries.none()
        page = Paginator(entries, ENTRIES).get_page(self.number)
        shown = [VisibleLedgerEntry(entry, viewer) for entry in page]
        return {"page": page, "entries": shown, "character": character}


def pack_owner(viewer: Viewer, character_id: int) -> Character:
    """Return a character whose pack and experience this viewer may use."""
    character = character_of(viewer, character_id)
    if not viewer.may_see_pack(character):
        raise Http404
    require(viewer.may_use_pack(character))
    return character


@never_cache
@form_view(member_view)
def change(
    request: HttpRequest, viewer: Viewer, kind: type[LedgerForm], character_id: int | None = None
) -> HttpResponse:
    """Show a form about a pack or the stash, or save it and go back to the packs."""
    character = None if character_id is None else pack_owner(viewer, character_id)
    require(kind.is_for(viewer, character))
    back = reverse("packs", args=[viewer.campaign.slug])
    if character and character.kind == Character.Kind.NPC:
        back += f"?character={character.pk}"
    data = request.POST if request.method == "POST" else None
    form = kind(data, viewer, character, request.GET.get("goods"))
    if form.is_valid():
        with trying(viewer.campaign, form.add_error):
            _tell(request, viewer, form.save().pk)
            return redirect(back)
    context = page_context(viewer, form=form, back=back)
    return render(request, "inventory/form.html", context, status=422 if form.errors else 200)


@require_POST
@member_view
def reverse_entry(request: HttpRequest, viewer: Viewer, entry_id: int) -> HttpResponse:
    def refuse(request: HttpRequest, reason: str) -> None:
        messages.error(request, _("Nothing was reversed. %(reason)s") % {"reason": reason})

    entry = get_object_or_404(visible_entries(viewer), pk=entry_id)
    require(VisibleLedgerEntry(entry, viewer).is_theirs)
    with trying(viewer.campaign, refuse, request):
        _tell(request, viewer, ledger.reverse(entry, viewer.name).pk)
    return redirect("packs" if "packs" in request.POST else "ledger", viewer.campaign.slug)


def _tell(request: HttpRequest, viewer: Viewer, entry_id: int) -> None:
    """Say on the next page what an entry did."""
    lines = VisibleLedgerEntry(visible_entries(viewer).get(pk=entry_id), viewer).lines
    messages.success(request, "; ".join(lines[:LATEST]) + ("…" if lines[LATEST:] else "."))
