"""The lock under which sheets change, and the entries that say how they did."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction

from characters.models import Campaign, Character
from characters.models.formats import FORMAT
from characters.signals import campaign_changed
from combat.models import SheetEntry
from combat.operations.participants import hold_sheets
from combat.rules.steps import Event


@contextmanager
def changing(campaign: Campaign) -> Iterator[None]:
    """Read a sheet inside this, and nobody else can change it before it is saved."""
    with transaction.atomic():
        hold_sheets(campaign)
        yield


def record(character: Character, actor: str, *events: Event) -> None:
    SheetEntry.objects.create(
        character=character, actor=actor, format=FORMAT, events=msgspec.to_builtins(events)
    )
    campaign_changed.send(SheetEntry, campaign_id=character.campaign_id)
