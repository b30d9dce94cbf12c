"""Acting on an encounter. Whatever happens, the answer is the present board."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from combat import operations
from combat.campaign import narration
from combat.display.pages import pages_of
from combat.fights import lineup
from combat.fights.fight import Fight
from combat.fights.visibility import VisibleFight
from combat.forms import staging
from combat.forms.actions import ActionForm, Invalid, chosen_fighter, require_valid
from combat.rules.playing import Auto, Span
from combat.rules.scene import Phase
from combat.rules.staging import Begin
from combat.rules.steps import IllegalAction
from combat.views.board import encounter_context, respond, visible_fight


@require_POST
@gm_view
def auto(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)

    def play(seen: int) -> Fight:
        span = request.POST.get("span", Span.STEP)
        if span not in list(Span):
            raise IllegalAction("refused")
        prepared = visible.fight.scene.phase is Phase.PREPARED
        action = Begin() if prepared else Auto(Span(span))
        return operations.play(visible.fight, seen, viewer.name, action)

    return _attempt(request, visible, play)


@require_POST
@gm_view
def undo(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    return _attempt(
        request, visible, lambda seen: operations.undo(visible.fight, seen, viewer.name)
    )


@require_POST
@gm_view
def redo(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    return _attempt(
        request, visible, lambda seen: operations.redo(visible.fight, seen, viewer.name)
    )


@require_http_methods(["GET", "POST"])
@member_view
def act(request: HttpRequest, viewer: Viewer, encounter_id: int, name: str) -> HttpResponse:
    """POST plays the action of that name. GET gives its form, for the drawer."""
    visible = visible_fight(viewer, encounter_id)
    form_class = _actions(visible).get(name)
    if form_class is None:
        raise Http404
    if request.method == "GET":
        return _dialog(request, visible, name, form_class)

    def play(seen: int) -> Fight:
        try:
            form = form_class.on_board(visible, request.POST)
            require_valid(form)
            action = form.action()
        except (IllegalAction, Invalid):
            # A form from an old board may be wrong only because it is old.
            if seen != visible.fight.seq:
                raise operations.Stale from None
            raise
        return operations.play(visible.fight, seen, viewer.name, action, form.typed())

    return _attempt(request, visible, play)


@require_safe
@gm_view
def fighter_tools(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    system, running = visible.fight.system, visible.fight.scene.phase is Phase.RUNNING
    try:
        fighter = chosen_fighter(visible, request.GET)
    except IllegalAction:
        raise Http404 from None
    role, actions = visible.roles[fighter.id], _actions(visible)

    def unbound(*names: str) -> dict[str, ActionForm]:
        return {name: actions[name].on_board(visible, request.GET, bound=False) for name in names}

    context = {
        "fighter": fighter,
        "role": role,
        "character": viewer.campaign.characters.filter(uid=role.character).first(),
        "running": running,
        "forms": unbound("health", "condition") if running else unbound("condition"),
        "more_forms": unbound(*pages_of(system).fighter_tools) if running else {},
        "statuses": staging.STATUSES,
        "reveals": staging.REVEALS,
    }
    return render(request, "combat/fighter_tools.html", encounter_context(visible, **context))


def _actions(visible: VisibleFight) -> dict[str, type[ActionForm]]:
    system = visible.fight.system
    own = {
        "health": pages_of(system).health_form,
        "check": pages_of(system).check_form,
        **pages_of(system).actions,
    }
    return staging.ACTIONS | own


def _dialog(
    request: HttpRequest, visible: VisibleFight, name: str, form_class: type[ActionForm]
) -> HttpResponse:
    try:
        form = form_class.on_board(visible, request.GET, bound=False)
    except IllegalAction:
        raise Http404 from None
    if not form.title:
        raise Http404
    return render(request, "combat/dialog.html", encounter_context(visible, name=name, form=form))


def _attempt(
    request: HttpRequest, visible: VisibleFight, change: Callable[[int], Fight]
) -> HttpResponse:
    viewer, posted = visible.viewer, request.POST.get("seq", "")[:9]
    seen = int(posted) if posted.isdecimal() else -1
    try:
        changed = change(seen)
    except operations.Stale:
        status = 409
        notice = _("The fight had already moved on, so nothing was done. This is how it stands.")
    except Invalid as error:
        status, notice = 422, str(error)
    except IllegalAction as error:
        status, notice = 422, narration.say(visible.reason(error.reason), visible.fight.system)
    else:
        return respond(request, VisibleFight(lineup.as_it_would_begin(changed), viewer))
    return respond(request, visible_fight(viewer, visible.fight.encounter.pk), status, notice)
