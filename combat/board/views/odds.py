"""The odds of an action that is still being filled in, fetched beside its form."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, member_view
from combat.board.forms.actions import Invalid, require_valid
from combat.board.pages import pages_of
from combat.board.views.board import visible_fight
from combat.rules.steps import IllegalAction


@require_safe
@never_cache
@member_view
def preview(request: HttpRequest, viewer: Viewer, encounter_id: int, name: str) -> HttpResponse:
    """Takes the fields of the action of that name. A form that isn't ready has no odds yet."""
    visible = visible_fight(viewer, encounter_id)
    system = visible.fight.system
    if name not in pages_of(system).odds.previews:
        raise Http404
    try:
        form = pages_of(system).forms[name].on_board(visible, request.GET)
        require_valid(form)
        figures = pages_of(system).odds.previews[name](visible, form.action())
    except (IllegalAction, Invalid):
        figures = None
    if figures is None:
        return HttpResponse()
    templates = [f"odds/{system.templates}/{name}.html", f"odds/{name}.html"]
    return render(request, templates, {"system": system, **figures})
