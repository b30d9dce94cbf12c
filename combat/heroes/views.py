"""Guided creation. Every screen is a GET, and only the last one posts."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.access import Viewer, member_view
from characters.emblems import EMBLEMS
from characters.pictures.forms import UploadForm
from characters.pictures.storing import delete_picture
from characters.web.pages import page_context
from characters.web.submissions import commits_by_itself
from combat.campaign import narration
from combat.campaign.emblems import usual_emblem
from combat.heroes import measuring, operations
from combat.heroes.forms import NAME, POINTS, QUESTIONS, HeroForm
from combat.inventory.goods import COIN


@commits_by_itself
@require_http_methods(["GET", "POST"])
@never_cache
@member_view
def create(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        return _finish(request, viewer)
    try:
        operations.require_room_for_own(viewer)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect(viewer.campaign)
    return _screen(request, HeroForm(request.GET, viewer), UploadForm())


def _finish(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    answers = request.POST.dict() | {"step": NAME}
    form, upload, face = HeroForm(answers, viewer), UploadForm(), None
    if request.FILES and form.is_valid():
        # Reading a picture is slow, so it is done before the campaign is locked.
        upload = UploadForm(request.POST, request.FILES)
        if not (face := upload.save(viewer)):
            return _screen(request, form, upload, upload.status)
    refusal = ""
    with viewer.campaign.changing():
        form = HeroForm(answers, viewer)
        if form.is_valid() and form.hero:
            name, emblem = form.cleaned_data[NAME], form.cleaned_data["emblem"]
            try:
                if own := form.claimed:
                    return redirect(operations.claim(viewer, own, name, emblem, face))
                return redirect(operations.create(viewer, form.hero, name, emblem, face))
            except ValidationError as error:
                refusal = error.messages[0]
    if face:
        delete_picture(face)
    return _screen(request, form, upload, 422, refusal)


def _screen(
    request: HttpRequest, form: HeroForm, upload: UploadForm, status: int = 200, refusal: str = ""
) -> HttpResponse:
    step, hero, game, campaign = form.step, form.hero, form.game, form.viewer.campaign
    place = form.steps.index(step)
    asked = [(name, value) for name, value in form.answers.items() if name in form.fields]
    context: dict[str, Any] = {
        "form": form,
        "upload": upload,
        "step": step,
        "place": place,
        "question": QUESTIONS[step],
        "cards": form.cards(step),
        "chosen": form.answers.get(step),
        "lived": [
            narration.stock_name(choice.name, game.system)
            for choice in form.chosen(form.steps[:place])
        ],
        # A screen's mistakes are shown once someone has tried to pass it.
        "refused": step != form.asked or status != 200,
        "problems": [
            *form.problems(step),
            *upload.errors.get("file", ()),
            *filter(None, [refusal]),
        ],
        "back": place and urlencode(dict(form.kept + asked, step=form.steps[place - 1])),
        "next": step != NAME and form.steps[place + 1],
        "hero": hero,
        "unspent": step in (POINTS, NAME) and sum(max(s.left or 0, 0) for s in form.shares),
    }
    if hero:
        context["so_far"] = list(measuring.sentences(game, hero))
    if hero and hero.kit and step == NAME:
        emblems = form.answers.get("emblem"), hero.emblem, usual_emblem(hero.sheet(game))
        context |= {
            "face": next(EMBLEMS[each] for each in emblems if each and each in EMBLEMS),
            "emblems": EMBLEMS,
            "kit": [
                *map(form.outfitter.name, hero.kit.items),
                COIN.counted(hero.kit.coins, campaign),
            ],
        }
    return render(request, "heroes/hero.html", page_context(form.viewer, **context), status=status)
