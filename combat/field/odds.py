"""What a fighter's spot on the field is worth: their chance against each foe, and each foe's."""

from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from combat.board.pages import pages_of
from combat.campaign import narration
from combat.encounters.visibility import VisibleFight
from combat.rules.cover import Cover
from combat.rules.field import Field, Point, metres_between, within
from combat.rules.seam import find
from combat.web.charts import percent


def figures(
    visible: VisibleFight, fighter_id: int, spot: Point | None, nearest: int | None = None
) -> dict[str, Any]:
    """The figures from where a fighter is, or from a `spot` that they might move to.

    They are for every foe, or for so many of the `nearest`.
    Chances are given only between fighters whose statistics the viewer knows.
    """
    field, system = visible.state.field, pages_of(visible.fight.system)
    if field is None or fighter_id not in field.by_fighter:
        return {"foes": [], "blast": None}
    if spot:
        token = field.by_fighter[fighter_id]
        # A GM's drag isn't the fighter's own move, and uses none of it up.
        round = visible.state.round
        field = field.with_tokens(
            token.carried_to(spot) if visible.is_gm else token.walking_to(spot, round)
        )
    state = replace(visible.state, field=field)
    fighter = find(state, fighter_id)
    radius = system.odds.blast_radius(fighter) if visible.knows(fighter_id) else 0
    foes = [
        foe
        for foe in visible.fighters.values()
        if foe.id in field.by_fighter
        and foe.side != fighter.side
        and system.rules.is_standing(foe, visible.tables)
    ]
    foes.sort(key=lambda foe: (metres_between(field, fighter_id, foe.id), foe.id))
    against = [_against(visible, state, fighter, foe, radius) for foe in foes[:nearest]]
    return {"foes": against, "blast": radius or None}


def _against(
    visible: VisibleFight, state: Any, fighter: Any, foe: Any, radius: float
) -> dict[str, Any]:
    """Return a fighter's figures against one foe.

    `marks` are written beside the foe's token, and `text` is read out.
    """
    system, tables = pages_of(visible.fight.system), visible.tables
    field: Field = state.field
    here, there = field.by_fighter[fighter.id].at, field.by_fighter[foe.id].at
    metres, cover = here.metres_to(there), field.cover_at(there, here)
    words = [_("%(metres)s m") % {"metres": narration.number(metres)}]
    marks, chance, threat = words[:], None, None
    if cover is not Cover.NONE:
        words.append(str(system.terms[cover.term.key]))
    if visible.knows(fighter.id, foe.id) and system.rules.is_standing(fighter, tables):
        both = [
            system.odds.chance(state, *each, tables) for each in ((fighter, foe), (foe, fighter))
        ]
        ours, theirs = (_("no attack") if each is None else percent(each) for each in both)
        words.append(_("chance %(chance)s, threat %(threat)s") % {"chance": ours, "threat": theirs})
        chance, threat = (each or 0 for each in both)
        if both != [None, None]:
            marks = [
                arrow + ("–" if each is None else percent(each, 0))
                for arrow, each in zip("▲▼", both, strict=True)
            ]
    caught = list(filter(visible.sees, within(field, there, radius))) if radius else []
    if caught:
        names = ", ".join(visible.fighters[id].name for id in caught)
        words.append(_("a blast would catch %(names)s") % {"names": names})
    return {
        "id": foe.id,
        "metres": metres,
        "cover": cover,
        "chance": chance,
        "threat": threat,
        "caught": caught,
        "marks": marks,
        "text": f"{foe.name}: {', '.join(words)}.",
    }
