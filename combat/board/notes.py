"""What a GM has written for a fight: its scene, its own notes, and the plans for next time."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import adventures, html
from combat.models import Encounter


def gm_notes(gm: Viewer, encounter: Encounter) -> list[SafeString]:
    notes = []
    if scene := adventures.scene_with(encounter):
        notes.append(html.with_title(gm, scene))
    if encounter.gm_notes:
        notes.append(html.of_field(gm, encounter, "gm_notes"))
    if gm.campaign.gm_notes:
        plans = html.of_field(gm, gm.campaign, "gm_notes")
        notes.append(format_html("<h3>{}</h3>{}", _("For next time"), plans))
    return notes
