"""From a campaign to its archive. Accounts, invites and the table screen's link stay behind."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import F, Max

from characters.models import Campaign
from characters.models.formats import FORMAT
from combat.models import Encounter, KeptCopy, Participant, Recap, SheetEntry
from combat.operations import sheets
from combat.systems import SYSTEMS
from megazoria.archives import between_fights, container, journal, ledger, pictures, records


def export_campaign(campaign: Campaign) -> bytes:
    """The campaign at one instant, even while people play. Raises `Refused` if it is too large."""
    entries = SheetEntry.objects.filter(character__campaign=campaign)
    # Only what can change is read under the lock. History is append-only, so it can wait.
    with sheets.changing(campaign):
        campaign.refresh_from_db()
        present = [_campaign(campaign), *_items(campaign), *_characters(campaign)]
        present += journal.exported(campaign)
        present += ledger.requests(campaign)
        last_in_ledger = campaign.ledger.aggregate(last=Max("pk", default=0))["last"]
        present += between_fights.exported(campaign)
        uploaded = list(campaign.pictures.order_by("pk"))
        encounters = list(_encounters(campaign))
        last = entries.aggregate(last=Max("pk", default=0))["last"]
    rows = entries.filter(pk__lte=last).annotate(uid=F("character__uid")).order_by("pk")
    sheet_entries = (
        records.of_row(records.SheetEntry, row, character=row.uid) for row in rows.iterator()
    )
    written: list[int] = []
    histories = chain(
        (record for each in encounters for record in _history(*each, written)),
        ledger.exported(campaign, last_in_ledger, written),
    )
    return container.pack(chain(present, pictures.exported(uploaded), sheet_entries, histories))


def _campaign(campaign: Campaign) -> records.Campaign:
    tables = dict(campaign.tables.order_by("key").values_list("key", "data"))
    return records.of_row(
        records.Campaign, campaign, time=campaign.created, tables=tables, format=FORMAT
    )


def _items(campaign: Campaign) -> Iterator[records.Item]:
    for table, kind in SYSTEMS[campaign.system].items.items():
        for item in kind.filter(campaign=campaign).order_by("pk"):
            yield records.of_row(records.Item, item, table=table, values=item.own_values())


def _characters(campaign: Campaign) -> Iterator[records.Character]:
    keys = dict(campaign.items.values_list("pk", "key"))
    portraits = dict(campaign.pictures.values_list("pk", "key"))
    for character in campaign.characters.order_by("pk").prefetch_related("carried"):
        carried = [
            records.Carried(keys[row.item_id], row.position, row.equipped)
            for row in character.carried.all()
        ]
        yield records.of_row(
            records.Character,
            character,
            carried=carried,
            portrait=portraits.get(character.portrait_id or 0, ""),
        )


def _encounters(campaign: Campaign) -> Iterator[tuple[Encounter, records.Encounter]]:
    before: dict[int, dict[Any, records.BeforeClosing]] = defaultdict(dict)
    rows = Participant.objects.filter(encounter__campaign=campaign, before_closing__isnull=False)
    columns = "encounter", "character__uid", "before_closing"
    for encounter_id, uid, sheet in rows.order_by("character").values_list(*columns):
        before[encounter_id][uid] = records.BeforeClosing(**sheet, format=FORMAT)
    kept = defaultdict(list)
    for copy in KeptCopy.objects.filter(encounter__campaign=campaign).select_related("character"):
        uid = copy.character.uid
        kept[copy.encounter_id].append(records.of_row(records.KeptCopy, copy, character=uid))
    recaps = {
        recap.encounter_id: records.of_row(records.Recap, recap)
        for recap in Recap.objects.filter(encounter__campaign=campaign)
    }
    for encounter in campaign.encounters.order_by("pk"):
        id = encounter.pk
        parts = {"before_closing": before[id], "kept": kept[id], "recap": recaps.get(id)}
        yield encounter, records.of_row(records.Encounter, encounter, **parts)


def _history(
    encounter: Encounter, heading: records.Encounter, written: list[int]
) -> Iterator[records.Record]:
    """Adds the encounter's id to `written`, if it is still there to be written."""
    snapshots = [
        records.of_row(records.Snapshot, row) for row in encounter.snapshots.order_by("digest")
    ]
    for entry in encounter.entries.filter(seq__lte=encounter.seq).order_by("seq").iterator(200):
        # Not before its first entry: a prepared encounter may have been deleted meanwhile.
        if entry.seq == 0:
            written.append(encounter.pk)
            yield heading
            yield from snapshots
        yield records.of_row(records.Entry, entry)
