"""A character's experience: what each raise costs and does, asking for one, and the answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from characters.models import Campaign, Character
from characters.web.live import feeds
from characters.web.pages import page_context, render_or_part
from combat.board.pages import pages_of
from combat.campaign.game import game_of
from combat.inventory.forms.packs import AwardForm
from combat.inventory.forms.raises import RaiseForm, RequestForm, valid_data
from combat.inventory.goods import pack_of
from combat.inventory.operations import experience
from combat.inventory.queries import raises
from combat.inventory.views.packs import change, form_methods, pack_owner
from combat.models.ledger import MAX_REASON
from combat.odds import questions
from combat.operations import sheets

TEMPLATE = "inventory/experience.html"


@form_methods
@never_cache
@gm_view
def award(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return change(request, viewer, AwardForm, "award")


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    return _respond(request, viewer, character_id)


@dataclass(frozen=True)
class ExperiencePage:
    character_id: int
    encounter_id = feeds.NO_ENCOUNTER

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        return self._render

    def _render(self, viewer: Viewer) -> str | None:
        try:
            return render_to_string(f"{TEMPLATE}#experience", _context(viewer, self.character_id))
        except (Http404, PermissionDenied):
            return None


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    return feeds.stream(request, viewer, ExperiencePage(pack_owner(viewer, character_id).pk))


@require_safe
@never_cache
@member_view
def duels(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    """The odds beside each raise. The page asks again until they are all there."""
    character, game = pack_owner(viewer, character_id), game_of(viewer.campaign)
    foes, options = raises.known_foes(viewer, character), raises.options(character, game)
    chosen = request.GET.get("foe", next(iter(foes)))
    context: dict[str, Any] = {"character": character}
    chances: dict[str, float] = {}
    asked = set(character.raise_requests.filter(refused=False).values_list("statistic", flat=True))
    if foe := foes.get(chosen):
        # What they asked for comes first, in case time runs out.
        likeliest = sorted(options, key=lambda each: each.statistic.key not in asked)
        states = raises.duel_states(viewer.campaign, character, foe, likeliest)
        asker = request.user.pk, character.pk
        answer = questions.comparison(pages_of(game.system).odds, states, game.tables, asker)
        chances = answer.result.chances if answer.result else {}
        context |= {
            "foe": foe,
            "answer": answer,
            # The page sends the foe along each time, so it can change while the work goes on.
            "again": request.path,
            "unclear": answer.result.unclear(raises.TODAY) if answer.result else (),
        }
    context |= {
        "today": chances.get(raises.TODAY),
        "rows": [(each, chances.get(each.statistic.key)) for each in options],
        "asked": asked,
    }
    return render(request, "inventory/duels.html", context)


@require_POST
@member_view
def ask(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    """Ask for a raise. A GM's is allowed at once."""

    def act(character: Character) -> None:
        campaign = viewer.campaign
        values = valid_data(RaiseForm(request.POST, raises.options(character, game_of(campaign))))
        key, level = values["option"].statistic.key, values["option"].level
        asked = experience.ask(campaign, viewer.name, character, key, level, values["reason"])
        if viewer.is_gm:
            experience.allow(campaign, viewer.name, asked.pk)

    return _attempt(request, viewer, character_id, act)


@require_POST
@gm_view
def answer(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    def act(character: Character) -> None:
        values = valid_data(RequestForm(request.POST))
        if "allow" in request.POST:
            experience.allow(viewer.campaign, viewer.name, values["request"])
        else:
            experience.refuse(viewer.campaign, values["request"], values["answer"])

    return _attempt(request, viewer, character_id, act)


@require_POST
@member_view
def withdraw(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    def act(character: Character) -> None:
        experience.withdraw(
            viewer.campaign, character, valid_data(RequestForm(request.POST))["request"]
        )

    return _attempt(request, viewer, character_id, act)


def _attempt(
    request: HttpRequest, viewer: Viewer, character_id: int, act: Callable[[Character], None]
) -> HttpResponse:
    try:
        with sheets.changing(viewer.campaign):
            act(pack_owner(viewer, character_id))
    except ValidationError as error:
        return _respond(request, viewer, character_id, error.messages[0])
    return _respond(request, viewer, character_id)


def _respond(
    request: HttpRequest, viewer: Viewer, character_id: int, notice: str = ""
) -> HttpResponse:
    context = _context(viewer, character_id)
    # Only the whole page calls this: the list of foes is outside its live part.
    context |= {"foes": partial(raises.known_foes, viewer, context["character"]), "notice": notice}
    return render_or_part(request, TEMPLATE, "experience", context, status=422 if notice else 200)


def _context(viewer: Viewer, character_id: int) -> dict[str, Any]:
    character, game = pack_owner(viewer, character_id), game_of(viewer.campaign)
    requests = list(character.raise_requests.all())
    waiting = {each.statistic: each.cost for each in requests if not each.refused}
    held = pack_of(viewer.campaign, character).experience
    options = raises.options(character, game)
    gains = raises.gains(character, game, options)
    return page_context(
        viewer,
        character=character,
        held=held,
        free=max(held - sum(waiting.values()), 0),
        waiting=waiting,
        requests=[
            (e, raises.name_of(e.statistic, game), gains.get(e.statistic, "")) for e in requests
        ],
        options=options,
        rows=[(each, gains[each.statistic.key]) for each in options],
        max_reason=MAX_REASON,
    )
