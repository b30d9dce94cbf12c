"""From an archive to a new campaign."""

from collections.abc import Iterator
from itertools import islice
from typing import IO

from django.db import transaction
from django.db.models import Model

from characters.models import Campaign, Character, Membership, User
from combat.models import Carried, Encounter, Entry, GameTable, Participant, SheetEntry, Snapshot
from megazoria.archives import container, records
from megazoria.archives.draft import Draft, read_draft

BATCH = 200


def import_campaign(file: IO[bytes], gm: User) -> Campaign:
    """A new campaign with `gm` as its only member, or `Refused` and nothing."""
    # Checking takes far longer than writing, so it is done before anyone is kept waiting.
    draft = read_draft(file)
    campaign = draft.campaign
    with transaction.atomic():
        campaign.slug = Campaign.free_slug(campaign.slug)
        campaign.save()
        campaign.created = draft.created
        campaign.save(update_fields=["created"])
        GameTable.objects.bulk_create(draft.tables)
        for item in draft.items.values():
            item.save()
        Character.objects.bulk_create(draft.characters.values())
        Carried.objects.bulk_create(draft.carried)
        Encounter.objects.bulk_create(draft.encounters)
        Participant.objects.bulk_create(draft.participants)
        history = _history(file, draft)
        while batch := list(islice(history, BATCH)):
            for model in SheetEntry, Snapshot, Entry:
                model.objects.bulk_create(row for row in batch if isinstance(row, model))  # type: ignore[misc]
        Membership.objects.create(campaign=campaign, user=gm, is_gm=True)
    return campaign


def _history(file: IO[bytes], draft: Draft) -> Iterator[Model]:
    encounters = iter(draft.encounters)
    for _line, record in container.unpack(file):
        match record:
            case records.SheetEntry():
                character = draft.characters[record.character]
                yield SheetEntry(character=character, **record.fields("character"))
            case records.Encounter():
                encounter = next(encounters)
            case records.Snapshot():
                yield Snapshot(encounter_id=encounter.pk, **record.fields())
            case records.Entry():
                yield Entry(encounter_id=encounter.pk, **record.fields())
