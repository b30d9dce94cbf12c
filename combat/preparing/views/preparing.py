"""The page on which a GM prepares a fight. Until it begins, this stands in for the board."""

from itertools import islice
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, gm_view
from characters.journal import adventures
from characters.web.live import feeds
from characters.web.pages import is_htmx
from combat.board import extensions, fragments
from combat.board.notes import gm_notes
from combat.board.portraits import portrait
from combat.board.refusals import Refusal
from combat.board.views.board import BoardPage, encounter_context, visible_fight
from combat.campaign import narration
from combat.encounters import lineup
from combat.encounters.visibility import VisibleFight
from combat.preparing.forms.adding import AddForm
from combat.preparing.rows import Row, rows_of
from combat.rules.scene import MAX_FIGHTERS, MAX_STEP, Casting, Phase
from combat.rules.seam import standing_sides

# The header that the page's own forms send, so that they are answered with it.
HEADER = "Preparing"


def respond(
    request: HttpRequest, visible: VisibleFight, status: int, refusal: Refusal | None
) -> HttpResponse | None:
    is_prepared = visible.fight.scene.phase is Phase.PREPARED
    is_opened = is_prepared and request.method != "POST" and "board" not in request.GET
    if not (visible.is_gm and (is_opened or HEADER in request.headers)):
        return None
    if refusal and not is_prepared:
        # The page is about to give way to the board.
        messages.warning(request, refusal.text)
    page = draw(visible, refusal)
    if is_htmx(request):
        return HttpResponse(page, status=status)
    return render(request, "preparing/preparing.html", encounter_context(visible, board=page))


extensions.IN_ITS_PLACE.append(respond)


class PreparingPage(BoardPage):
    def draw(self, visible: VisibleFight) -> str | None:
        return draw(visible) if visible.is_gm else None


@require_safe
@gm_view
def events(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    visible_fight(viewer, encounter_id)
    return feeds.stream(request, viewer, PreparingPage(encounter_id))


@require_safe
@never_cache
@gm_view
def offers(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """The picker's list. With `counts`, each row has a count in place of a button that adds one."""
    visible, query = visible_fight(viewer, encounter_id), request.GET
    listing = AddForm.on_board(visible, query).listing(query.get("q", ""))
    context = encounter_context(visible, listing=listing, counts="counts" in query, typed=query)
    return HttpResponse(fragments.render(visible.fight.system, "preparing/offers", context))


def draw(visible: VisibleFight, refusal: Refusal | None = None) -> SafeString:
    fight = visible.fight
    context = encounter_context(visible, refusal=refusal)
    if fight.scene.phase is not Phase.PREPARED:
        return fragments.render(fight.system, "preparing/begun", context)
    rows, party = rows_of(fight), lineup.party_side(fight)
    heroes = [row for row in rows if row.role.casting is Casting.PLAYER]
    others = [row for row in rows if row.role.casting is not Casting.PLAYER]
    played = _played(visible) if heroes else {}
    scene = adventures.scene_with(fight.encounter)
    context |= {
        "sides": [
            (side, name, *([r for r in kind if r.first.side == side] for kind in (heroes, others)))
            for side, name in sorted(enumerate(fight.sides), key=lambda pair: pair[0] != party)
        ],
        "party": party,
        "newcomers": [] if heroes else _whole_party(visible),
        "left_out": _left_out(visible, played),
        "unplayed": _unplayed(heroes, played),
        "face": lambda row: portrait(visible, row.id),
        "about": lambda row: " · ".join(_about(visible, row)),
        "step_name": _step_name,
        "most_steps": MAX_STEP,
        "ready": len(standing_sides(fight.rules, fight.scene.state, fight.scene.tables)) > 1,
        "gm_notes": gm_notes(visible.viewer, fight.encounter),
        "outline": scene and adventures.outline(scene),
    }
    return fragments.render(fight.system, "preparing/preparing", context)


def _whole_party(visible: VisibleFight) -> list[tuple[Any, Any]]:
    """The key and name of each of the campaign's heroes, or else of the ready ones."""
    own = list(visible.viewer.living_party().values_list("uid", "name")[:MAX_FIGHTERS])
    cast = visible.fight.system.cast.characters()
    return own or [(key, each.name) for key, each in cast.items() if each.is_hero]


def _played(visible: VisibleFight) -> dict[str, str]:
    """The name of each hero who has a player, by their key."""
    played = visible.viewer.living_party().exclude(owner=None).values_list("uid", "name")
    return {str(uid): name for uid, name in played}


def _left_out(visible: VisibleFight, played: dict[str, str]) -> list[tuple[str, str]]:
    """The key and name of each hero who has a player, and would miss this fight."""
    present = {role.character for role in visible.roles.values()}
    return [(uid, name) for uid, name in islice(played.items(), MAX_FIGHTERS) if uid not in present]


def _unplayed(heroes: list[Row], played: dict[str, str]) -> list[Row]:
    """The heroes whom nobody plays, if some others in the fight have players."""
    unplayed = [row for row in heroes if row.role.character not in played]
    return unplayed if len(unplayed) < len(heroes) else []


def _about(visible: VisibleFight, row: Row) -> list[str]:
    """What a row fights with and rolls, after whatever is unusual about it."""
    system, fighter, tables = visible.fight.system, row.first, visible.tables
    said = []
    if cue := fighter.cue:
        when = _("Strikes in round %(round)s") if cue.strikes else _("Arrives in round %(round)s")
        said.append(when % {"round": cue.round})
    elif fighter.lurking:
        said.append(_("Lurks"))
    if (word := system.status_word(fighter, tables)) != "unhurt":
        said.append(str(system.terms[word]))
    if row.role.casting is Casting.PLAYER:
        return said
    gear = [each.item.name for each in system.gear(fighter.sheet) if each.equipped][:2]
    kit = ", ".join(narration.stock_name(name, system) for name in gear)
    return [*said, *filter(None, [kit]), system.heroes.attack(fighter, tables)]


def _step_name(step: int) -> str:
    if not step:
        return _("as written")
    return (_("tougher +%(steps)s") if step > 0 else _("weaker −%(steps)s")) % {"steps": abs(step)}
