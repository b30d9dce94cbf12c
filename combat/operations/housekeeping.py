"""Changes to an encounter that are no part of its history."""

from django.db import transaction

from characters.signals import campaign_changed
from combat.models import Encounter
from combat.rules.steps import IllegalAction


def describe(encounter: Encounter, name: str, gm_notes: str) -> None:
    with transaction.atomic():
        encounter.campaign.lock()
        # Read again under the lock, since a waiting link may have been bound meanwhile.
        for stored in encounter.campaign.encounters.filter(pk=encounter.pk):
            stored.name, stored.gm_notes = name, gm_notes
            stored.save(update_fields=["name", "gm_notes"])
    campaign_changed.send(Encounter, campaign_id=encounter.campaign_id, encounter_id=encounter.pk)


@transaction.atomic
def discard(encounter: Encounter) -> None:
    """Delete a prepared or closed encounter, with its log. Sheets stay as they are."""
    rows = Encounter.objects.select_for_update().filter(pk=encounter.pk)
    if Encounter.Phase.RUNNING in rows.values_list("phase", flat=True):
        raise IllegalAction("discard.begun")
    rows.delete()
    campaign_changed.send(Encounter, campaign_id=encounter.campaign_id, encounter_id=encounter.pk)
