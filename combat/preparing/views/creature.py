"""The page on which a GM makes or edits a creature, and its measure against the party."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, gm_view
from characters.models import Character
from characters.pictures.portraits import face_html
from characters.text import number_in
from characters.web.pages import page_context
from combat import operations
from combat.board.views.board import visible_fight
from combat.campaign import recruiting
from combat.campaign.emblems import emblem_named, usual_emblem
from combat.campaign.game import game_of
from combat.campaign.ready import Ready
from combat.encounters.characters import character_of
from combat.encounters.fight import Fight
from combat.encounters.lineup import party_side
from combat.pages import form_view, trying
from combat.preparing import measures, picker
from combat.preparing.forms.creature import CreatureForm
from combat.rules.orders import Enlist
from combat.rules.scene import Phase

USUAL_START = "wolf"


@form_view(gm_view)
def edit(request: HttpRequest, viewer: Viewer, character_id: int | None = None) -> HttpResponse:
    """A new creature that is made for an `encounter` in preparation joins it."""
    fight, (character, start) = _fight(request, viewer), _subject(request, viewer, character_id)
    joins = fight if fight and fight.scene.phase is Phase.PREPARED and not character.pk else None
    form = CreatureForm(request.POST or None, character, start)
    if form.is_valid():
        with trying(viewer.campaign, form.add_error):
            form.save(viewer.name)
            if joins:
                order = Enlist((str(character.uid),), side=int(party_side(joins) == 0))
                operations.play(joins, joins.seq, viewer.name, order)
            messages.success(request, _("“%(name)s” was saved.") % {"name": character.name})
            return redirect(fight.encounter if fight else character)
    context = page_context(viewer, form=form, fight=fight, joins=joins, character_id=character_id)
    if character_id is None:
        context["starts"] = [each for each in picker.ready_offers(viewer) if not each.is_hero]
        context["start"] = request.GET.get("from", USUAL_START)
    return render(request, "preparing/creature.html", context)


@require_safe
@never_cache
@gm_view
def measure(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Measure the creature that the form's fields describe. It needs no name yet."""
    form = CreatureForm(request.GET, *_subject(request, viewer, _number(request, "character")))
    del form.fields["name"]
    context = {"form": form, "again": request.get_full_path()}
    if form.is_valid():
        system, party = form.game.system, measures.party_of(viewer, _fight(request, viewer))
        foe, tables = form.entrant()
        found = measures.measure(viewer, party, {"": foe}, tables, ("creature", viewer.user))
        context |= {
            "face": face_html("", form.merged["emblem"] or usual_emblem(foe.sheet)),
            "attack": system.heroes.attack(system.rules.enter(foe, tables), tables),
            "party": [each.name for each in party],
            "measure": found.words.get(""),
            "pending": found.pending,
        }
    return render(request, "preparing/measure.html", context)


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    if (number := number_in(text)) is None and text:
        raise Http404
    return number


def _fight(request: HttpRequest, viewer: Viewer) -> Fight | None:
    encounter_id = _number(request, "encounter")
    return None if encounter_id is None else visible_fight(viewer, encounter_id).fight


def _subject(
    request: HttpRequest, viewer: Viewer, character_id: int | None
) -> tuple[Character, Ready]:
    """Return the template to save, and the sheet that the form starts from."""
    campaign, kind = viewer.campaign, Character.Kind.TEMPLATE
    if character_id is not None:
        character = character_of(viewer, character_id)
        if character.kind != kind:
            raise Http404
        return character, _as_ready(character)
    key = request.GET.get("from", USUAL_START)
    start = game_of(campaign).system.cast.characters().get(key)
    if start is None or start.is_hero:
        raise Http404
    own = campaign.characters.filter(uid=recruiting.uid_of(key)).first()
    new = Character(campaign=campaign, kind=kind, emblem=emblem_named(key))
    return new, _as_ready(own) if own else start


def _as_ready(character: Character) -> Ready:
    items, rows = game_of(character.campaign).items, character.carried.all()
    equipped = [items[row.item_id].key for row in rows if row.equipped]
    spare = [items[row.item_id].key for row in rows if not row.equipped]
    return Ready(character.name, "", character.stats, equipped, spare)
