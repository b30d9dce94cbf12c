"""Whether a fight is waiting for this player. Pages other than its board ask every few seconds."""

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, member_view
from combat.board.pages import pages_of
from combat.encounters.visibility import VisibleFight, fights_to_search


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer) -> JsonResponse:
    answers = [_answer(VisibleFight(fight, viewer)) for fight in fights_to_search(viewer, None)]
    return JsonResponse(
        max(answers, key=lambda each: ("alert" in each, "next" in each), default={})
    )


def _answer(visible: VisibleFight) -> dict[str, str]:
    answer = {"fight": visible.fight.encounter.get_absolute_url(), "lead": _("A fight is on")}
    if visible.own_awaited:
        return answer | {"alert": _("Your turn")}
    if visible.owns(pages_of(visible.fight.system).up_next(visible)):
        return answer | {"next": _("You’re next")}
    return answer
