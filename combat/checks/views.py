"""The live page of checks and plain dice, and the GM's page that asks for a check."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Viewer, gm_view, member_view, require
from characters.web.pages import page_context, render_or_part
from combat import operations
from combat.board.forms.actions import Invalid, require_valid
from combat.campaign import narration
from combat.campaign.game import game_of
from combat.campaign.systems import SYSTEMS, System
from combat.checks import calls
from combat.checks import operations as checks
from combat.checks.forms import AskForm, PlainDiceForm
from combat.checks.queries import (
    awaited_rolls,
    outcome_of,
    visible_checks,
    visible_plain_rolls,
    visible_rolls,
)
from combat.encounters.characters import CurrentSheet, current_sheets
from combat.models import CheckRoll, GroupCheck
from combat.models.checks import KEPT
from combat.pages import LivePage, form_view, trying
from combat.rules.dice import MAX_TYPED_LENGTH
from combat.rules.steps import IllegalAction

# How many checks, and how many plain rolls, a page lists.
PER_PAGE = 10
PAGES = {str(number): number for number in range(1, 2 * KEPT // PER_PAGE + 1)}


class ChecksPage(LivePage):
    template, name, encounter_id = "checks/checks.html", "checks", None

    def context(self, viewer: Viewer) -> dict[str, Any]:
        page = PAGES.get(self.number, 1)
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
        return {
            "system": SYSTEMS[viewer.campaign.system],
            "checks": _described(viewer, list(listed.order_by("-pk"))),
            "awaited": awaited,
            "plain_rolls": plain[:PER_PAGE],
            "last_plain_roll": last,
            "dice_form": PlainDiceForm(None, viewer, initial=again),
            "page": page,
            "has_earlier": max(len(ids), len(plain)) > PER_PAGE,
        }


@require_safe
@never_cache
@member_view
def poll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """What a page that isn't live asks for, to call its player to a fight or a check."""
    html = calls.polled(viewer, request.GET.get("seen", ""))
    return HttpResponse(html, status=200 if html else 204)


@never_cache
@form_view(gm_view)
def ask(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A GET with the form's fields gives the odds, and a POST asks."""
    system, posted = SYSTEMS[viewer.campaign.system], request.method == "POST"
    data = request.POST if posted else request.GET if "preview" in request.GET else None
    form = AskForm(data, viewer, request.GET.get("character", ""))
    if posted and form.is_valid():
        chosen, reason, secret = map(form.cleaned_data.__getitem__, AskForm.base_fields)
        with trying(viewer.campaign, form.add_error):
            return redirect(checks.ask(viewer, chosen, form.trial(), reason, secret))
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
@ChecksPage.change
def roll(request: HttpRequest, viewer: Viewer, roll_id: int) -> None:
    asked = _roll_as_seen(request, viewer, roll_id, rolled=False)
    box = forms.CharField(max_length=MAX_TYPED_LENGTH, required=False)
    typed = box.clean(request.POST.get("dice"))
    if typed and not viewer.may_type_dice:
        raise forms.ValidationError(_("You can't type in those dice: the app rolls them."))
    checks.roll(viewer, [asked], typed)


@require_POST
@gm_view
@ChecksPage.change
def take_back(request: HttpRequest, viewer: Viewer, roll_id: int) -> None:
    checks.take_back(viewer, _roll_as_seen(request, viewer, roll_id, rolled=True))


@require_POST
@gm_view
@ChecksPage.change
def finish(request: HttpRequest, viewer: Viewer, check_id: int) -> None:
    """Roll for whoever hasn't rolled or, with `stop`, leave them out."""
    check = get_object_or_404(viewer.campaign.checks, pk=check_id)
    waiting = [each for each in awaited_rolls(viewer) if each.group == check]
    seen = _times_taken_back(visible_rolls(viewer).filter(group=check))
    if not waiting or request.POST.get("seen", seen) != seen:
        raise operations.Stale
    if "stop" in request.POST:
        checks.stop_waiting(check)
    else:
        checks.roll(viewer, waiting)


@require_POST
@member_view
@ChecksPage.change
def roll_plain(request: HttpRequest, viewer: Viewer) -> None:
    form = PlainDiceForm(request.POST, viewer)
    if form.is_valid():
        with trying(viewer.campaign, form.add_error):
            checks.roll_plain(viewer, **form.cleaned_data)
    require_valid(form)


@require_POST
@gm_view
@ChecksPage.change
def take_back_plain(request: HttpRequest, viewer: Viewer, plain_id: int) -> None:
    rolled = get_object_or_404(viewer.campaign.plain_rolls, pk=plain_id)
    checks.take_back_plain(viewer.campaign, rolled)


def _roll_as_seen(request: HttpRequest, viewer: Viewer, pk: int, *, rolled: bool) -> CheckRoll:
    found = get_object_or_404(visible_rolls(viewer).select_related("character", "group"), pk=pk)
    require(viewer.may_manage(found.character))
    seen = str(found.taken_back)
    if bool(found.events) != rolled or request.POST.get("seen", seen) != seen:
        raise operations.Stale
    return found


def _times_taken_back(rolls: Iterable[CheckRoll]) -> str:
    return str(sum(each.taken_back for each in rolls))


def _described(viewer: Viewer, listed: Sequence[GroupCheck]) -> list[dict[str, Any]]:
    game = game_of(viewer.campaign)
    system = game.system
    waiting = {r.character_id for check in listed for r in check.rolls.all() if not r.events}
    characters = viewer.campaign.characters.filter(pk__in=waiting).prefetch_related("carried")
    now = {each.character.pk: each for each in current_sheets(viewer, list(characters))}

    def row(roll: CheckRoll, trial: Any) -> dict[str, Any]:
        own = {"roll": roll, "may_roll": viewer.may_manage(roll.character)}
        return own | (outcome_of(roll, system) or _odds(now[roll.character_id], trial, system))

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
