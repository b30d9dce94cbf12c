"""Fighters' portraits. Whoever may see a fighter may see the portrait of the sheet behind it."""

from typing import Any

from django.utils.safestring import SafeString

from characters.access import Viewer
from characters.models import Campaign, Picture
from characters.models.picture import picture_url
from characters.pictures import uses
from characters.pictures.portraits import face_html
from combat.campaign.emblems import usual_emblem
from combat.encounters.visibility import VisibleFight, fights_to_search
from combat.lib.caches import lru_cache_by

_NONE = None, ""


def portrait_url(visible: VisibleFight[Any, Any, Any], fighter_id: int) -> str:
    """The address of a fighter's picture, or "" if they have none or this viewer can't see them.

    It is the same for every viewer who gets one, and changes only with `Campaign.revision`.
    """
    picture_id = _picture_id(visible, fighter_id)
    if picture_id is None:
        return ""
    encounter_id = visible.fight.encounter.pk
    return picture_url(
        visible.viewer.campaign, picture_id, thumbnail=True, encounter_id=encounter_id
    )


def emblem_of(visible: VisibleFight[Any, Any, Any], fighter_id: int) -> str:
    _picture, chosen = _faces(visible.viewer.campaign).get(
        visible.roles[fighter_id].character, _NONE
    )
    return chosen or usual_emblem(visible.fighters[fighter_id].sheet)


def portrait(visible: VisibleFight[Any, Any, Any], fighter_id: int) -> SafeString:
    """The picture or the emblem of a fighter whom this viewer sees."""
    return visible.shared(_portraits)[fighter_id]


def _portraits(visible: VisibleFight[Any, Any, Any]) -> dict[int, SafeString]:
    return {
        id: face_html(each.name, emblem_of(visible, id), portrait_url(visible, id))
        for id, each in visible.fighters.items()
    }


def face(visible: VisibleFight[Any, Any, Any], fighter_id: int) -> SafeString:
    """Their portrait in a ring of their side's colour, which shortens as they are hurt."""
    fighter = visible.fighters[fighter_id]
    word = visible.fight.system.status_word(fighter, visible.tables)
    inner = portrait(visible, fighter_id)
    return SafeString(f'<span class="face side-{fighter.side:d} {word}">{inner}</span>')


@uses.register
class AsFighter(uses.Use):
    """A portrait in a fight. It is how players come to see a template's or a secret NPC's."""

    def shows(self, viewer: Viewer, picture: Picture, encounter_id: int | None) -> bool:
        if all(id != picture.pk for id, _emblem in _faces(viewer.campaign).values()):
            return False
        fights = (VisibleFight(fight, viewer) for fight in fights_to_search(viewer, encounter_id))
        return any(_picture_id(each, id) == picture.pk for each in fights for id in each.fighters)


def _picture_id(visible: VisibleFight[Any, Any, Any], fighter_id: int) -> int | None:
    role = visible.roles.get(fighter_id)
    if role is None or not visible.sees(fighter_id):
        return None
    return _faces(visible.viewer.campaign).get(role.character, _NONE)[0]


# Saves a quarter of an action.
@lru_cache_by(lambda campaign: (campaign.pk, campaign.revision), 64)
def _faces(campaign: Campaign) -> dict[str, tuple[int | None, str]]:
    """The picture's id and the emblem, by the `uid` of each character who has chosen either."""
    chosen = campaign.characters.exclude(portrait=None, emblem="").order_by()
    rows = chosen.values_list("uid", "portrait", "emblem")
    return {str(uid): (picture_id, emblem) for uid, picture_id, emblem in rows}
