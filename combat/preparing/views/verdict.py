"""How hard a fight is, in words, and the search for one that is as hard as the GM wants."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, gm_view
from combat.board.pages import pages_of
from combat.board.views.board import encounter_context, visible_fight
from combat.campaign.difficulty import VERDICTS
from combat.encounters.fight import Fight
from combat.encounters.lineup import party_side
from combat.odds import questions
from combat.odds.balancing import Kind, Refusal
from combat.odds.verdicts import Verdict
from combat.preparing.rows import rows_of
from combat.rules.scene import Casting, Phase
from combat.rules.seam import find, standing_sides
from combat.web.charts import how_often

AIMS = {
    Verdict.FAIR: gettext_lazy("Make it fair"),
    Verdict.EASY: gettext_lazy("Make it easy"),
    Verdict.DANGEROUS: gettext_lazy("Make it dangerous"),
}
REFUSALS = {
    Refusal.TOO_STRONG: gettext_lazy(
        "These foes are too much even at their fewest and weakest. Take one out, or add an ally."
    ),
    Refusal.TOO_WEAK: gettext_lazy(
        "These foes are too weak, even as a crowd and at their toughest. Add a stronger one, or "
        "still more of them with +."
    ),
    Refusal.NO_FIT: gettext_lazy(
        "With these foes, every change goes too far one way or the other."
    ),
    Refusal.TOO_LONG: gettext_lazy("The fight is too big or too long. Try it with fewer fighters."),
}
# A busy computer runs out of time on a small fight too.
OUT_OF_TIME = gettext_lazy("Time ran out, and nothing was changed. Try again, or use − and +.")


@require_safe
@never_cache
@gm_view
def show(request: HttpRequest, viewer: Viewer, encounter_id: int, template: str) -> HttpResponse:
    """The verdict's card or line. With an `aim` `asked` at the present entry, it searches too."""
    visible, aim = visible_fight(viewer, encounter_id), request.GET.get("aim")
    fight = visible.fight
    context = encounter_context(visible, scale=VERDICTS, aims=AIMS, **_verdict(fight))
    is_fresh = request.GET.get("asked") == str(fight.seq) and fight.scene.phase is Phase.PREPARED
    if aim in AIMS and is_fresh and context["has_sides"]:
        context |= {"aim": aim} | _search(fight, Verdict(aim))
    return render(request, f"preparing/{template}.html", context)


def _verdict(fight: Fight) -> dict[str, Any]:
    scene, party = fight.scene, party_side(fight)
    standing = standing_sides(fight.rules, scene.state, scene.tables)
    if scene.phase is Phase.CLOSED or party not in standing or len(standing) < 2:
        return {"has_sides": False}
    answer = questions.forecast(pages_of(fight.system).odds, scene, fight.encounter.pk)
    context: dict[str, Any] = {"has_sides": True, "pending": not answer.done}
    if (forecast := answer.result) is None or forecast.is_rough:
        return context
    own = [each for each in scene.state.fighters if each.side == party]
    ids = [each.id for each in own if fight.rules.is_standing(each, scene.tables)]
    weakest, verdict = forecast.likeliest_to_fall(ids), forecast.verdict(party)
    return context | {
        "verdict": verdict,
        "word": VERDICTS[verdict],
        "wins": how_often(forecast.wins[party]),
        "falls": forecast.losses[party] > 0.05 and how_often(forecast.losses[party]),
        "weakest": weakest and len(ids) > 1 and find(scene.state, weakest).name,
    }


def _search(fight: Fight, aim: Verdict) -> dict[str, Any]:
    """Once it is done, give the `changes` to send as one entry.

    With a `why_not` they are only the nearest, and the page asks before it sends them.
    """
    party, tables = party_side(fight), fight.scene.tables
    rows = [
        row
        for row in rows_of(fight)
        if row.first.side != party and row.role.casting is not Casting.PLAYER
        if fight.rules.is_standing(row.first, tables)
    ]
    if not rows:
        return {"why_not": _("There is no foe to adjust: player characters stay as they are.")}
    sheets = fight.campaign.characters.filter(uid__in=[row.role.character for row in rows])
    uids = {str(uid) for uid in sheets.filter(archived=False).values_list("uid", flat=True)}
    kinds = [
        Kind(tuple(e.id for e in row.fighters), row.has_copies and row.role.character in uids)
        for row in rows
    ]
    odds = pages_of(fight.system).odds
    answer = questions.balance(odds, fight.scene, party, kinds, aim, fight.encounter.pk)
    if not answer.done:
        return {"searching": True}
    if (found := answer.result) is None:
        return {"why_not": OUT_OF_TIME}
    changes: dict[str, int] = {}
    for row, count, step in zip(rows, found.counts, found.steps, strict=True):
        if (count, step) != (len(row.fighters), row.first.step):
            changes |= {f"count-{row.id}": count, f"step-{row.id}": step}
    if found.refusal:
        refused = {"why_not": REFUSALS[found.refusal], "nearest": how_often(found.chance)}
        return refused | {"changes": found.refusal is Refusal.NO_FIT and changes}
    return {"changes": changes} if changes else {"why_not": _("It is that already.")}
