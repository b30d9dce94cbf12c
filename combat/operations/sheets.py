"""The lock under which sheets change, and the entries that say how they did."""

from collections.abc import Collection
from typing import Any

import msgspec
from django.db.models import Count

from characters.models import Character
from characters.models.formats import FORMAT
from characters.signals import campaign_changed
from combat.models import SheetEntry
from combat.rules.steps import Event

# For each character. Older entries are dropped.
MAX_SHEET_ENTRIES = 200


def record(character: Character, actor: str, *events: Event) -> None:
    SheetEntry.objects.create(
        character=character, actor=actor, format=FORMAT, events=msgspec.to_builtins(events)
    )
    drop_oldest([character])
    campaign_changed.send(SheetEntry, campaign_id=character.campaign_id)


def drop_oldest(characters: Collection[Character]) -> None:
    """Keep each of these characters' histories within the limit."""
    counts = SheetEntry.objects.filter(character__in=characters).values("character")
    for row in counts.annotate(count=Count("pk")).filter(count__gt=MAX_SHEET_ENTRIES):
        entries = SheetEntry.objects.filter(character=row["character"])
        newest_dropped = entries.order_by("-pk").values_list("pk", flat=True)[MAX_SHEET_ENTRIES]
        entries.filter(pk__lte=newest_dropped).delete()


def copy_of(original: Character, **fields: Any) -> Character:
    """A new character with the same statistics and notes, but for these `fields`, and no gear."""
    copied = "campaign", "kind", "stats", "notes", "gm_notes", "bindings", "portrait_id", "emblem"
    return Character.objects.create(**{name: getattr(original, name) for name in copied} | fields)
