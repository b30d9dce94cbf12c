"""From an archive to a new campaign.

It is saved as it is read. Until all of it has passed, the campaign has no member, and so is out of
everyone's sight.
"""

from contextlib import suppress
from datetime import timedelta
from itertools import chain, islice
from typing import IO

from django.db import DatabaseError, transaction
from django.utils import timezone

from characters.journal import upgrading
from characters.models import Campaign, Membership, User
from characters.text import folded, free_name
from characters.web.transactions import short_transaction
from combat.models import Entry
from megazoria.archives import container
from megazoria.archives.reading import Reader, campaign_of
from megazoria.archives.refusals import blaming

# An import that began this long ago and hasn't ended was killed.
ABANDONED_AFTER = timedelta(days=1)
DELETED_AT_ONCE = 500


def import_campaign(file: IO[bytes], gm: User) -> Campaign:
    """Make a new campaign with `gm` as its only member, or raise `ArchiveRefused` and make none."""
    container.verify(file)
    line, first = next(container.unpack(file, pictures=False), (2, None))
    with blaming(line):
        campaign = campaign_of(first)
    created, now = campaign.created, timezone.now()
    for abandoned in Campaign.objects.filter(importing=True, imported__lt=now - ABANDONED_AFTER):
        _delete(abandoned)
    with transaction.atomic():
        campaign.slug = Campaign.free_slug(campaign.slug)
        campaign.imported, campaign.importing = now, True
        campaign.save()
    try:
        with blaming(line):
            reader = Reader(campaign, first)
        others = islice(container.unpack(file, pictures=False), 1, None)
        for line, record in chain(container.unpack(file, pictures=True), others):
            with blaming(line):
                reader.add(record)
        with blaming(line):
            reader.finish()
        upgrading.upgrade(campaign)
        campaign.refresh_from_db(fields=["bindings"])
        with transaction.atomic():
            theirs = gm.memberships.values_list("campaign__name", flat=True)
            campaign.name = free_name(campaign.name, set(map(folded, theirs)))
            campaign.created, campaign.importing = created, False
            campaign.save()
            Membership.objects.create(campaign=campaign, user=gm, is_gm=True)
    except BaseException:
        # If the database refuses this too, a later import clears it away.
        with suppress(DatabaseError):
            _delete(campaign)
        raise
    return campaign


def _delete(campaign: Campaign) -> None:
    for rows in Entry.objects.filter(encounter__campaign=campaign), campaign.encounters.all():
        while ids := list(rows.values_list("pk", flat=True)[:DELETED_AT_ONCE]):
            with short_transaction():
                rows.model.objects.filter(pk__in=ids).delete()
    campaign.delete()
