"""The live page of checks and plain dice, and the GM's page that asks for a check."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Viewer, gm_view, member_view, require
from characters.models import Campaign
from characters.web.live import feeds
from characters.web.pages import page_context, render_or_part
from combat import operations
from combat.board.forms.actions import Invalid, require_valid
from combat.campaign import narration
from combat.campaign.game import game_of
from combat.campaign.systems import SYSTEMS, System
from combat.checks import operations as checks
from combat.checks.forms import AskForm, CheckRollForm, PlainDiceForm
from combat.checks.queries import awaited_rolls, visible_checks, visible_plain_rolls, visible_rolls
from combat.encounters import storage
from combat.encounters.characters import CurrentSheet, current_sheets
from combat.encounters.visibility import Result
from combat.models import CheckRoll, GroupCheck
from combat.models.checks import KEPT
from combat.operations import sheets
from combat.rules.steps import IllegalAction

# How many checks, and how many plain rolls, a page lists.
PER_PAGE = 10
PAGES = {str(number): number for number in range(1, 2 * KEPT // PER_PAGE + 1)}


@require_safe
@never_cache
@member_view
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_or_part(request, "checks/checks.html", "checks", _context(viewer, _page(request)))


@dataclass(frozen=True)
class ChecksPage:
    number: int
    encounter_id = None

    def renderer(self, campaign: Campaign) -> feeds.Renderer:
        name = "checks/checks.html#checks"
        return lambda viewer: render_to_string(name, _context(viewer, self.number))


@require_safe
@member_view
def events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return feeds.stream(request, viewer, ChecksPage(_page(request)))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@gm_view
def ask(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A GET with the form's fields gives the odds, and a POST asks."""
    system, posted = SYSTEMS[viewer.campaign.system], request.method == "POST"
    data = request.POST if posted else request.GET if "preview" in request.GET else None
    form = AskForm(data, viewer, request.GET.get("character", ""))
    if posted and form.is_valid():
        chosen, reason, secret = map(form.cleaned_data.__getitem__, AskForm.base_fields)
        try:
            return redirect(checks.ask(viewer, chosen, form.trial(), reason, secret))
        except IllegalAction as error:
            form.add_error(None, narration.say(error.reason, system))
    shown = form if form.is_bound else AskForm({f.name: f.initial for f in form}, viewer)
    context = page_context(viewer, system=system, form=form, problem=Invalid(shown))
    if not shown.errors:
        sheets_now = current_sheets(viewer, shown.cleaned_data["characters"])
        context["odds"] = [
            {"character": each.character} | _odds(each, shown.trial(), system)
            for each in sheets_now
        ]
    return render_or_part(request, "checks/ask.html", "odds", context, 422 if posted else 200)


@require_POST
@member_view
def roll(request: HttpRequest, viewer: Viewer, roll_id: int) -> HttpResponse:
    def change() -> None:
        asked = _roll_as_seen(request, viewer, roll_id, rolled=False)
        form = CheckRollForm(request.POST, viewer)
        require_valid(form)
        checks.roll(viewer, [asked], form.cleaned_data["dice"])

    return _attempt(request, viewer, change)


@require_POST
@gm_view
def take_back(request: HttpRequest, viewer: Viewer, roll_id: int) -> HttpResponse:
    def change() -> None:
        checks.take_back(viewer, _roll_as_seen(request, viewer, roll_id, rolled=True))

    return _attempt(request, viewer, change)


@require_POST
@gm_view
def finish(request: HttpRequest, viewer: Viewer, check_id: int) -> HttpResponse:
    """Roll for whoever hasn't rolled or, with `stop`, leave them out."""

    def change() -> None:
        check = get_object_or_404(viewer.campaign.checks, pk=check_id)
        waiting = [each for each in awaited_rolls(viewer) if each.group == check]
        seen = _times_taken_back(visible_rolls(viewer).filter(group=check))
        if not waiting or request.POST.get("seen", seen) != seen:
            raise operations.Stale
        if "stop" in request.POST:
            checks.stop_waiting(check)
        else:
            checks.roll(viewer, waiting)

    return _attempt(request, viewer, change)


@require_POST
@member_view
def roll_plain(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def change() -> None:
        require_valid(form)
        checks.roll_plain(viewer, **form.cleaned_data)

    form = PlainDiceForm(request.POST, viewer)
    return _attempt(request, viewer, change, dice_form=form)


@require_POST
@gm_view
def take_back_plain(request: HttpRequest, viewer: Viewer, plain_id: int) -> HttpResponse:
    rolled = get_object_or_404(viewer.campaign.plain_rolls, pk=plain_id)
    return _attempt(request, viewer, lambda: checks.take_back_plain(viewer.campaign, rolled))


def _roll_as_seen(request: HttpRequest, viewer: Viewer, pk: int, *, rolled: bool) -> CheckRoll:
    found = get_object_or_404(visible_rolls(viewer).select_related("character", "group"), pk=pk)
    require(viewer.may_manage(found.character))
    seen = str(found.taken_back)
    if bool(found.events) != rolled or request.POST.get("seen", seen) != seen:
        raise operations.Stale
    return found


def _times_taken_back(rolls: Iterable[CheckRoll]) -> str:
    return str(sum(each.taken_back for each in rolls))


def _attempt(
    request: HttpRequest, viewer: Viewer, change: Callable[[], None], **if_refused: Any
) -> HttpResponse:
    status, notice = 200, ""
    try:
        with sheets.changing(viewer.campaign):
            change()
    except operations.Stale:
        status, notice = 409, _("That check has just changed, so nothing was done.")
    except Invalid as error:
        status, notice = 422, str(error)
    except IllegalAction as error:
        status, notice = 422, narration.say(error.reason, SYSTEMS[viewer.campaign.system])
    context = _context(viewer, 1) | ({"notice": notice, **if_refused} if notice else {})
    response = render_or_part(request, "checks/checks.html", "checks", context, status)
    if not notice:
        response["Content-Location"] = reverse("checks", args=[viewer.campaign.slug])
    return response


def _page(request: HttpRequest) -> int:
    return PAGES.get(request.GET.get("page", ""), 1)


def _context(viewer: Viewer, page: int) -> dict[str, Any]:
    # One more than fits, to know whether there is another page.
    window = slice((page - 1) * PER_PAGE, page * PER_PAGE + 1)
    ids = list(visible_checks(viewer).order_by("-pk").values_list("pk", flat=True)[window])
    plain = list(visible_plain_rolls(viewer).order_by("-pk")[window])
    awaited = awaited_rolls(viewer) if page == 1 else []
    rolls = visible_rolls(viewer).select_related("character__campaign").order_by("pk")
    listed = viewer.campaign.checks.filter(
        Q(pk__in=ids[:PER_PAGE]) | Q(pk__in={each.group_id for each in awaited})
    ).prefetch_related(Prefetch("rolls", rolls))
    last = visible_plain_rolls(viewer).filter(actor=viewer.name).order_by("pk").last()
    again = {"formula": last.formula, "secret": last.secret} if last else {}
    return page_context(
        viewer,
        system=SYSTEMS[viewer.campaign.system],
        checks=_described(viewer, list(listed.order_by("-pk"))),
        awaited=awaited,
        plain_rolls=plain[:PER_PAGE],
        last_plain_roll=last,
        dice_form=PlainDiceForm(None, viewer, initial=again),
        page=page,
        has_earlier=max(len(ids), len(plain)) > PER_PAGE,
    )


def _described(viewer: Viewer, listed: Sequence[GroupCheck]) -> list[dict[str, Any]]:
    game = game_of(viewer.campaign)
    system = game.system
    waiting = {r.character_id for check in listed for r in check.rolls.all() if not r.events}
    characters = viewer.campaign.characters.filter(pk__in=waiting).prefetch_related("carried")
    now = {each.character.pk: each for each in current_sheets(viewer, list(characters))}

    def row(roll: CheckRoll, trial: Any) -> dict[str, Any]:
        own = {"roll": roll, "may_roll": viewer.may_manage(roll.character)}
        if not roll.events:
            return own | _odds(now[roll.character_id], trial, system)
        events = storage.read_events(roll.events, roll.format, system)
        results = [Result(event.headline, event.steps) for event in events]
        return own | {"results": results, "passed": events[0].headline.key == "check.passed"}

    def described(check: GroupCheck) -> dict[str, Any]:
        trial = checks.trial_of(check, system.key)
        rows = [row(each, trial) for each in check.rolls.all()]
        return {
            "check": check,
            "trial": system.trials.describe(trial, game.tables),
            "rows": sorted(rows, key=lambda each: not each["may_roll"]),
            "rolled": any("results" in each for each in rows),
            "passed": sum(each.get("passed", False) for each in rows),
            "may_roll": any(each["may_roll"] and "results" not in each for each in rows),
            "seen": _times_taken_back(check.rolls.all()),
        }

    return [described(check) for check in listed]


def _odds(current: CurrentSheet, trial: Any, system: System) -> dict[str, Any]:
    try:
        return {"prospect": system.trials.prospect(current.fighter, trial, current.tables)}
    except IllegalAction as error:
        return {"unable": narration.say(error.reason, system)}
