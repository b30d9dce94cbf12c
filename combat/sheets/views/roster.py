"""Views that search for, create, edit, copy and archive characters."""

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view, require
from characters.models import Character
from characters.text import search_words
from characters.web.pages import page_context, render_or_part
from combat.board.pages import pages_of
from combat.campaign.game import game_of
from combat.encounters.characters import character_of, current_sheets
from combat.pages import form_view, trying
from combat.sheets import operations as editing

PAGE = 48
LOCKED = _(
    "The GM has locked or archived this sheet, so nothing was saved. Your edits are "
    "still here: save again once the GM reopens it."
)


@require_safe
@member_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = _search(request, viewer)
    context = page_context(viewer) | {
        "system": game_of(viewer.campaign).system,
        "page": page,
        "tiles": current_sheets(viewer, list(page)),
        "kinds": [
            (kind, label)
            for kind, label in Character.Kind.choices
            if viewer.is_gm or kind != Character.Kind.TEMPLATE
        ],
    }
    return render_or_part(request, "sheets/roster.html", "results", context)


@require_safe
@gm_view
def cards(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Show the roster's search results as cards to print."""
    system = game_of(viewer.campaign).system
    tiles = current_sheets(viewer, list(_search(request, viewer)))
    return render(request, "sheets/cards.html", page_context(viewer, system=system, tiles=tiles))


@form_view(member_view)
def create(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    if kind not in Character.Kind.values:
        raise Http404
    if not viewer.is_gm:
        require(kind == Character.Kind.PLAYER and request.method == "GET")
        return redirect("new-hero", viewer.campaign.slug)
    name = request.GET.get("name", "")
    return _edit(request, viewer, Character(campaign=viewer.campaign, kind=kind, name=name))


@form_view(member_view)
def edit(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    character = character_of(viewer, character_id)
    require(viewer.may_manage(character) if request.POST else viewer.may_edit(character))
    return _edit(request, viewer, character)


@require_POST
@gm_view
def duplicate(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    with trying(viewer.campaign, messages.error, request):
        copy = editing.duplicate(character_of(viewer, character_id), viewer.name)
        return redirect("edit-character", viewer.campaign.slug, copy.pk)
    return redirect("sheet", viewer.campaign.slug, character_id)


@require_POST
@gm_view
def archive(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    with viewer.campaign.changing():
        character = character_of(viewer, character_id)
        character.archived = "restore" not in request.POST
        character.save(update_fields=["archived"])
    return redirect(character)


def _edit(request: HttpRequest, viewer: Viewer, character: Character) -> HttpResponse:
    game, may_save = game_of(viewer.campaign), viewer.may_edit(character)
    form = pages_of(game.system).sheet_form(request.POST or None, viewer, game, character)
    if not may_save:
        form.add_error(None, LOCKED)
    elif form.is_valid():
        with trying(viewer.campaign, form.add_error):
            form.save()
            return redirect(character)
    context = page_context(viewer, character=character, form=form)
    return render(request, "sheets/sheet_form.html", context, status=200 if may_save else 403)


def _search(request: HttpRequest, viewer: Viewer) -> "Page[Character]":
    query = request.GET
    characters = viewer.known_characters().filter(archived="archived" in query)
    if query.get("kind") in Character.Kind.values:
        characters = characters.filter(kind=query["kind"])
    for word in search_words(query.get("q", "")):
        characters = characters.filter(folded_name__contains=word)
    characters = characters.select_related("owner").prefetch_related("carried")
    return Paginator(characters, PAGE).get_page(query.get("page"))
