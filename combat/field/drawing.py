"""The field, drawn as SVG in metres. It shows only what its `VisibleFight` allows."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.safestring import SafeString

from characters.access import Viewer
from characters.emblems import EMBLEMS
from characters.models import Campaign, Picture
from characters.models.picture import picture_url
from characters.pictures import uses
from combat.board import extensions, fragments
from combat.board.pages import pages_of
from combat.board.portraits import emblem_of, portrait_url
from combat.campaign import narration
from combat.encounters.fight import Fight
from combat.encounters.visibility import VisibleFight, fights_to_search
from combat.field import scenery
from combat.field.forms.moves import destinations
from combat.models import Encounter
from combat.rules.field import Field, Look, Token
from combat.rules.scene import Phase, Reveal
from combat.rules.seam import who
from combat.rules.steps import Step

# The metres that are kept in view around a token.
ROOM = 6.0


def board_context(visible: VisibleFight) -> dict[str, Any]:
    """What the board needs for its field: the drawing, and whom this viewer can move."""
    if visible.field is None:
        return {}
    fight, why = visible.fight, ""
    mine = [id for id in visible.fighters if visible.controls(id)]
    movable = mine if fight.scene.phase is not Phase.CLOSED else []
    if not visible.is_gm:
        reasons = {id: _hindrance(visible, id) for id in movable}
        movable = [id for id, reason in reasons.items() if not reason]
        why = " ".join(filter(None, reasons.values()))
    return {
        "plan": draw(visible),
        "own_tokens": [] if visible.is_gm else mine,
        "movable": movable,
        "why_not_movable": why,
        "move_choices": visible.shared(_move_choices),
    }


def draw(visible: VisibleFight) -> SafeString:
    return visible.shared(_plan) if visible.field else SafeString()


def _hindrance(visible: VisibleFight, id: int) -> str:
    fighter = visible.fighters[id]
    key = visible.fight.rules.hindrance(visible.state, fighter, visible.tables)
    return key and narration.say(Step(key, args={"fighter": who(fighter)}), visible.fight.system)


def _move_choices(visible: VisibleFight) -> SafeString:
    context = {"fighters": visible.fighters.values(), "destinations": destinations(visible)}
    return fragments.render(visible.fight.system, "field/move_choices", context)


def _plan(visible: VisibleFight) -> SafeString:
    field, system = visible.field, pages_of(visible.fight.system)
    assert field
    running = visible.fight.scene.phase is Phase.RUNNING
    awaited = system.awaited(visible) if running else ()
    placed = sorted(field.by_fighter.keys() & visible.fighters.keys())
    standing = {
        id for id in placed if system.rules.is_standing(visible.fighters[id], visible.tables)
    }
    # The fallen are drawn first, and so underneath.
    tokens = [
        _token(visible, field.by_fighter[id], standing=id in standing, awaited=id in awaited)
        for id in sorted(placed, key=standing.__contains__)
    ]
    lines = _lines(visible, field, standing) if running else ()
    ground = fragments.remembered(
        system,
        "field/ground",
        scenery=scenery.paths,
        places=field.places,
        backdrop=field.backdrop,
        picture=_backdrop_url(visible),
    )
    context = {
        "field": field,
        "bounds": _bounds(field, standing or set(placed), whole=visible.is_gm),
        "ground": ground,
        "lines": SafeString("".join(lines)),
        "tokens": SafeString("".join(tokens)),
    }
    return fragments.render(system, "field/plan", context)


def _token(visible: VisibleFight, token: Token, *, standing: bool, awaited: bool) -> SafeString:
    system, id = pages_of(visible.fight.system), token.fighter
    fighter, role = visible.fighters[id], visible.roles[id]
    return fragments.remembered(
        system,
        "field/token",
        id=id,
        name=fighter.name,
        emblem=EMBLEMS[emblem_of(visible, id)].glyph,
        number=role.number,
        side=fighter.side,
        at=token.at,
        start=token.began(visible.state.round),
        speed=system.rules.speed(fighter, visible.tables) if standing and visible.knows(id) else 0,
        word=system.status_word(fighter, visible.tables),
        conditions=(*fighter.conditions, *role.conditions),
        standing=standing,
        awaited=awaited,
        hidden=role.reveal is Reveal.HIDDEN,
        portrait=portrait_url(visible, id),
    )


def _lines(visible: VisibleFight, field: Field, standing: set[int]) -> Iterable[SafeString]:
    """A line from each of those who stand to each of their targets."""
    system = pages_of(visible.fight.system)
    fighters = system.fighters_as_rolled(visible)
    attacks = {
        (id, target)
        for id in standing
        for target in system.targets(fighters[id])
        if target in standing
    }
    for id, target in sorted(attacks):
        yield fragments.remembered(
            system,
            "field/attack_line",
            id=f"{id}-{target}",
            side=fighters[id].side,
            here=field.by_fighter[id].at,
            there=field.by_fighter[target].at,
        )


def _bounds(field: Field, fighting: set[int], *, whole: bool) -> str:
    """The left, top, width and height of what must be in view: the fight, or the `whole` field."""
    spots = [token.at for token in field.tokens if whole or token.fighter in fighting]
    boxes = [(spot.x, spot.y, ROOM, ROOM) for spot in spots]
    if whole or not boxes:
        # A river or a road may run off the edge.
        places = (each for each in field.places if each.look not in (Look.WATER, Look.ROAD))
        boxes += [(each.centre.x, each.centre.y, each.width, each.height) for each in places]
        boxes += [(0, 0, field.apart, field.apart / 4)]
    left = min([x - width / 2 for x, _, width, _ in boxes])
    right = max([x + width / 2 for x, _, width, _ in boxes])
    top = min([y - height / 2 for _, y, _, height in boxes])
    bottom = max([y + height / 2 for _, y, _, height in boxes])
    return f"{left:g} {top:g} {right - left:g} {bottom - top:g}"


def _backdrop_url(visible: VisibleFight) -> str:
    key = _backdrop_key(visible.fight)
    picture_id = key and _picture_id(visible.fight.campaign, key)
    if not picture_id:
        return ""
    return picture_url(visible.fight.campaign, picture_id, encounter_id=visible.fight.encounter.pk)


def _backdrop_key(fight: Fight) -> str | None:
    field: Field | None = fight.scene.state.field
    return field.backdrop.picture if field and field.backdrop else None


def _picture_id(campaign: Campaign, key: str) -> int | None:
    return campaign.pictures.filter(key=key).values_list("pk", flat=True).first()


@uses.register
class AsBackdrop(uses.Use):
    """A picture under a field. Whoever may open the encounter may see it."""

    def shows(self, viewer: Viewer, picture: Picture, encounter_id: int | None) -> bool:
        return picture.key in map(_backdrop_key, fights_to_search(viewer, encounter_id))

    def places(self, campaign: Campaign, pictures: Sequence[Picture]) -> Iterable[uses.UsedIn]:
        """Yield the open encounters that use these pictures. Closed ones are too many to search."""
        by_key = {picture.key: picture.pk for picture in pictures}
        ids = campaign.encounters.exclude(phase=Encounter.Phase.CLOSED).values_list("pk", flat=True)
        for fight in Fight.load_all(campaign, list(ids)):
            if picture_id := by_key.get(_backdrop_key(fight) or ""):
                encounter = fight.encounter
                yield uses.UsedIn(picture_id, encounter.title, encounter.get_absolute_url())


extensions.ON_THE_BOARD.append(board_context)
extensions.ON_THE_SCREEN.append(lambda visible: {"plan": draw(visible)})
