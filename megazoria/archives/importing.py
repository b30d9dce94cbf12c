"""From an archive to a new campaign.

SQLite lets in one writer at a time, so the rows are saved in short transactions. The campaign has
no member, and so is out of everyone's sight, until the last of them.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import chain, count, groupby, islice
from typing import IO, Any, cast

from django.db import DatabaseError, transaction
from django.db.models import Model
from django.utils import timezone

from characters.journal import upgrading
from characters.models import Campaign, Membership, User
from characters.models.campaign import MAX_NAME
from characters.models.names import WordsField, with_derived
from characters.text import folded
from characters.web.transactions import short_transaction
from combat.models import Entry, Item, SheetEntry, Snapshot
from combat.models.fields import compress
from megazoria.archives import between_fights, container, records
from megazoria.archives.checking import NOTES, Contents, check

BATCH = 100
PICTURES_BATCH = 3
# In characters: few enough that their parsing is still remembered when they are saved.
BATCH_TEXT = 500_000
# An import that began this long ago and hasn't ended was killed.
ABANDONED_AFTER = timedelta(days=1)


def import_campaign(file: IO[bytes], gm: User) -> Campaign:
    """Make a new campaign with `gm` as its only member, or raise `Refused` and make nothing."""
    contents = check(file)
    campaign, now = contents.campaign, timezone.now()
    for abandoned in Campaign.objects.filter(importing=True, imported__lt=now - ABANDONED_AFTER):
        _delete(abandoned)
    with transaction.atomic():
        campaign.slug = Campaign.free_slug(campaign.slug)
        campaign.imported, campaign.importing = now, True
        campaign.save()
    try:
        _save(chain(contents.tables, contents.items.values(), contents.pictures.values()))
        _save(contents.pictures.files(container.unpack(file, history=False)), PICTURES_BATCH)
        _save(contents.pages.rows(container.unpack(file), campaign, contents.pictures))
        _save(_characters_and_encounters(file, contents))
        _save(chain(contents.carried, contents.participants, _history(file, contents)))
        _save(contents.aftermath)
        _save(contents.ledger.rows(container.unpack(file), contents.encounters))
        upgrading.upgrade(campaign)
        campaign.refresh_from_db(fields=["bindings"])
        with transaction.atomic():
            campaign.name = _name_among_theirs(campaign.name, gm)
            campaign.created, campaign.importing = contents.created, False
            campaign.save()
            Membership.objects.create(campaign=campaign, user=gm, is_gm=True)
    except BaseException:
        # If the database refuses this too, a later import clears it away.
        with suppress(DatabaseError):
            _delete(campaign)
        raise
    return campaign


def _name_among_theirs(name: str, gm: User) -> str:
    """The name, with a number if they already have a campaign that is called so."""
    taken = set(map(folded, gm.memberships.values_list("campaign__name", flat=True)))
    numbered = (f"{name[: MAX_NAME - 8]} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if folded(each) not in taken)


def _characters_and_encounters(file: IO[bytes], contents: Contents) -> Iterator[Model]:
    """The checked rows, each with its notes for as long as it takes to save them."""
    encounters = iter(contents.encounters)
    for _line, record in container.unpack(file, history=False):
        if isinstance(record, records.Character):
            character = contents.characters[record.uid]
            character.portrait = contents.pictures.get(record.portrait)
            row: Model = character
        elif isinstance(record, records.Encounter):
            row = next(encounters)
        else:
            continue
        vars(row).update({name: getattr(record, name) for name in NOTES if hasattr(record, name)})
        yield row


def _history(file: IO[bytes], contents: Contents) -> Iterator[Model]:
    encounters = iter(contents.encounters)
    for _line, record in container.unpack(file):
        match record:
            case records.SheetEntry():
                character = contents.characters[record.character]
                yield SheetEntry(character=character, **record.fields("character"))
            case records.Interval() | records.Check() | records.PlainRoll():
                yield from between_fights.rows(record, contents.campaign, contents.characters)
            case records.Encounter():
                encounter = next(encounters)
            case records.Snapshot():
                yield Snapshot(encounter_id=encounter.pk, **record.fields())
            case records.Entry():
                compressed = {"events": compress(record.events), "scene": compress(record.scene)}
                yield Entry(encounter_id=encounter.pk, **record.fields() | compressed)


def _save(rows: Iterable[Any], at_once: int | None = None) -> None:
    rows = iter(rows)
    while batch := _batch(rows, at_once or BATCH):
        with short_transaction():
            for model, alike in groupby(batch, type):
                if issubclass(model, Item):
                    # Django can't bulk-create a model that has a parent table.
                    for item in alike:
                        item.save()
                else:
                    cast(Any, model).objects.bulk_create(alike)
        for row in batch:
            for name in with_derived(type(row), NOTES):
                vars(row).pop(name, None)


def _batch(rows: Iterator[Any], most: int) -> list[Any]:
    """The next rows, with their texts parsed now rather than in their transaction."""
    batch, size = [], 0
    for row in islice(rows, most):
        batch.append(row)
        for field in row._meta.fields:
            if isinstance(field, WordsField):
                size += len(getattr(row, field.source))
                field.pre_save(row, add=True)
        if size > BATCH_TEXT:
            break
    return batch


def _delete(campaign: Campaign) -> None:
    for rows in Entry.objects.filter(encounter__campaign=campaign), campaign.encounters.all():
        while ids := list(rows.values_list("pk", flat=True)[: BATCH * 5]):
            with short_transaction():
                rows.model.objects.filter(pk__in=ids).delete()
    campaign.delete()
