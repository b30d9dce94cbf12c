"""Lets links lead to encounters, and lets their notes have links."""

from characters.journal import linking
from characters.journal.things import ThingKind
from combat.encounters.visibility import visible_encounters
from combat.models import Encounter

linking.register_target(
    ThingKind("encounter", Encounter, "key", "board", visible_encounters, rank=2)
)
linking.register_texts(
    linking.LinkedTexts(Encounter, ["gm_notes"], lambda campaign: campaign.encounters.all())
)
