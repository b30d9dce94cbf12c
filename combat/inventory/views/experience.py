"""A character's experience: what each raise costs and does, asking for one, and the answer."""

from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from characters.models import Character
from combat.board.pages import pages_of
from combat.campaign.game import game_of
from combat.inventory.forms.packs import ReasonField
from combat.inventory.goods import pack_of
from combat.inventory.operations import experience
from combat.inventory.queries import raises
from combat.inventory.views.packs import pack_owner
from combat.models import RaiseRequest
from combat.models.ledger import MAX_REASON
from combat.odds import questions
from combat.pages import LivePage


class ExperiencePage(LivePage):
    template, name, subject = "inventory/experience.html", "experience", pack_owner

    def context(self, viewer: Viewer) -> dict[str, Any]:
        character, game = pack_owner(viewer, self.character_id or 0), game_of(viewer.campaign)
        requests = list(character.raise_requests.all())
        waiting = {each.statistic: each.cost for each in requests if not each.refused}
        held = pack_of(viewer.campaign, character).experience
        options = raises.options(character, game)
        gains = raises.gains(character, game, options)
        free = max(held - sum(waiting.values()), 0)
        affordable_first = sorted(options, key=lambda each: each.statistic.cost > free)
        return {
            "character": character,
            "held": held,
            "free": free,
            "waiting": waiting,
            "requests": [
                (e, raises.name_of(e.statistic, game), gains.get(e.statistic, "")) for e in requests
            ],
            "rows": [(each, gains[each.statistic.key]) for each in affordable_first],
            "max_reason": MAX_REASON,
            # Only the whole page calls this: the list of foes is outside its live part.
            "foes": partial(raises.known_foes, viewer, character),
        }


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
@ExperiencePage.change
def ask(request: HttpRequest, viewer: Viewer, character_id: int) -> None:
    """Ask for a raise. A GM's is allowed at once."""
    campaign, character = viewer.campaign, pack_owner(viewer, character_id)
    options = {each.code: each for each in raises.options(character, game_of(campaign))}
    if "option" not in request.POST:
        raise ValidationError(_("Choose what to raise."))
    if not (option := options.get(request.POST["option"])):
        raise ValidationError(_("That level or its cost has changed, so nothing was done."))
    key, reason = option.statistic.key, ReasonField().clean(request.POST.get("reason"))
    asked = experience.ask(campaign, viewer.name, character, key, option.level, reason)
    if viewer.is_gm:
        experience.allow(campaign, viewer.name, asked)


@require_POST
@gm_view
@ExperiencePage.change
def answer(request: HttpRequest, viewer: Viewer, character_id: int) -> None:
    asked = _named_request(request, pack_owner(viewer, character_id), refused=False)
    if "allow" in request.POST:
        experience.allow(viewer.campaign, viewer.name, asked)
    else:
        experience.refuse(viewer.campaign, asked, ReasonField().clean(request.POST.get("answer")))


@require_POST
@member_view
@ExperiencePage.change
def withdraw(request: HttpRequest, viewer: Viewer, character_id: int) -> None:
    experience.withdraw(viewer.campaign, _named_request(request, pack_owner(viewer, character_id)))


def _named_request(request: HttpRequest, character: Character, **filters: bool) -> RaiseRequest:
    for each in character.raise_requests.filter(**filters):
        if str(each.pk) == request.POST.get("request"):
            return each
    raise ValidationError(_("That request has already been answered or withdrawn."))
