"""Acting on an encounter. Whatever happens, the answer is the present board."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Viewer, gm_view, member_view
from combat import operations
from combat.board import fragments, recent
from combat.board.entered import Entered, handed_back
from combat.board.forms import staging
from combat.board.forms.actions import ActionForm, Invalid, chosen_fighter
from combat.board.forms.rollers import ROLLERS
from combat.board.forms.sending import PRESS, Sending, WouldRun, press_of
from combat.board.pages import pages_of
from combat.board.portraits import face
from combat.board.refusals import Refusal, reason, refusal_for
from combat.board.views.board import encounter_context, respond, visible_fight
from combat.campaign import grids, narration
from combat.campaign.messages import COVERS
from combat.encounters import lineup
from combat.encounters.fight import Fight
from combat.encounters.visibility import VisibleFight
from combat.rules import field
from combat.rules.playing import Span
from combat.rules.scene import Phase
from combat.rules.staging import Begin
from combat.rules.steps import IllegalAction

PLAIN_TEXT = "text/plain; charset=utf-8"


@require_POST
@gm_view
def auto(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)

    def add(sending: Sending) -> None:
        span = request.POST.get("span", Span.STEP)
        if span not in list(Span):
            raise IllegalAction("refused")
        if visible.fight.scene.phase is Phase.PREPARED:
            sending.actions.append(Begin())
        else:
            sending.add_auto(Span(span))

    return _play(request, visible, add)


@require_POST
@gm_view
def undo(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    return _attempt(
        request,
        visible,
        lambda seen: operations.undo(visible.fight, seen, viewer.name, press_of(request.POST)),
    )


@require_POST
@gm_view
def redo(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    return _attempt(
        request,
        visible,
        lambda seen: operations.redo(visible.fight, seen, viewer.name, press_of(request.POST)),
    )


@require_safe
@never_cache
@member_view
def saved(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """Say whether this viewer's `press` was saved, for a page that never got its answer."""
    fight = visible_fight(viewer, encounter_id).fight
    theirs = fight.encounter.entries.filter(actor=viewer.name, seq__gt=fight.seq - recent.ROWS)
    kept = [entered.get(PRESS) for entered in theirs.values_list("entered", flat=True) if entered]
    return JsonResponse({"saved": [request.GET.get(PRESS)] in kept})


@require_http_methods(["GET", "POST"])
@never_cache
@member_view
def act(request: HttpRequest, viewer: Viewer, encounter_id: int, name: str) -> HttpResponse:
    """POST plays the action of that name. GET gives its form, for the drawer."""
    visible = visible_fight(viewer, encounter_id)
    if name not in pages_of(visible.fight.system).forms:
        raise Http404
    if request.method == "GET":
        return _dialog(request, visible, name)
    return play_form(request, visible, name)


def play_form(request: HttpRequest, visible: VisibleFight, name: str) -> HttpResponse:
    """Play the posted form of that name, and answer with the board."""
    form_class = pages_of(visible.fight.system).forms[name]
    subject = form_class.subject_for(visible, request.POST.get("fighter", ""))
    entered = {subject: dict(request.POST.lists())}
    return _play(request, visible, lambda sending: sending.add_form(name), entered)


@require_safe
@never_cache
@gm_view
def fighter_tools(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible = visible_fight(viewer, encounter_id)
    system, running = pages_of(visible.fight.system), visible.fight.scene.phase is Phase.RUNNING
    try:
        fighter = chosen_fighter(visible, request.GET)
    except IllegalAction:
        raise Http404 from None
    role = visible.roles[fighter.id]

    def unbound(*names: str) -> dict[str, ActionForm]:
        return {name: _unbound(system.forms[name], visible, request.GET) for name in names}

    more_forms = unbound(*(system.fighter_tools if running else ()), "tactic", "rename")
    figures = system.sheet_context(fighter, visible.tables) | {"fighter": fighter}
    context = {
        "fighter": fighter,
        "face": face(visible, fighter.id),
        "figures": fragments.render(
            system, f"{system.templates}/essentials", figures | {"tables": visible.tables}
        ),
        "handed_back": any(form.initial for form in more_forms.values()),
        "role": role,
        "character": viewer.campaign.characters.filter(uid=role.character).first(),
        "running": running,
        "standing": system.rules.is_standing(fighter, visible.tables),
        "forms": unbound("health", "condition") if running else unbound("condition"),
        "more_forms": more_forms,
        "conditions": system.draw_conditions(fighter, "name"),
        "listed": [
            (
                row.key,
                narration.stock_name(row.name, system),
                grids.in_words(system, "conditions", row),
            )
            for row in visible.tables.conditions
        ],
        "covers": {} if field.position(visible.state.field, fighter.id) else COVERS,
        "statuses": staging.STATUSES,
        "reveals": staging.REVEALS,
        "rollers": ROLLERS,
        "equipment": system.draw_equipment(fighter, visible.tables),
    }
    return render(request, "board/fighter_tools.html", encounter_context(visible, **context))


def _dialog(request: HttpRequest, visible: VisibleFight, name: str) -> HttpResponse:
    classes = pages_of(visible.fight.system).forms
    try:
        sending = Sending(visible, classes, request.GET)
        form = _unbound(classes[name], sending.fight_for(classes[name]), request.GET)
    except (IllegalAction, Invalid) as error:
        if "with" not in request.GET:
            raise Http404 from None
        return HttpResponse(reason(error, visible), content_type=PLAIN_TEXT, status=400)
    if not form.title:
        raise Http404
    context = encounter_context(visible, name=name, form=form, in_place="in-place" in request.GET)
    return render(request, "board/dialog.html", context)


def _unbound(form_class: type[ActionForm], visible: VisibleFight, params: QueryDict) -> ActionForm:
    form = form_class.on_board(visible, params, bound=False)
    form.hand_back(handed_back(visible).get(form.subject, {}))
    return form


def _play(
    request: HttpRequest,
    visible: VisibleFight,
    add: Callable[[Sending], None],
    entered: Entered | None = None,
) -> HttpResponse:
    """Play the forms that were sent along, and then what `add` adds to them.

    The answer's Unused-Dice header names the boxes whose dice the action had no use for.
    """
    unused: list[str] = []

    def play(seen: int) -> Fight:
        try:
            sending = Sending(visible, pages_of(visible.fight.system).forms, request.POST)
            add(sending)
            typed = sending.typed
            sending.ask_before_running()
        except (IllegalAction, Invalid) as error:
            # A form from an old board may be wrong only because it is old.
            if seen != visible.fight.seq and not isinstance(error, WouldRun):
                raise operations.Stale from None
            raise
        actor = visible.viewer.name
        fight = operations.play(
            visible.fight, seen, actor, sending.action, typed, sending.entered, sending.reserved
        )
        unused.extend(sending.boxes_of(fight.written.unused_dice if fight.written else ()))
        return fight

    response = _attempt(request, visible, play, entered)
    if unused:
        response["Unused-Dice"] = " ".join(unused)
    return response


def _attempt(
    request: HttpRequest,
    visible: VisibleFight,
    change: Callable[[int], Fight],
    entered: Entered | None = None,
) -> HttpResponse:
    viewer, posted = visible.viewer, request.POST.get("seq", "")[:9]
    try:
        changed = change(visible.last_entry_numbered(int(posted)) if posted.isdecimal() else -1)
    except operations.Stale:
        text = _("The fight had already moved on, so nothing was done. This is how it stands.")
        status, refusal = 409, Refusal(text)
    except (Invalid, IllegalAction) as error:
        status, refusal = 422, refusal_for(error, visible, entered or {})
    else:
        return respond(request, VisibleFight(lineup.as_it_would_begin(changed), viewer))
    return respond(request, visible_fight(viewer, visible.fight.encounter.pk), status, refusal)
