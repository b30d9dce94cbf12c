"""Changes to an encounter that are no part of its history."""

from django.db import transaction

from characters.signals import campaign_changed
from combat.models import Encounter
from combat.rules.steps import IllegalAction


def describe(encounter: Encounter, name: str, gm_notes: str) -> None:
    Encounter.objects.filter(pk=encounter.pk).update(name=name, gm_notes=gm_notes)
    campaign_changed.send(Encounter, campaign_id=encounter.campaign_id, encounter_id=encounter.pk)


@transaction.atomic
def discard(encounter: Encounter) -> None:
    """Delete an encounter that isn't under way or over: those are history."""
    rows = Encounter.objects.select_for_update()
    prepared = rows.filter(pk=encounter.pk, phase=Encounter.Phase.PREPARED).first()
    if prepared is None:
        raise IllegalAction("discard.begun")
    prepared.delete()
    campaign_changed.send(Encounter, campaign_id=encounter.campaign_id, encounter_id=encounter.pk)
