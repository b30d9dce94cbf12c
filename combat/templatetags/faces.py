from django import template
from django.utils.safestring import SafeString

from characters.models import Character
from characters.models.picture import picture_url
from characters.pictures.portraits import face_html
from combat.campaign.emblems import usual_emblem
from combat.campaign.game import game_of

register = template.Library()


@register.simple_tag
def portrait(character: Character) -> SafeString:
    """Draw a character's face, for anyone who may know their name. Prefetch `carried` for many."""
    campaign, picture_id = character.campaign, character.portrait_id
    if picture_id:
        return face_html(character.name, "", picture_url(campaign, picture_id, thumbnail=True))
    emblem = character.emblem or usual_emblem(game_of(campaign).entrant(character).sheet)
    return face_html(character.name, emblem)
