"""From a campaign to its archive. Accounts, invites and the table screen's link stay behind."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeVar

from django.db.models import F, Max, Model

from characters.models import Campaign
from characters.models.formats import FORMAT
from combat.models import Encounter, KeptCopy, Participant, Recap, SheetEntry
from combat.operations import sheets
from combat.systems import SYSTEMS
from megazoria.archives import container, journal, ledger, pictures, records

R = TypeVar("R", bound=records.Record)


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
        uploaded = list(campaign.pictures.order_by("pk"))
        encounters = list(_encounters(campaign))
        last = entries.aggregate(last=Max("pk", default=0))["last"]
    rows = entries.filter(pk__lte=last).annotate(uid=F("character__uid")).order_by("pk")
    sheet_entries = (_record(records.SheetEntry, row, character=row.uid) for row in rows.iterator())
    written: list[int] = []
    histories = chain(
        (record for each in encounters for record in _history(*each, written)),
        ledger.exported(campaign, last_in_ledger, written),
    )
    return container.pack(chain(present, pictures.exported(uploaded), sheet_entries, histories))


def _record(kind: type[R], row: Model, **given: Any) -> R:
    names = (name for name in kind.__struct_fields__ if name not in given)
    return kind(**{name: getattr(row, name) for name in names}, **given)


def _campaign(campaign: Campaign) -> records.Campaign:
    tables = dict(campaign.tables.order_by("key").values_list("key", "data"))
    return _record(records.Campaign, campaign, time=campaign.created, tables=tables, format=FORMAT)


def _items(campaign: Campaign) -> Iterator[records.Item]:
    for table, kind in SYSTEMS[campaign.system].items.items():
        for item in kind.filter(campaign=campaign).order_by("pk"):
            yield _record(records.Item, item, table=table, values=item.own_values())


def _characters(campaign: Campaign) -> Iterator[records.Character]:
    keys = dict(campaign.items.values_list("pk", "key"))
    portraits = dict(campaign.pictures.values_list("pk", "key"))
    for character in campaign.characters.order_by("pk").prefetch_related("carried"):
        carried = [
            records.Carried(keys[row.item_id], row.position, row.equipped)
            for row in character.carried.all()
        ]
        yield _record(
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
        kept[copy.encounter_id].append(records.KeptCopy(copy.fighter, copy.character.uid))
    recaps = {
        recap.encounter_id: records.Recap(recap.page, recap.text)
        for recap in Recap.objects.filter(encounter__campaign=campaign)
    }
    for encounter in campaign.encounters.order_by("pk"):
        id = encounter.pk
        parts = {"before_closing": before[id], "kept": kept[id], "recap": recaps.get(id)}
        yield encounter, _record(records.Encounter, encounter, **parts)


def _history(
    encounter: Encounter, heading: records.Encounter, written: list[int]
) -> Iterator[records.Record]:
    """Adds the encounter's id to `written`, if it is still there to be written."""
    snapshots = [_record(records.Snapshot, row) for row in encounter.snapshots.order_by("digest")]
    for entry in encounter.entries.filter(seq__lte=encounter.seq).order_by("seq").iterator(200):
        # Not before its first entry: a prepared encounter may have been deleted meanwhile.
        if entry.seq == 0:
            written.append(encounter.pk)
            yield heading
            yield from snapshots
        yield _record(records.Entry, entry)
