"""Everyone's packs and the stash, and the forms that change them."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Case, Q, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Viewer, gm_view, member_view, require
from characters.models import Campaign, Character
from characters.web.live import feeds
from characters.web.pages import page_context
from combat.encounters.characters import character_of
from combat.inventory.forms.packs import AddForm, LedgerForm, ShareForm, TransferForm
from combat.inventory.goods import pack_of, packs_of
from combat.inventory.queries.ledger import VisibleLedgerEntry, visible_entries
from combat.operations import sheets

PAGE, LATEST = 24, 5

form_methods = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
@member_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "inventory/packs.html", PacksPage.asked_for(request).context(viewer))


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return feeds.stream(request, viewer, PacksPage.asked_for(request))


@dataclass(frozen=True)
class PacksPage:
    """The party's packs and those of NPCs who hold something, or else one `character`'s."""

    number: str
    character: int | None
    encounter_id = feeds.NO_ENCOUNTER

    @classmethod
    def asked_for(cls, request: HttpRequest) -> "PacksPage":
        return cls(request.GET.get("page", "")[:9], chosen_character(request))

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        return lambda viewer: render_to_string("inventory/packs.html#packs", self.context(viewer))

    def context(self, viewer: Viewer) -> dict[str, Any]:
        campaign, shown = viewer.campaign, Q(kind=Character.Kind.PLAYER)
        holders = Q(pk__in=campaign.holdings.exclude(character=None).values("character"))
        if viewer.is_gm:
            shown |= Q(kind=Character.Kind.NPC) & (Q(pk=self.character) | holders)
        shown &= Q(pk=self.character) if self.character else Q(archived=False) | holders
        own_first = Case(When(owner=viewer.user.pk if viewer.user else 0, then=0), default=1)
        characters = campaign.characters.filter(shown)
        characters = characters.order_by(own_first, "archived", "-kind", "sort_key", "pk")
        page = Paginator(characters, PAGE).get_page(self.number)
        packs = packs_of(campaign, list(page))
        return page_context(
            viewer,
            page=page,
            chosen=self.character,
            packs=[(each, packs[each.pk]) for each in page],
            stash=pack_of(campaign, None),
            taker=_only_character(viewer),
            entries=[VisibleLedgerEntry(each, viewer) for each in visible_entries(viewer)[:LATEST]],
        )


def chosen_character(request: HttpRequest) -> int | None:
    text = request.GET.get("character", "")[:18]
    return int(text) if text.isdecimal() else None


def _only_character(viewer: Viewer) -> Character | None:
    """The one whom a player takes things for, if there is no doubt."""
    own = viewer.campaign.characters.filter(uid__in=viewer.characters, archived=False, dead=False)
    return own[0] if len(own) == 1 else None


def pack_owner(viewer: Viewer, character_id: int) -> Character:
    """Return a character whose pack and experience this viewer may use."""
    character = character_of(viewer, character_id)
    if not viewer.may_see_pack(character):
        raise Http404
    require(viewer.may_use_pack(character))
    return character


@form_methods
@never_cache
@member_view
def give(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    return change(request, viewer, TransferForm, "move", pack_owner(viewer, character_id))


@form_methods
@never_cache
@member_view
def take(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.may_use_stash)
    return change(request, viewer, TransferForm, "move")


@form_methods
@never_cache
@member_view
def add(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    character = pack_owner(viewer, character_id)
    require(viewer.may_edit(character))
    return change(request, viewer, AddForm, "add", character)


@form_methods
@never_cache
@gm_view
def add_to_stash(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return change(request, viewer, AddForm, "add")


@form_methods
@never_cache
@member_view
def share(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.may_use_stash)
    return change(request, viewer, ShareForm, "share")


def change(
    request: HttpRequest,
    viewer: Viewer,
    form_class: type[LedgerForm],
    template: str,
    character: Character | None = None,
) -> HttpResponse:
    """Show a form, or save it and go back to the packs."""
    campaign = viewer.campaign
    back = reverse("packs", args=[campaign.slug])
    if character and character.kind == Character.Kind.NPC:
        back += f"?character={character.pk}"
    if request.method == "POST":
        # The choices are read under the lock, so whoever comes second finds the sword gone.
        with sheets.changing(campaign):
            form = form_class(request.POST, viewer, character)
            try:
                if form.is_valid():
                    tell(request, viewer, form.save().pk)
                    return redirect(back)
            except ValidationError as error:
                form.add_error(None, error)
    else:
        form = form_class(None, viewer, character, {"goods": request.GET.get("goods")})
    context = page_context(viewer, form=form, character=character, back=back)
    return render(
        request, f"inventory/{template}.html", context, status=422 if form.errors else 200
    )


def tell(request: HttpRequest, viewer: Viewer, entry_id: int) -> None:
    """Say on the next page what an entry did."""
    lines = VisibleLedgerEntry(visible_entries(viewer).get(pk=entry_id), viewer).lines
    messages.success(request, "; ".join(lines[:LATEST]) + ("…" if lines[LATEST:] else "."))
